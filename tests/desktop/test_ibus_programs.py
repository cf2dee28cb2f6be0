"""A physical keyboard, our IBus engine, and real programs."""

import pytest

from tests.desktop import paragraph
from tests.desktop.screen import eventually

pytestmark = pytest.mark.usefixtures("service")
KEY_NAMES = {paragraph.TAKE: "Tab", paragraph.BACKSPACE: "BackSpace"}


def launch(screen, kind, name=None):
    """A program connects to IBus a moment after its window shows."""
    from keyboard_app.desktop.ibus.bus import RELAY, Bus

    program, bus = screen.launch(kind, name), Bus()
    eventually(lambda: bus.call(RELAY, "Look")[-1] > 0)
    bus.close()
    return program


def write(screen, keys, delay=12):
    for piece in keys:
        if piece in KEY_NAMES:
            screen.xdotool("key", "--delay", delay, KEY_NAMES[piece])
        else:
            screen.xdotool("type", "--delay", delay, piece)


@pytest.mark.parametrize("kind", ["gtk", "qt"])
def test_a_paragraph_and_a_change_of_focus(screen, kind):
    program = launch(screen, kind)
    write(screen, paragraph.KEYS)
    program.expect(paragraph.TEXT)

    write(screen, [" Wonderf", paragraph.TAKE, paragraph.TAKE])  # the second Tab leaves
    eventually(lambda: program.state()["focus"], 1)
    write(screen, [". Unfortunat", paragraph.TAKE, "!"])
    program.expect(". Unfortunately!", field=1)
    assert program.text() == paragraph.TEXT + " Wonderful "


@pytest.mark.parametrize("kind", ["gtk", "qt"])
def test_keys_that_come_faster_than_the_program_reads_keep_their_order(screen, kind):
    program = launch(screen, kind)
    keys = "".join(paragraph.KEYS).replace(paragraph.TAKE, "\t").replace(paragraph.BACKSPACE, "\b")
    screen.xdotool("type", "--delay", 0, keys)
    program.expect(paragraph.TEXT)


@pytest.mark.parametrize("kind", ["gtk", "qt"])
def test_after_a_click_the_space_is_no_longer_ours_to_take(screen, kind):
    program = launch(screen, kind)
    write(screen, ["So wonderf", paragraph.TAKE])
    program.expect("So wonderful ")
    program.click()
    write(screen, ["."])
    eventually(lambda: "." in program.text()[:3])
    assert program.text().replace(".", "") == "So wonderful "


@pytest.mark.parametrize("kind", ["gtk", "qt"])
def test_dead_keys_still_make_accents(screen, kind):
    screen.run("setxkbmap", "de")
    program = launch(screen, kind)
    screen.press_places(54, 38, 41)  # c a f
    program.expect("caf")
    screen.press_places(21, 26)  # the dead acute, and e
    program.expect("café")


@pytest.mark.parametrize("kind", ["gtk", "qt"])
def test_a_password_field_gets_its_keys_untouched(screen, kind):
    program = launch(screen, kind)
    for field in (1, 2):
        write(screen, [paragraph.TAKE])
        eventually(lambda: program.state()["focus"], field)
    write(screen, ["wonderf", paragraph.TAKE])
    eventually(lambda: program.state()["focus"], 0)
    assert program.text(2) == "wonderf"


def test_our_own_editor_is_left_to_make_its_own_suggestions(screen):
    program = launch(screen, "qt", "keyboard-app")
    write(screen, ["wonderf", paragraph.TAKE])
    eventually(lambda: program.state()["focus"], 1)


def test_keys_from_the_floating_keyboard_are_left_alone(screen, desktop):
    program = launch(screen, "gtk")
    desktop.type("wonderf\tnext")
    eventually(lambda: program.state()["texts"], ["wonderf", "next", ""])


@pytest.mark.parametrize("kind", ["gtk", "qt"])
def test_the_wayland_back_end_types_through_the_engine(screen, kind, monkeypatch):
    from keyboard_app.desktop.system import connect

    program = launch(screen, kind)
    monkeypatch.setenv("WAYLAND_DISPLAY", "none")
    desktop = connect()
    desktop.type("café 😀 x")
    program.expect("café 😀 x")
    desktop.press("Backspace", 2)
    program.expect("café 😀")
    focus = desktop.look()
    screen.xdotool("key", "Home")
    eventually(lambda: desktop.look() != focus)
    desktop.close()
