import random
import subprocess
import sys

import pytest
from PySide6.QtGui import QTextCursor

from keyboard_app.documents.journal import replay

# Types its text with real keys, then keeps the timer busy with more, as a steady typist does.
TYPIST = """
import sys
from pathlib import Path
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from keyboard_app import Engine
from keyboard_app.ui.window import MainWindow

app = QApplication()
window = MainWindow(Engine(Path(sys.argv[1])))
window.show()
window.files.start(None)
QTest.keyClicks(window.editor, sys.argv[2])
while True:
    QTest.keyClicks(window.editor, " ")
    QTest.qWait(100)
"""


@pytest.fixture
def copies(engine):
    def copies():
        paths = (engine.profile.folder / "recovery").glob("*/text")
        return sorted(replay(path.read_bytes().partition(b"\n")[2])[0] for path in paths)

    return copies


def crash(window):
    window.files.protect()
    window.files._guard._copy.release()


def test_two_killed_windows_both_get_their_text_back(make_window, engine, qtbot, copies):
    texts = ["Dear Sam, the first", "Dear Alex, the second"]
    typists = []
    try:
        for text in texts:
            command = [sys.executable, "-c", TYPIST, engine.profile.folder, text]
            typists.append(subprocess.Popen(command))
            qtbot.waitUntil(lambda text=text: text in map(str.strip, copies()), timeout=60_000)
        bystander = make_window()
        assert (bystander.text(), bystander.files.lost_texts()) == ("", 0)
    finally:
        for typist in typists:
            typist.kill()
            typist.wait()
    first = make_window()
    assert first.files.lost_texts() == 1
    second = make_window()
    assert {first.text().strip(), second.text().strip()} == set(texts)
    assert first.isWindowModified()
    assert len(copies()) == 2


@pytest.mark.parametrize("seed", range(5))
def test_the_copy_follows_any_editing(make_window, copies, letter, seed):
    window = make_window(letter)
    editor, pick = window.editor, random.Random(seed)
    moves = [getattr(QTextCursor.MoveOperation, name) for name in ("Left", "Right", "Start", "End")]

    def insert():
        editor.insertPlainText(pick.choice(["a", "😀", "\n", "two\nlines\u00a0", "b\ufeff"]))

    def move():
        editor.moveCursor(pick.choice(moves), pick.choice(list(QTextCursor.MoveMode)))

    def as_one_step():
        cursor = editor.textCursor()
        cursor.beginEditBlock()
        for step in (insert, move, delete, insert):
            step()
        cursor.endEditBlock()

    def delete():
        editor.textCursor().deletePreviousChar()

    steps = [insert, insert, move, delete, as_one_step, editor.undo, editor.redo, editor.selectAll]
    for _ in range(150):
        pick.choice(steps)()
        pick.choice(steps)()
        window.files.protect()
        assert copies() == ([window.text()] if window.isWindowModified() else [])


def test_a_key_in_a_large_document_adds_a_few_bytes(make_window, engine, qtbot, letter):
    letter.write_text("A line of prose.\n" * 10_000)
    window = make_window(letter)
    sizes = []
    for key in "ab":
        qtbot.keyClicks(window.editor, key)
        window.files.protect()
        status = next(engine.profile.folder.glob("recovery/*/text")).stat()
        sizes.append((status.st_ino, status.st_size))
    assert sizes[1] == (sizes[0][0], sizes[0][1] + 13)


@pytest.mark.parametrize("way", ["save", "undo", "new", "close"])
def test_the_copy_goes_once_it_is_not_needed(make_window, engine, person, copies, letter, way):
    window = make_window(letter)
    window.editor.insertPlainText("New ")
    window.files.protect()
    assert copies() == ["New Old text\n"]
    if way in ("new", "close"):
        person.will("Don’t save")
    getattr(window.editor if way == "undo" else window.files, way)()
    window.files.protect()
    assert list(engine.profile.folder.glob("recovery/*")) == []


def test_recovered_text_keeps_its_file_and_notices_a_later_change(make_window, person, letter):
    letter.write_bytes(b"caf\xe9\r\n")
    crashed = make_window(letter)
    crashed.editor.insertPlainText("A ")
    crash(crashed)
    letter.write_text("Theirs")
    window = make_window(letter)
    assert window.windowTitle() == "letter.txt (recovered)[*]"
    person.will("Overwrite")
    assert window.files.save()
    assert letter.read_bytes() == b"A caf\xe9\r\n"


def test_a_copy_that_cannot_be_kept_is_reported_once_and_tried_again(make_window, engine, copies):
    obstacle = engine.profile.folder / "recovery"
    obstacle.touch()
    window = make_window()
    for text in "ab":
        window.editor.insertPlainText(text)
        window.files.protect()
    assert ["No recovery copy" in message for message in window.warnings] == [True]
    obstacle.unlink()
    window.editor.insertPlainText("c")
    window.files.protect()
    assert copies() == ["abc"]
