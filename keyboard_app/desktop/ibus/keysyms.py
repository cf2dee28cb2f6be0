"""What a key that IBus reports is called, and what it types."""

import ctypes
import os
import unicodedata
from ctypes import c_char_p, c_int, c_size_t, c_uint32, c_void_p
from typing import Any

from keyboard_app.desktop.ibus.messages import KeyEvent
from keyboard_app.desktop.ibus.wire import MODIFIER_BITS
from keyboard_app.desktop.keys import CONTROL_CHARACTERS, NAMED
from keyboard_app.errors import KeyboardError

_NAMES = {codes.keysym: name for name, codes in NAMED.items()} | {0xFF8D: "Return", 0xFE20: "Tab"}
_TYPED_BY = {name: character for character, name in CONTROL_CHARACTERS.items()}
_MODIFIER_KEYS = {*range(0xFFE1, 0xFFEF), *range(0xFE01, 0xFE14), 0xFF7E, 0xFF7F}
_NUMBER_ROW = range(2, 11)  # by place, for layouts such as French where the digits need Shift
_COMPOSING, _COMPOSED, _CANCELLED = 1, 2, 3
_SIGNATURES: dict[str, tuple[Any, ...]] = {  # the result, then the arguments
    "xkb_keysym_to_utf32": (c_uint32, c_uint32),
    "xkb_context_new": (c_void_p, c_int),
    "xkb_compose_table_new_from_locale": (c_void_p, c_void_p, c_char_p, c_int),
    "xkb_compose_state_new": (c_void_p, c_void_p, c_int),
    "xkb_compose_state_feed": (c_int, c_void_p, c_uint32),
    "xkb_compose_state_get_status": (c_int, c_void_p),
    "xkb_compose_state_get_utf8": (c_int, c_void_p, c_char_p, c_size_t),
    "xkb_compose_state_reset": (None, c_void_p),
}


def is_modifier(keysym: int) -> bool:
    return keysym in _MODIFIER_KEYS


class Keysyms:
    """Programs leave dead keys and Compose to the engine, so without this `é` would be `e`."""

    def __init__(self) -> None:
        try:
            self._xkb = xkb = ctypes.CDLL("libxkbcommon.so.0")
        except OSError as error:
            raise KeyboardError("The library libxkbcommon is not installed.") from error
        for name, (result, *arguments) in _SIGNATURES.items():
            getattr(xkb, name).restype, getattr(xkb, name).argtypes = result, arguments
        context, self._state = xkb.xkb_context_new(1), None  # 1: no keymaps are needed
        locales = [*map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG")), "en_US.UTF-8"]
        for locale in filter(None, locales):
            if table := xkb.xkb_compose_table_new_from_locale(context, locale.encode(), 0):
                self._state = xkb.xkb_compose_state_new(table, 0)
                break

    def key(self, keysym: int, place: int, state: int) -> KeyEvent:
        held = [name for name, bits in MODIFIER_BITS.items() if state & bits]
        character = chr(self._xkb.xkb_keysym_to_utf32(keysym))
        printable = character if unicodedata.category(character) != "Cc" else ""
        keys = [_NAMES.get(keysym, printable.upper())]
        if held == ["Ctrl"] and place in _NUMBER_ROW:
            keys.append(str(_NUMBER_ROW.index(place) + 1))
        typed = _TYPED_BY.get(keys[0], printable) if held in ([], ["Shift"]) else ""
        return KeyEvent(tuple("+".join([*held, key]) for key in keys if key), typed)

    def compose(self, keysym: int) -> str | None:
        """None for an ordinary key. Otherwise what the sequence types: "" until it ends."""
        if not self._state:
            return None
        self._xkb.xkb_compose_state_feed(self._state, keysym)
        status = self._xkb.xkb_compose_state_get_status(self._state)
        if status == _COMPOSED:
            result = ctypes.create_string_buffer(256)
            self._xkb.xkb_compose_state_get_utf8(self._state, result, len(result))
            return result.value.decode(errors="ignore")
        if status == _CANCELLED:  # Backspace and Esc only cancel; any other key still counts
            return "" if _NAMES.get(keysym) in ("Backspace", "Esc") else self.compose(keysym)
        return "" if status == _COMPOSING else None

    def reset(self) -> None:
        if self._state:
            self._xkb.xkb_compose_state_reset(self._state)
