"""Where the on-screen keyboard's keys are, and what each page of it shows."""

from dataclasses import dataclass

COLUMNS = 16

# The rows that follow the digits. Every page has rows of 12, 12, 11 and 11 characters.
LAYOUTS = {
    "qwerty": ("qwertyuiop()", "asdfghjkl':", "zxcvbnm,.?!"),
    "qwerty-es": ("qwertyuiop¿¡", "asdfghjklñ:", "zxcvbnm,.?!"),
    "azerty": ("azertyuiopéè", "qsdfghjklmà", "wxcvbn',.?!"),
    "qwertz": ("qwertzuiopüß", "asdfghjklöä", "yxcvbnm,.?!"),
}
DIGITS = '1234567890-"'
PAGES = {
    "Symbols": ("#$£€%^&*()_+", "[]{}<>\\|=~`;", "“”‘’«»–—…':", "°§©×÷±½❤😀😉😢"),
    "Accents": ("àáâãäåæçèéêë", "ìíîïñòóôõöøœ", "ùúûüýÿß¿¡ğş", "ąćčęłńřśšżž"),
}
SHIFTED = dict(zip("1234567890-\"'(),.:/", '!@#$%^&*()_"’[];:;\\', strict=True)) | {"ß": "ẞ"}


@dataclass(frozen=True)
class KeyCap:
    """A key that is not one of a page's characters."""

    label: str
    width: float = 1
    key: str = ""  # its portable name, if a keyboard has it
    text: str = ""  # what it types
    name: str = ""  # for a screen reader, where the label is a sign or an abbreviation


SHIFT, CTRL, ALT = KeyCap("Shift", 2), KeyCap("Ctrl", 1.25), KeyCap("Alt", 1.25)
SYMBOLS, ACCENTS = KeyCap("#+=", 1.5, name="Symbols"), KeyCap("àéñ", 1.5, name="Accents")
UNDO, DELETE_WORD = KeyCap("Undo", 1.5), KeyCap("Delete word", 1.5)
NEXT_ERROR = KeyCap("Next error", 1.5)
PHRASE = KeyCap("Phrase", 2, name="Take the whole phrase")
LATCHES = (SHIFT, CTRL, ALT, SYMBOLS, ACCENTS)

# A number stands for that row of the page's characters.
ROWS: tuple[tuple[KeyCap | int, ...], ...] = (
    (KeyCap("Esc", key="Esc"), 0, KeyCap("⌫", 1.5, "Backspace", name="Backspace"), DELETE_WORD),
    (KeyCap("Tab", 1.5, "Tab"), 1, KeyCap("Del", key="Del", name="Delete"), UNDO),
    (ACCENTS, 2, KeyCap("Enter", 2, "Return", "\n"), NEXT_ERROR),
    (
        SHIFT,
        3,
        KeyCap("Home", key="Home"),
        KeyCap("↑", key="Up", name="Up"),
        KeyCap("End", key="End"),
    ),
    (
        CTRL,
        ALT,
        SYMBOLS,
        KeyCap("@", key="@", text="@"),
        KeyCap("Space", 5, "Space", " "),
        KeyCap("/", key="/", text="/"),
        PHRASE,
        KeyCap("←", key="Left", name="Left"),
        KeyCap("↓", key="Down", name="Down"),
        KeyCap("→", key="Right", name="Right"),
    ),
)
