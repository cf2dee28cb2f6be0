"""The key events that SendInput needs for a text or a chord."""

import struct
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from keyboard_app.desktop.keys import CONTROL_CHARACTERS, NAMED, typeable

EXTENDED, KEY_UP, UNICODE = 1, 2, 4
ALT_AND_WINDOWS_KEYS = (0xA4, 0xA5, 0x5B, 0x5C)
MODIFIER_KEYS = (0xA0, 0xA1, 0xA2, 0xA3, *ALT_AND_WINDOWS_KEYS)
_UNASSIGNED = 0xE8
# Without the flag, these would be taken for the number pad's keys, or for the left-hand ones.
_EXTENDED_KEYS = {*range(0x21, 0x29), 0x2D, 0x2E, 0x5B, 0x5C, 0x5D, 0xA3, 0xA5}


class Stroke(NamedTuple):
    virtual: int
    flags: int
    unit: int = 0  # of UTF-16, in place of a key


def for_text(text: str) -> list[Stroke]:
    """Characters go as themselves, so neither the layout nor Caps Lock matters."""
    strokes = []
    for character in typeable(text):
        if character in CONTROL_CHARACTERS:
            strokes += for_chord([NAMED[CONTROL_CHARACTERS[character]].virtual])
            continue
        for (unit,) in struct.iter_unpack("<H", character.encode("utf-16-le", "surrogatepass")):
            strokes += [Stroke(0, UNICODE, unit), Stroke(0, UNICODE | KEY_UP, unit)]
    return strokes


def for_chord(keys: Sequence[int]) -> list[Stroke]:
    return _strokes(keys, 0) + _strokes(reversed(keys), KEY_UP)


def for_letting_go(held: Sequence[int]) -> list[Stroke]:
    """Alt or the Windows key would open a menu if it went up with no key pressed meanwhile."""
    filler = for_chord([_UNASSIGNED]) if set(held) & set(ALT_AND_WINDOWS_KEYS) else []
    return filler + _strokes(held, KEY_UP)


def _strokes(keys: Iterable[int], flags: int) -> list[Stroke]:
    return [Stroke(key, flags | EXTENDED * (key in _EXTENDED_KEYS)) for key in keys]
