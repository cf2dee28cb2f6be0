"""SendInput, the floating keyboard and Send, typing into another Windows program."""

import os
import sys

import pytest

from keyboard_app.desktop.typist import Typist
from keyboard_app.session.preferences import Preferences
from tests.desktop.our_window import OurWindow
from tests.desktop.screen import eventually
from tests.desktop.windows_screen import WindowsScreen

pytestmark = pytest.mark.skipif(
    sys.platform != "win32" or "SPARE_DESKTOP" not in os.environ,
    reason="takes over the pointer and keys of a Windows desktop: set SPARE_DESKTOP to allow it",
)
LEFT_SHIFT = 0xA0


@pytest.fixture
def screen(tmp_path):
    screen = WindowsScreen(tmp_path)
    yield screen
    screen.close()


def test_any_character_and_chord_arrives_whatever_is_held(screen, desktop):
    box, text = screen.launch(), 'Az? café 😀 Ж 日本語 <a@b.c> "3.5" ^~`|\\{} — €5\none two'
    desktop.type(text)
    box.expect(text)
    desktop.press("Backspace", 4)
    screen.hold(LEFT_SHIFT)
    desktop.press("Home")
    desktop.press("Del")
    desktop.press("Shift+Right")
    desktop.type("se")
    box.expect(text.replace("one two", "see"))


def test_the_focus_changes_with_what_the_user_does(screen, desktop):
    box = screen.launch()
    focus = desktop.look()
    assert (focus.program, focus.secret, focus.ours) == ("python", "", False)
    box.click()
    eventually(lambda: desktop.look() != focus)


def test_a_password_gets_the_keys_and_no_suggestions(screen, desktop, engine):
    screen.launch("password")
    typist = Typist(engine, Preferences(), desktop)
    typist.type_text("wonderf")
    assert (typist.silence, typist.session.view.candidates, typist.before) == ("password", (), "")


def test_a_paragraph_is_clicked_into_the_focused_program(screen, engine):
    box, keyboard = screen.launch(), OurWindow(screen, engine, "float")
    keyboard.click("Shift", "W", *"onderf", "[Wonderful]", "!", "I", "t", "Space", *"is", "Space")
    keyboard.click(*"caf", "Accents", "é", "Space", "Symbols", "😀", "Space")
    keyboard.click(*"oops", "Delete word", *"becuase", "Space", "Next error", "[because]")
    box.expect("Wonderful! It is café 😀 because ")
    assert box.is_active()

    other = screen.launch(left=400)
    keyboard.click(*"ab", "Home", "c")
    other.expect("cab")
    keyboard.close()
    assert engine.words.typed_total() == 0


def test_send_types_the_page_into_the_program_used_last(screen, desktop, engine):
    def activate_editor():
        left, top, width, height = editor.state()["window"]
        screen.click(left + width // 2, top + height // 2)
        eventually(lambda: editor.state()["active"])

    editor = OurWindow(screen, engine)
    activate_editor()
    desktop.press("Ctrl+Shift+K")
    eventually(lambda: "Full window" in editor.state()["buttons"])
    box = screen.launch(left=960)
    eventually(lambda: "Send to python" in editor.state()["buttons"])
    activate_editor()
    desktop.type("See you tomorro\t.\nBye")
    eventually(lambda: editor.state()["texts"], ["See you tomorrow.\nBye"])
    editor.click("Send to python")
    box.expect("See you tomorrow.\nBye")
    eventually(lambda: editor.state()["texts"], [""])
