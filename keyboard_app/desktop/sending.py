"""Puts a whole text into the program that was used last."""

from keyboard_app.desktop.keys import typeable
from keyboard_app.desktop.system import Desktop
from keyboard_app.errors import KeyboardError

MOST_CHARACTERS = 20_000  # each is a key press, and the window waits for them


def send(desktop: Desktop, text: str) -> str:
    """Returns that program's name. Raises `KeyboardError`, saying why, if nothing was typed."""
    # Tab would leave the field, and a bare Enter would send a message that is half written.
    lines = typeable(text).rstrip().expandtabs(4).split("\n")
    if len(text) > MOST_CHARACTERS:
        raise KeyboardError(f"Send types up to {MOST_CHARACTERS:,} characters.")
    focus = desktop.return_focus()
    if focus is None:
        raise KeyboardError("Send found no other program. Click where the text should go first.")
    if focus.secret not in ("", "terminal"):
        raise KeyboardError("Send does not type where passwords go.")
    if focus.secret and len(lines) > 1:
        raise KeyboardError("A terminal would run each line as a command.")
    for number, line in enumerate(lines):
        if number:
            desktop.press("Shift+Return")
        desktop.type(line)
    return focus.program
