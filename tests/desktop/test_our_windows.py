"""The floating keyboard under a real pointer, and Send, beside real programs."""

import pytest

from tests.desktop.our_window import OurWindow
from tests.desktop.screen import eventually


@pytest.fixture
def floating(screen, engine):
    return lambda **env: OurWindow(screen, engine, "float", env=env)


def launch(screen, kind, name=None):
    program = screen.launch(kind, name)
    program.move(0, 0)
    return program


@pytest.mark.parametrize("kind", ["gtk", "qt"])
def test_a_paragraph_is_clicked_into_the_focused_program(screen, engine, floating, kind):
    program, keyboard = launch(screen, kind), floating()
    keyboard.click("Shift", "W", *"onderf", "[Wonderful]", "!", "I", "t", "Space", *"is", "Space")
    keyboard.click(*"3.5,", "Space", *"caf", "Accents", "é", "Space", "Symbols", "😀", "Space")
    keyboard.click(*"jo.Li@x.org", "Space", *"oops", "Delete word", *"becuase", "Space")
    keyboard.click("Next error", "[because]", *"no", "Undo")
    written = "Wonderful! It is 3.5, café 😀 jo.li@x.org because "
    program.expect(written)
    assert not keyboard.state()["active"]

    other = launch(screen, "gtk", "other")
    keyboard.click("Learn in other", "Learn in other", *"ab", "Home", "c", "Ctrl", "a", "d")
    other.expect("d")
    keyboard.close()
    assert program.text() == written
    assert engine.words.typed_total() == 0


def test_a_terminal_gets_plain_keys(screen, floating):
    terminal, keyboard = launch(screen, "xterm"), floating()
    keyboard.click(*"ls", "Space", *"a.b,c", "Accents", "é", "Symbols", "😀", "Enter")
    terminal.expect("ls a.b,cé😀\n")


def test_it_learns_only_when_allowed_and_not_while_private(screen, engine, floating):
    program, keyboard = launch(screen, "gtk", "notes"), floating()
    keyboard.click("Learn in notes", *"red", "Space", *"roses", "Enter", "Private", *"p.ink")
    program.expect("red rosesp.ink")
    keyboard.close()
    assert [word.text for word in engine.words.learned()] == ["red", "roses"]


def test_it_fits_a_small_screen_at_double_size_and_remembers_its_place(screen, floating):
    def place():
        return keyboard.state()["window"]

    keyboard = floating(QT_SCALE_FACTOR="2")
    eventually(lambda: place()[1] > 0)
    left, top, width, height = place()
    assert min(left, top) >= 0
    assert (left + width <= 640, top + height <= 400, height <= 300) == (True, True, True)
    screen.stop(keyboard.process)

    keyboard = floating()
    first = place()
    keyboard.click("Larger")
    eventually(lambda: place()[2] > first[2])
    keyboard.click("Move")
    eventually(lambda: place()[1] < 20)
    moved = place()
    keyboard.close()
    keyboard = floating()
    eventually(lambda: max(abs(a - b) for a, b in zip(place(), moved, strict=True)) < 4)


@pytest.fixture
def compact(screen, engine):
    editor = OurWindow(screen, engine)
    eventually(lambda: editor.state()["active"])
    window = screen.xdotool("getactivewindow")
    screen.xdotool("key", "ctrl+shift+k")
    eventually(lambda: "Full window" in editor.state()["buttons"])

    def write_for(name, text):
        eventually(lambda: f"Send to {name}" in editor.state()["buttons"])
        editor.activate()
        screen.xdotool("type", text)

    def activate():
        screen.xdotool("windowactivate", "--sync", window)
        eventually(lambda: editor.state()["active"])

    editor.write_for, editor.activate, editor.window = write_for, activate, window
    return editor


def test_send_types_the_page_into_the_program_used_last_and_clears_it(screen, compact):
    program = launch(screen, "qt")
    assert "ABOVE" in screen.run("xprop", "-id", compact.window, "_NET_WM_STATE")
    compact.write_for("qt-notes", "See you tomorro\t.\rBye")
    screen.xdotool("key", "ctrl+shift+Return")
    program.expect("See you tomorrow.\nBye")
    eventually(lambda: compact.state()["texts"], [""])
    compact.activate()
    screen.xdotool("key", "ctrl+z")
    eventually(lambda: compact.state()["texts"], ["See you tomorrow.\nBye"])


def test_send_runs_no_lines_in_a_terminal_and_keeps_the_text(screen, compact):
    terminal = launch(screen, "xterm")
    compact.write_for("xterm", "one\rtwo")
    compact.click("Send to xterm")
    eventually(lambda: compact.state()["active"], False)
    screen.xdotool("type", "!")
    terminal.expect("!")
    assert compact.state()["texts"] == ["one\ntwo"]
