"""How much text the editor takes."""

from keyboard_app.errors import KeyboardError

MAX_CHARACTERS = 20_000_000
MAX_LINES = 1_000_000  # Qt spends time and memory on each line, however short
MAX_BYTES = 4 * (MAX_CHARACTERS + MAX_LINES)  # more is past the limits in any encoding


class TooLarge(KeyboardError):
    def __init__(self) -> None:
        super().__init__(
            f"It is too large: a document can hold {MAX_CHARACTERS:,} characters "
            f"on {MAX_LINES:,} lines."
        )


def check_room(characters: int, lines: int) -> None:
    if characters > MAX_CHARACTERS or lines > MAX_LINES:
        raise TooLarge
