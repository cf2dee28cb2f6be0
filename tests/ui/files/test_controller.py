from pathlib import Path

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from keyboard_app.documents.limits import MAX_CHARACTERS, MAX_LINES


def come_back_to(window):
    window.show()
    QApplication.sendEvent(window, QEvent(QEvent.Type.WindowActivate))
    QApplication.processEvents()


def test_only_the_added_letter_differs(make_window, qtbot, letter):
    original = "\ufeffПривет,\u00a0мир 😀\r\nline\u2028same\x0c\r\n"
    letter.write_bytes(original.encode())
    window = make_window(letter)
    assert window.files.status.text() == "UTF-8 with BOM · CRLF"
    window.editor.moveCursor(QTextCursor.MoveOperation.End)
    qtbot.keyClicks(window.editor, "x")
    assert window.isWindowModified()
    window.files.save_action.trigger()
    assert letter.read_bytes() == f"{original}x".encode()
    assert not window.isWindowModified()


@pytest.mark.parametrize(
    ("answer", "saved"), [("Save as UTF-8", "Жcafé".encode()), ("Cancel", b"caf\xe9")]
)
def test_utf8_is_offered_for_a_character_that_does_not_fit(
    make_window, person, letter, answer, saved
):
    letter.write_bytes(b"caf\xe9")
    window = make_window(letter)
    window.editor.insertPlainText("Ж")
    person.will(answer)
    assert window.files.save() is not window.isWindowModified()
    assert "Windows-1252 has no character “Ж”" in person.seen[0]
    assert letter.read_bytes() == saved


def test_a_binary_file_is_refused_and_never_written(make_window, person, qtbot, letter):
    letter.write_bytes(bytes(range(256)))
    person.will("OK", "Save", "as proposed")
    window = make_window(letter)
    assert "binary" in person.seen[0]
    qtbot.keyClicks(window.editor, "Dear Sam, hello")
    window.files.protect()
    assert window.files.close()
    assert letter.read_bytes() == bytes(range(256))
    assert (Path.home() / "Dear Sam hello.txt").read_text() == "Dear Sam, hello"


def test_a_failed_open_keeps_the_text(make_window, person, letter):
    window = make_window(letter)
    window.editor.insertPlainText("New ")
    person.will("Don’t save", "OK")
    assert not window.files.open(letter.with_name("gone.txt"))
    assert (window.text(), window.files.path) == ("New Old text\n", letter)
    assert window.isWindowModified()


def test_a_missing_file_is_made_on_saving(make_window, tmp_path):
    window = make_window(tmp_path / "new.txt")
    window.editor.insertPlainText("Hello")
    assert window.files.save()
    assert (tmp_path / "new.txt").read_text() == "Hello"


@pytest.mark.parametrize(
    ("answer", "closes", "saved"),
    [("Save", True, "New Old text\n"), ("Don’t save", True, None), ("Cancel", False, None)],
)
def test_closing_asks(make_window, person, letter, answer, closes, saved):
    window = make_window(letter)
    window.editor.insertPlainText("New ")
    person.will(answer)
    assert window.files.close() is closes
    assert letter.read_text() == (saved or "Old text\n")


def test_cancelling_save_as_cancels_new(make_window, person):
    window = make_window()
    window.editor.insertPlainText("Hello")
    person.will("Save", "Cancel")
    window.files.new_action.trigger()
    assert window.text() == "Hello"


def test_untitled_text_that_was_cleared_closes_unasked(make_window):
    window = make_window()
    window.editor.insertPlainText("A")
    window.editor.textCursor().deletePreviousChar()
    assert window.files.close()


@pytest.mark.parametrize(
    ("answers", "contents"),
    [
        (["Cancel"], {"letter.txt": "Theirs"}),
        (["Overwrite"], {"letter.txt": "New Old text\n"}),
        (["Save as…", "as proposed"], {"letter.txt": "Theirs", "letter 2.txt": "New Old text\n"}),
    ],
)
def test_a_change_on_disk_is_noticed_on_saving(make_window, person, letter, answers, contents):
    window = make_window(letter)
    window.editor.insertPlainText("New ")
    letter.write_text("Theirs")
    person.will(*answers)
    window.files.save()
    assert {path.name: path.read_text() for path in letter.parent.glob("*.txt")} == contents


@pytest.mark.parametrize(
    ("answer", "text", "modified"),
    [("Reload", "Theirs", False), ("Keep this version", "Old text\n", True)],
)
def test_a_change_on_disk_is_noticed_once_on_coming_back(
    make_window, person, letter, answer, text, modified
):
    window = make_window(letter)
    letter.write_text("Theirs")
    person.will(answer)
    come_back_to(window)
    come_back_to(window)
    assert (window.text(), window.isWindowModified()) == (text, modified)


def test_the_text_of_a_deleted_file_counts_as_unsaved(make_window, letter):
    window = make_window(letter)
    letter.unlink()
    come_back_to(window)
    assert window.isWindowModified()
    assert "no longer on disk" in window.warnings[-1]


@pytest.mark.parametrize(("unit", "limit"), [("a", MAX_CHARACTERS), ("\n", MAX_LINES - 1)])
def test_the_limit_counts_what_is_there_less_the_selection(make_window, person, unit, limit):
    window = make_window()
    window.editor.setPlainText(unit * 5)
    person.will("OK")
    assert not window.files.admits(unit * limit)
    assert window.files.admits(unit * (limit - 5))
    window.editor.selectAll()
    assert window.files.admits(unit * limit)


def test_open_asks_for_a_file(make_window, person, letter):
    window = make_window()
    person.will(letter)
    window.files.open_action.trigger()
    assert (window.text(), window.windowTitle()) == ("Old text\n", "letter.txt[*]")


def test_recent_files_are_shared_and_shown_literally(make_window, letter):
    other = letter.with_name("R&D.txt")
    other.write_text("Research")
    for path in (other, letter, other):
        make_window(path)
    window = make_window()
    window.files.recent_menu.aboutToShow.emit()
    first, second, _, clear = window.files.recent_menu.actions()
    assert first.text().startswith("&1  R&&D.txt")
    second.trigger()
    assert window.text() == "Old text\n"
    clear.trigger()
    assert window.files.recent_menu.paths() == []
