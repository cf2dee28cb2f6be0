"""The editor alone, against a plain string."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6 import __version_info__
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QInputMethodEvent, QKeyEvent, QTextOption
from PySide6.QtWidgets import QApplication
from shiboken6 import delete

from keyboard_app.session.accepting import accept
from keyboard_app.session.field import Edit
from keyboard_app.session.offsets import Excerpt, units
from keyboard_app.session.spacing import type_text
from keyboard_app.ui.editor.editor import Editor

Key, Held = Qt.Key, Qt.KeyboardModifier
LETTERS = "ab .,\"'\n😀é\u00a0中ب"
STEPS = st.one_of(
    st.tuples(st.just("type"), st.sampled_from(LETTERS)),
    st.tuples(st.just("accept"), st.sampled_from(["about", "Bé", "a big cat"])),
    st.tuples(st.just("paste"), st.text(LETTERS + "\ufeff", max_size=8).map("a".__add__)),
    st.tuples(st.just("select"), st.tuples(st.integers(0, 30), st.integers(0, 3))),
    st.tuples(st.sampled_from(["backspace", "undo", "redo"]), st.none()),
)


@pytest.fixture
def editor(qapp, engine):
    editor = Editor(engine)
    editor.show()
    yield editor
    delete(editor)
    QApplication.clipboard().clear()


def press(editor, key, held=Held.NoModifier, text=""):
    QApplication.sendEvent(editor, QKeyEvent(QEvent.Type.KeyPress, key, held, text))


def perform(editor, text, action, argument):
    """Do one step, and return what a plain string would then hold; None for undo and redo."""
    whole, cursor, caret = Excerpt(text, 0), editor.textCursor(), editor.session.caret()
    start, end = whole.index(cursor.selectionStart()), whole.index(cursor.selectionEnd())
    assert (caret.before, caret.selected, caret.after) == (
        text[:start],
        text[start:end],
        text[end:],
    )
    if action == "select":
        editor.select(whole.position(argument[0]), whole.position(sum(argument)))
        return text
    if action in ("undo", "redo"):
        getattr(editor, action)()
        return None
    if action == "type":
        edit = type_text(caret, argument)
        press(editor, Key.Key_Return if argument == "\n" else Key.Key_unknown, text=argument)
    elif action == "accept":
        edit = accept(caret, argument) or Edit(caret.selected)
        editor.session.accept(argument)
    elif action == "paste":
        edit = Edit(argument)
        editor.insert_unlearned(argument)
    else:
        edit = Edit("", before=start == end > 0)
        press(editor, Key.Key_Backspace)
    return text[: start - edit.before] + edit.text + edit.trailing + text[end + edit.after :]


def test_random_editing_accepting_and_undoing(editor):
    mirror = [b""]  # rebuilt from nothing but the reported changes

    def follow(change, _):
        added = editor.read(change.position, change.new_end).encode("utf-16-le")
        mirror[0] = mirror[0][: 2 * change.position] + added + mirror[0][2 * change.old_end :]

    editor.session.editing.edited.connect(follow)

    @given(st.text(LETTERS, max_size=12), st.lists(STEPS, min_size=10, max_size=40))
    def check(opened, steps):
        editor.setPlainText(opened)
        text, seen = opened, {opened}
        for action, argument in steps:
            expected = perform(editor, text, action, argument)
            text = editor.text()
            assert text in seen if expected is None else text == expected
            assert mirror[0].decode("utf-16-le") == text
            assert editor.length() == units(text)
            seen.add(text)
        while editor.document().isUndoAvailable():
            editor.undo()
        assert editor.text() == opened

    check()


def test_copying_keeps_no_break_spaces(editor):
    editor.setPlainText("10\u00a0km\nnext")
    editor.selectAll()
    press(editor, Key.Key_C, Held.ControlModifier)
    assert QApplication.clipboard().text() == "10\u00a0km\nnext"


def test_shift_enter_is_an_ordinary_line_break(editor):
    press(editor, Key.Key_Return, Held.ShiftModifier, "\r")
    assert editor.text() == "\n"


def test_composing_changes_nothing_until_it_is_committed(editor):
    editor.setPlainText("old text")
    editor.select(0, 3)
    changes = []
    editor.session.editing.edited.connect(
        lambda change, _: changes.append((change.removed, change.added))
    )
    for reading in ("n", "ni"):
        QApplication.sendEvent(editor, QInputMethodEvent(reading, []))
    commit = QInputMethodEvent()
    commit.setCommitString("你")
    QApplication.sendEvent(editor, commit)
    assert editor.text() == "你 text"
    assert changes == [(3, 0), (0, 1)]


def test_an_input_method_can_replace_the_last_letter(editor):
    press(editor, Key.Key_E, text="e")
    accent = QInputMethodEvent()
    accent.setCommitString("é", -1, 1)
    QApplication.sendEvent(editor, accent)
    assert editor.text() == "é"


def test_a_refused_paste_leaves_the_selection(editor):
    editor.setPlainText("keep")
    editor.selectAll()
    editor.admits = lambda text: False
    data = QMimeData()
    data.setText("too much")
    editor.insertFromMimeData(data)
    assert editor.text() == "keep"


def test_a_huge_word_is_wrapped_without_looking_for_spaces(editor):
    editor.insert_unlearned("x" * 10_000)
    assert editor.wordWrapMode() == QTextOption.WrapMode.WrapAnywhere
    editor.setPlainText("short words")
    assert editor.wordWrapMode() == QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere


def test_a_dropped_file_is_handed_on_and_dropped_text_is_inserted(editor, tmp_path):
    dropped = []
    editor.files_dropped.connect(dropped.extend)
    file, text = QMimeData(), QMimeData()
    file.setUrls([QUrl.fromLocalFile(tmp_path / "letter.docx")])
    text.setText("some words")
    # Qt 6.12 deprecates whole numbers here, and 6.9 takes nothing else.
    place = QPointF(5, 5) if __version_info__ >= (6, 12) else QPoint(5, 5)
    for data in (file, text):
        for kind in (QDragEnterEvent, QDropEvent):
            how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Held.NoModifier)
            QApplication.sendEvent(editor.viewport(), kind(place, *how))
    assert (dropped, editor.text()) == ([tmp_path / "letter.docx"], "some words")
