"""The session behind the floating keyboard, typing into real programs."""

import pytest

from keyboard_app.desktop.typist import Typist
from keyboard_app.session.preferences import Preferences
from tests.desktop import paragraph


@pytest.fixture
def typist(engine, desktop):
    paragraph.teach(engine)
    return Typist(engine, Preferences(), desktop)


def write(typist, keys):
    for piece in keys:
        if piece == paragraph.TAKE:
            assert typist.take(0)
        elif piece == paragraph.BACKSPACE:
            typist.press("Backspace")
        else:
            for character in piece:
                typist.type_text(character)


@pytest.mark.parametrize("kind", ["gtk", "qt"])
def test_a_paragraph_and_a_change_of_focus(screen, typist, kind):
    first = screen.launch(kind)
    write(typist, [*paragraph.KEYS, " Wonderf", paragraph.TAKE])
    first.expect(paragraph.TEXT + " Wonderful ")

    second = screen.launch("gtk")
    screen.xdotool("type", "Mine ")
    write(typist, [". Unfortunat", paragraph.TAKE, "!"])
    second.expect("Mine . Unfortunately!")
    assert first.text() == paragraph.TEXT + " Wonderful "


def test_a_terminal_gets_the_keys_and_no_suggestions(screen, typist):
    terminal = screen.launch("xterm")
    write(typist, ["echo 'café 😀', wonderf"])
    assert (typist.silence, typist.session.view.candidates, typist.before) == ("terminal", (), "")
    assert not typist.take(0)
    typist.press("Return")
    terminal.expect("echo 'café 😀', wonderf\n")


def test_nothing_is_deleted_after_a_click(screen, typist):
    program = screen.launch("gtk")
    write(typist, ["So wonderf", paragraph.TAKE])
    program.expect("So wonderful ")
    program.click(x=500)
    assert not typist.undo()
    write(typist, ["."])
    program.expect("So wonderful .")
