"""Real key events, the mouse and Qt's undo history reach the session."""

import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

Held = Qt.KeyboardModifier


@pytest.mark.parametrize("text", ["See you tomo|", "The weather pred|iction is", "😀 becu|"])
def test_one_undo_brings_back_the_letters_and_the_caret(writer, text):
    before, after = text.split("|")
    writer.open("|" + after)
    writer.type(before)
    writer.press("Tab")
    assert writer.text != text
    writer.press("Ctrl+Z")
    assert writer.text == text


def test_undo_takes_one_word_at_a_time(writer):
    writer.type("It rained. We stayed home.")
    writer.press("Ctrl+Z")
    assert writer.text == "It rained. We stayed |"
    writer.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z")
    assert writer.text == "It rained. We |"


@pytest.mark.parametrize("auto_space", [True, False])
def test_a_held_tab_takes_one_word(writer, auto_space):
    writer.pane.settings.change(auto_space=auto_space)
    writer.type("Tomo\t")
    for _ in range(5):
        writer.send(Qt.Key.Key_Tab, text="\t", repeat=True)
    assert writer.text == ("Tomorrow |" if auto_space else "Tomorrow|")


def test_a_double_click_takes_one_word(writer, qtbot):
    writer.type("Tomo")
    slot, window = writer.pane.strip.slots[0], writer.window
    where = slot.mapTo(window, slot.rect().center())
    qtbot.mouseDClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=where)
    assert writer.text == "Tomorrow |"
    assert writer.editor.hasFocus()


def test_tab_does_not_replace_a_selected_paragraph(writer):
    writer.open("A whole paragraph.")
    writer.press("Ctrl+A", "Tab", "Ctrl+1")
    assert writer.editor.text() == "A whole paragraph."


@pytest.mark.skipif(sys.platform == "darwin", reason="keys have no scan codes there")
def test_the_number_row_works_on_a_french_layout(writer):
    writer.type("Tomo")
    place = 2 if sys.platform == "win32" else 10
    writer.send(Qt.Key.Key_Ampersand, Held.ControlModifier, "&", place)
    assert writer.text == "Tomorrow |"


@pytest.mark.parametrize(
    "held", [Held.GroupSwitchModifier, Held.ControlModifier | Held.AltModifier]
)
def test_altgr_with_a_digit_types_its_character(writer, held):
    writer.type("Tomo")
    writer.send(Qt.Key.Key_2, held, "²", place=11)
    assert writer.text == "Tomo²|"


def test_grey_text_is_in_no_clipboard_file_or_undo_step(writer, tmp_path):
    writer.window.files.start(tmp_path / "note.txt")
    writer.type("Tomo")
    assert writer.grey == "rrow"
    writer.press("Ctrl+Shift+C", "Ctrl+S")
    assert QApplication.clipboard().text() == (tmp_path / "note.txt").read_text() == "Tomo"
    writer.press("Ctrl+Z")
    assert writer.text == "|"


def test_grey_text_is_painted_and_never_covers_other_text(writer):
    writer.type("Tomo")
    shown = writer.editor.viewport().grab().toImage()
    writer.press("Esc")
    assert writer.editor.viewport().grab().toImage() != shown
    writer.open("Tomo| is Monday")
    assert writer.offers
    assert not writer.grey


def test_keys_go_to_an_input_method_that_is_composing(writer):
    writer.type("The caf")
    QApplication.sendEvent(writer.editor, QInputMethodEvent("´", []))
    writer.type("\t\n")
    assert (writer.text, writer.grey) == ("The caf|", "")
    commit = QInputMethodEvent()
    commit.setCommitString("é")
    QApplication.sendEvent(writer.editor, commit)
    assert writer.text == "The café|"
    writer.press("Ctrl+Z")
    assert writer.text == "The |"


@pytest.mark.parametrize(
    ("keys", "history", "then", "expected"),
    [
        ("Tomo\t", ["Ctrl+Z", "Ctrl+Shift+Z"], ".", "Tomorrow.|"),
        ("Tomo\t", ["Ctrl+Z"] * 2 + ["Ctrl+Shift+Z"] * 3, ".", "Tomorrow.|"),
        ("Tomo\tis", ["Ctrl+Z"], ".", "Tomorrow.|"),
        ("Tomo\t,", ["Ctrl+Z"], ".", "Tomorrow.|"),
        ("Tomo\t'hi", ["Ctrl+Z"], ".", "Tomorrow.|"),
        ("Tomo\t-", ["Ctrl+Z", "Ctrl+Shift+Z"], " ", "Tomorrow - |"),
        ("Tomorrow ", ["Ctrl+Z", "Ctrl+Shift+Z"], ".", "Tomorrow .|"),
    ],
)
def test_undo_and_redo_know_which_space_was_automatic(writer, keys, history, then, expected):
    writer.type(keys)
    writer.press(*history)
    writer.type(then)
    assert writer.text == expected


def test_a_word_that_is_redone_saves_its_keys_once(writer):
    saved = []
    writer.editor.session.editing.key_counted.connect(saved.append)
    writer.type("Tomo\t")
    writer.press("Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Shift+Z")
    assert sum(saved) == len("rrow")
