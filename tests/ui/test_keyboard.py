"""The on-screen keyboard in the window, under a real pointer."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtWidgets import QApplication, QDialog

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def key(writer):
    writer.choose("On-screen keyboard")
    QApplication.processEvents()
    buttons = writer.window.keyboard.keys.buttons
    return lambda name: next(b for b in buttons if b.accessibleName().lower() == name.lower())


@pytest.fixture
def click(key, qtbot):
    def click(*names):
        for name in names:
            qtbot.mouseClick(key(name), LEFT)

    return click


def test_writing_with_the_mouse_alone(writer, click):
    click(*"tomo")
    writer.qtbot.mouseClick(writer.pane.strip.slots[0], LEFT)
    click("Shift", "&", "Space", "Shift", "Shift", *"okk", "Backspace", "Shift", ".")
    click(*"caf", "Accents", "é", "Space", "Symbols", "€", "Enter")
    assert writer.text == "Tomorrow & OK. Café €\n|"


def test_editing_keys(writer, click):
    click(*"one", "Space", *"two", "Space", *"six", "Delete word", "Delete word", "Undo")
    assert writer.text == "One two |"
    click("Home", "Ctrl", "Right", "Delete", "End", "Shift", "Left")
    assert (writer.text, writer.editor.selection()) == ("One wo| ", (6, 7))


def test_latched_ctrl_and_alt_reach_the_menus(writer, click):
    click("a", "Ctrl", "Shift", "c")
    assert QApplication.clipboard().text() == "A"
    click("Alt", "w")
    assert QApplication.activePopupWidget().title() == "&Words"
    QApplication.activePopupWidget().close()


def test_the_next_misspelling_is_one_click_and_its_correction_another(writer, click, qtbot):
    writer.open("I recieve it. ")
    click("Next error")
    qtbot.waitUntil(lambda: writer.offers[0] == "receive")
    qtbot.mouseClick(writer.pane.strip.slots[0], LEFT)
    assert writer.editor.text() == "I receive it. "


def test_a_held_key_repeats(writer, key, qtbot):
    writer.open("x" * 500)
    qtbot.mousePress(key("Backspace"), LEFT)
    qtbot.waitUntil(lambda: writer.editor.length() < 498)
    qtbot.mouseRelease(key("Backspace"), LEFT)


def test_a_tremors_second_click_is_ignored_but_not_a_click_elsewhere(writer, click, monkeypatch):
    monkeypatch.setattr("keyboard_app.ui.keyboard.pointer_aids.monotonic", lambda: now)
    writer.pane.settings.change(tremor_ms=400)
    now = 100
    click(*"allo")
    now += 0.5
    click("o")
    assert writer.text == "Aloo|"


def test_resting_on_a_key_counts_down_and_clicks_once(writer, key, qtbot):
    countdown = writer.window.keyboard.aids.countdown
    QApplication.sendEvent(key("b"), QEvent(QEvent.Type.Enter))
    assert not countdown.isVisible()
    writer.pane.settings.change(dwell_ms=400)
    for button, kind in (("b", "Enter"), ("b", "Leave"), ("c", "Enter")):
        QApplication.sendEvent(key(button), QEvent(QEvent.Type[kind]))
    assert (countdown.isVisible(), countdown.parent()) == (True, key("c"))
    qtbot.waitUntil(lambda: not countdown.isVisible())
    assert writer.text == "C|"
    word = writer.offers[1]
    QApplication.sendEvent(writer.pane.strip.slots[1], QEvent(QEvent.Type.Enter))
    qtbot.waitUntil(lambda: writer.text == f"{word} |")


def test_the_suggestions_sit_on_it_without_key_hints_and_return(writer, key):
    strip = writer.pane.strip
    assert writer.window.keyboard.isAncestorOf(strip)
    assert {slot.key for slot in strip.slots} == {""}
    assert len(writer.offers) == 7
    writer.window.keyboard.close()
    assert (
        sum(slot.isVisible() for slot in strip.slots)
        == len(writer.pane.session.view.candidates)
        == 5
    )
    assert writer.pane.isAncestorOf(strip)
    assert strip.slots[1].key == "Ctrl+2"
    assert not writer.window.menus.keyboard.isChecked()


def test_likely_letters_are_tinted_and_no_key_moves(writer, click):
    buttons = writer.window.keyboard.keys.buttons
    places = [button.geometry() for button in buttons]
    click("q")
    assert max(buttons, key=lambda button: button.glow).cap.label == "u"
    assert [button.geometry() for button in buttons] == places


def test_another_layout_can_be_chosen(writer, key):
    first_letter = key("q")
    writer.pane.settings.change(layout="azerty")
    assert first_letter.cap.label == "A"


def test_undocked_it_gives_the_focus_back(writer, click, qtbot):
    writer.window.keyboard.setFloating(True)
    writer.window.keyboard.activateWindow()
    qtbot.waitUntil(lambda: not writer.editor.hasFocus())
    click("a")
    qtbot.waitUntil(writer.editor.hasFocus)
    assert writer.text == "A|"


def test_it_types_into_the_find_bar_with_nothing_added(writer, click):
    writer.press("Ctrl+F")
    click(*"cat.x")
    assert (writer.pane.find_bar.wanted.text(), writer.text) == ("cat.x", "|")


@pytest.mark.parametrize("entry", ["Preferences", "My words", "Keys"])
def test_our_dialogs_do_not_cover_it(writer, key, qtbot, entry):
    writer.choose(entry)
    dialog, keys = writer.window.findChild(QDialog), writer.window.keyboard.keys
    qtbot.waitUntil(dialog.isActiveWindow)
    place = QRect(keys.mapToGlobal(QPoint()), keys.size())
    qtbot.waitUntil(lambda: not dialog.geometry().intersects(place))
    dialog.close()


def test_a_low_window_that_grows_to_hold_it_stays_on_the_screen(writer):
    window, screen = writer.window, writer.window.screen().availableGeometry()
    window.resize(700, 240)
    window.move(0, screen.bottom() - 260)
    QApplication.processEvents()
    writer.press("Ctrl+K")
    QApplication.processEvents()
    assert window.height() > 240
    assert screen.contains(window.frameGeometry())
