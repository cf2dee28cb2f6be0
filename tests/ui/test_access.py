"""Working without a mouse, without a keyboard, and with a screen reader."""

from itertools import product

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QKeySequenceEdit,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
)

from keyboard_app.session.preferences import THEMES, TINTS
from keyboard_app.ui.dialogs.key_bindings import KeyBindings
from keyboard_app.ui.editor import pane
from keyboard_app.ui.widgets.theme import apply_theme, colours


def control(parent, kind, name):
    (found,) = [each for each in parent.findChildren(kind) if each.accessibleName() == name]
    return found


@pytest.fixture
def preferences(writer):
    writer.choose("Preferences")
    return writer.window.findChild(QDialog)


def return_to(writer, dialog):
    dialog.close()
    writer.window.activateWindow()
    writer.qtbot.waitUntil(writer.editor.hasFocus)


def test_a_key_moves_the_focus_round_the_window(writer):
    writer.type("Tomo")
    writer.press("F6")
    assert writer.pane.strip.slots[0].hasFocus()
    visited = []
    while not writer.editor.hasFocus():
        assert QApplication.focusWidget() not in visited
        visited.append(QApplication.focusWidget())
        writer.press("F6")
    writer.press("F6", "Return")
    assert writer.text == "Tomorrow |"
    assert writer.editor.hasFocus()


def test_single_keys_are_one_click_away_and_win_over_the_menus(writer, preferences):
    control(preferences, QAbstractButton, "Single keys, F1 to F9").click()
    return_to(writer, preferences)
    writer.type("I want to ")
    third = writer.offers[2]
    assert writer.pane.strip.slots[2].key == "F3"
    writer.press("F3")
    first = writer.offers[0]
    writer.press("F1")
    assert writer.text == f"I want to {third} {first} |"


def test_a_key_can_be_rebound_but_not_to_a_letter(writer, preferences):
    page = preferences.findChild(KeyBindings)
    for key in ("Ctrl+2", "A"):
        page.boxes[0].setKeySequence(QKeySequence(key))
        page.boxes[0].editingFinished.emit()
    assert "needed for writing" in page.hint.text()
    assert page.boxes[3].keySequence().isEmpty()
    return_to(writer, preferences)
    writer.type("Tomo")
    writer.press("Ctrl+2")
    writer.type("we\t")
    assert writer.text == "Tomorrow we\t|"


def test_preferences_apply_at_once_and_are_kept(writer, preferences, open_window):
    control(preferences, QComboBox, "Number of suggestions").setCurrentText("9")
    control(preferences, QComboBox, "Size").setCurrentText("20 pt")
    control(preferences, QComboBox, "Theme").setCurrentText("Dark")
    control(preferences, QComboBox, "English spelling").setCurrentText("British")
    control(preferences, QCheckBox, "Show the first suggestion as grey text").click()
    return_to(writer, preferences)
    for each in (writer, open_window()):
        each.open("The color of the")
        assert (len(each.offers), each.grey, each.underlined) == (9, "", ["color"])
        assert each.editor.font().pointSize() == 20
        assert each.editor.palette().base().color().lightness() < 60


def test_the_strip_can_follow_the_caret(writer):
    writer.pane.settings.change(strip_at_caret=True)
    writer.type("One\nTwo th")
    strip, editor = writer.pane.strip, writer.editor
    caret = editor.viewport().mapTo(writer.pane, editor.cursorRect().bottomLeft())
    assert 0 < strip.y() - caret.y() < 20
    writer.press("Esc")
    assert not strip.isVisible()
    writer.pane.settings.change(strip_at_caret=False)
    writer.qtbot.waitUntil(lambda: strip.isVisible() and strip.y() >= editor.geometry().bottom())


def test_every_control_has_a_name(writer, preferences):
    writer.choose("On-screen keyboard")
    writer.choose("Find and replace")
    writer.choose("Keys")
    kinds = (QAbstractButton, QComboBox, QKeySequenceEdit, QLineEdit, QPlainTextEdit, QTextEdit)
    nameless = [
        widget
        for kind in kinds
        for widget in writer.window.findChildren(kind)
        if widget.focusPolicy() != Qt.FocusPolicy.NoFocus
        and not isinstance(widget.parent(), QKeySequenceEdit | QComboBox)
        and not (widget.accessibleName() or (kind is QAbstractButton and widget.text()))
    ]
    assert nameless == []


def test_the_first_suggestion_can_be_announced(writer, monkeypatch):
    said = []
    monkeypatch.setattr(pane, "announce", lambda widget, text: said.append(text))
    writer.type("Tomo")
    assert said == []
    writer.pane.settings.change(announce=True)
    writer.type("r\tth")
    assert said[-1] == writer.offers[0]
    assert "Tomorrow" not in said


def test_markup_and_ampersands_show_as_written(writer):
    writer.engine.words.abbreviate("rd", "<b>R&D</b>")
    writer.type("rd")
    slot = writer.pane.strip.slots[0]
    assert slot.accessibleName() == "<b>R&D</b>"
    assert slot.shortcut().isEmpty()


def luminance(colour):
    linear = [c / 12.92 if c < 0.04 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


@pytest.mark.parametrize("name", THEMES)
def test_text_is_readable_in_every_theme_and_tint(qapp, name):
    for tint in TINTS:
        apply_theme(name, tint)
        theme = colours()
        inks, papers = (
            (theme.text, theme.faint, theme.accent),
            (theme.page, theme.chrome, theme.tint),
        )
        for pair in (*product(inks, papers), (theme.text, theme.spoken)):
            dark, light = sorted(map(luminance, pair))
            assert light / dark >= 4.5, tint
    apply_theme("system")
