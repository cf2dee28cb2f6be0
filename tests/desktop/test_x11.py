import os
import time

import pytest

from keyboard_app.desktop.system import connect
from keyboard_app.errors import KeyboardError
from tests.desktop.screen import eventually

MIXED = 'Az? café 😀 É ñ <a@b.c> "3.5" ^~`|\\{} — €5, ’tis'
MANY = "Съешь же ещё этих мягких французских булок, да выпей чаю. Ξεσκεπάζω 日本語"


def keymap():
    from Xlib.display import Display

    display = Display()
    rows = [tuple(row[:2]) for row in display.get_keyboard_mapping(8, 248)]
    display.close()
    return rows


@pytest.mark.parametrize("kind", ["gtk", "qt", "xterm"])
def test_any_character_arrives_on_any_layout(screen, desktop, kind):
    program, expected = screen.launch(kind), ""
    for layout in ("us", "fr", "de", "ru"):
        screen.run("setxkbmap", layout)
        desktop.type(MIXED)
        expected += MIXED
        program.expect(expected)


@pytest.mark.parametrize("kind", ["gtk", "qt"])
def test_more_characters_than_spare_keys_and_all_are_given_back(screen, kind):
    program, before = screen.launch(kind), keymap()
    desktop = connect()
    desktop.type(MANY)
    desktop.close()
    program.expect(MANY)
    assert keymap() == before


def test_a_borrowed_key_is_given_back_in_a_pause(screen, desktop):
    program, before = screen.launch("gtk"), keymap()
    desktop.type("😀")
    assert keymap() != before
    eventually(lambda: desktop.look() and keymap(), before)
    program.expect("😀")


def test_caps_lock_and_the_second_layout_are_set_aside_and_restored(screen, desktop):
    program = screen.launch("gtk")
    screen.run("setxkbmap", "us,ru", "-option", "grp:sclk_toggle")
    screen.press_places(66, 78)  # Caps Lock and Scroll Lock
    desktop.type("Hi, é ")
    screen.press_places(38)  # the A key
    program.expect("Hi, é Ф")


def test_held_modifiers_do_not_change_the_text(screen, desktop):
    program = screen.launch("gtk")
    screen.xdotool("keydown", "ctrl", "keydown", "shift")
    desktop.type("aq1")
    program.expect("aq1")


def test_keys_and_chords(screen, desktop):
    program = screen.launch("qt")
    desktop.type("one two three\r\nfour\x1b")
    desktop.press("Backspace", 5)
    desktop.press("Ctrl+Shift+Left")
    desktop.type("3")
    desktop.press("Home")
    desktop.press("Del", 4)
    program.expect("two 3")
    desktop.press("Ctrl+A")
    desktop.type("x\ny")
    program.expect("x\ny")


def test_the_focus_changes_with_what_the_user_does_and_not_with_our_typing(screen, desktop):
    terminal = screen.launch("xterm")
    terminal.move(0, 450)
    assert (desktop.look().program, desktop.look().secret) == ("xterm", "terminal")
    program = screen.launch("gtk")
    program.move(600, 100)
    focus = desktop.look()
    assert (focus.program, focus.secret, focus.ours) == ("gtk-notes", "", False)

    desktop.type("café")
    screen.xdotool("mousemove", 700, 130, "mousemove", 1200, 700, "click", 8)
    program.expect("café")
    assert desktop.look() == focus

    program.click()
    screen.xdotool("mousemove", 1200, 700)
    assert desktop.look() != focus
    focus = desktop.look()
    time.sleep(0.02)
    screen.xdotool("key", "End")
    desktop.type("!")
    assert desktop.look() != focus


def test_the_focus_goes_back_to_the_program_used_last(screen, desktop):
    other, ours = screen.launch("gtk"), screen.launch("qt")
    window = desktop._display.create_resource_object("window", int(ours.window))
    window.change_property(desktop._display.get_atom("_NET_WM_PID"), 6, 32, [os.getpid()])
    other.activate()
    desktop.look()
    ours.activate()
    assert desktop.look().ours
    assert desktop.return_focus().program == "gtk-notes"
    desktop.type("sent")
    other.expect("sent")

    ours.activate()
    other.close()
    eventually(desktop.return_focus, None)
    assert ours.text() == ""


def test_no_display_is_a_clear_error(screen, monkeypatch):
    monkeypatch.delenv("DISPLAY")
    with pytest.raises(KeyboardError, match="display cannot be opened"):
        connect()


@pytest.mark.parametrize("kind", ["gtk", "qt"])
def test_a_password_field_is_known_through_accessibility(screen, kind, request):
    screen.start_accessibility()
    desktop = request.getfixturevalue("desktop")
    program = screen.launch(kind, env={"QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1"})
    for field, secret in ((1, ""), (2, "password"), (0, ""), (1, ""), (2, "password")):
        screen.xdotool("key", "Tab")
        eventually(lambda: program.state()["focus"], field)
        eventually(lambda: desktop.look().secret, secret)
    program.close()
    screen.launch("xterm")
    eventually(lambda: desktop.look().secret, "terminal")
