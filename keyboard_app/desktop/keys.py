"""Keys by the names that Qt and the preferences use, with each system's codes for them."""

from dataclasses import dataclass
from typing import NamedTuple


class Codes(NamedTuple):
    keysym: int  # X11 and IBus
    evdev: int  # the key's place, as Linux numbers it
    virtual: int  # Windows


NAMED = {
    "Backspace": Codes(0xFF08, 14, 0x08),
    "Tab": Codes(0xFF09, 15, 0x09),
    "Return": Codes(0xFF0D, 28, 0x0D),
    "Esc": Codes(0xFF1B, 1, 0x1B),
    "Space": Codes(0x20, 57, 0x20),
    "Del": Codes(0xFFFF, 111, 0x2E),
    "Ins": Codes(0xFF63, 110, 0x2D),
    "Home": Codes(0xFF50, 102, 0x24),
    "End": Codes(0xFF57, 107, 0x23),
    "Left": Codes(0xFF51, 105, 0x25),
    "Up": Codes(0xFF52, 103, 0x26),
    "Right": Codes(0xFF53, 106, 0x27),
    "Down": Codes(0xFF54, 108, 0x28),
    "PgUp": Codes(0xFF55, 104, 0x21),
    "PgDown": Codes(0xFF56, 109, 0x22),
    "Menu": Codes(0xFF67, 127, 0x5D),
    "Pause": Codes(0xFF13, 119, 0x13),
    **{
        f"F{index + 1}": Codes(0xFFBE + index, place, 0x70 + index)
        for index, place in enumerate((*range(59, 69), 87, 88))
    },
}
MODIFIERS = {  # in the order in which Qt writes them
    "Meta": Codes(0xFFEB, 125, 0x5B),
    "Ctrl": Codes(0xFFE3, 29, 0xA2),
    "Alt": Codes(0xFFE9, 56, 0xA4),
    "Shift": Codes(0xFFE1, 42, 0xA0),
}
CONTROL_CHARACTERS = {"\n": "Return", "\t": "Tab"}
_UNICODE_KEYSYMS = 0x01000000


@dataclass(frozen=True)
class Chord:
    key: str  # one of NAMED, or a character in lower case
    modifiers: tuple[str, ...] = ()

    @classmethod
    def parse(cls, name: str) -> "Chord":
        """From a name such as "Left", "Ctrl+Shift+Z" or "Ctrl++"."""
        held, _, key = name[:-1].rpartition("+")
        key += name[-1:]
        modifiers = tuple(held.split("+")) if held else ()
        if not (key in NAMED or len(key) == 1) or not MODIFIERS.keys() >= set(modifiers):
            raise ValueError(f"{name!r} names no key")
        return cls(key if key in NAMED else key.lower()[0], modifiers)

    @property
    def keysym(self) -> int:
        return NAMED[self.key].keysym if self.key in NAMED else keysym_of(self.key)


def keysym_of(character: str) -> int:
    if character in CONTROL_CHARACTERS:
        return NAMED[CONTROL_CHARACTERS[character]].keysym
    return ord(character) if ord(character) < 0x100 else _UNICODE_KEYSYMS | ord(character)


def typeable(text: str) -> str:
    """With one kind of line break, and none of the control codes that a terminal would obey."""
    lines = "\n".join((text + ".").splitlines())[:-1]
    return "".join(c for c in lines if c in CONTROL_CHARACTERS or " " <= c < "\x7f" or c > "\x9f")
