"""Presses keys through XTEST. A symbol that the layout lacks is lent a spare key for a while."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from Xlib import X

from keyboard_app.desktop.x11.extensions import Locks
from keyboard_app.errors import KeyboardError

_LOAN_SECONDS = 3.0
_SHIFT = 0xFFE1
_UNUSED_KEYCODE = 8  # Linux has no key with this code


class XTestKeyboard:
    def __init__(self, display: Any, wait_until_read: Callable[[], None]) -> None:
        """A program looks a key up when it reads it, so a loan must last until it has."""
        self._display = display
        self._wait_until_read = wait_until_read
        self._locks = Locks(display)
        self._lent: dict[int, int] = {}  # keycode: keysym
        self._last_used = 0.0
        self._places: dict[int, tuple[int, bool]] = {}  # keysym: keycode, and whether with Shift
        self._spare: list[int] = []

    def strike(self, keysyms: Sequence[int], modifiers: Sequence[int] = ()) -> None:
        """Press each key in turn, with the modifier keys held."""
        with self._plain_state():
            self._read_layout()
            for index, keysym in enumerate(keysyms):
                if keysym not in self._places:
                    self._lend(keysyms[index:])
                keycode, shifted = self._places[keysym]
                held = dict.fromkeys([*modifiers, *[_SHIFT] * shifted])
                chord = [*(self._modifier_key(modifier) for modifier in held), keycode]
                for key in chord:
                    self._display.xtest_fake_input(X.KeyPress, key)
                for key in reversed(chord):
                    self._display.xtest_fake_input(X.KeyRelease, key)
        self._last_used = time.monotonic()

    def keys_down(self) -> set[int]:
        bits = int.from_bytes(bytes(self._display.query_keymap()), "little")
        return {keycode for keycode in range(256) if bits >> keycode & 1}

    def give_back_idle_keys(self) -> None:
        if self._lent and time.monotonic() - self._last_used > _LOAN_SECONDS:
            self.give_back_keys()

    def give_back_keys(self) -> None:
        if not self._lent:
            return
        self._wait_until_read()
        self._read_layout()
        for keycode in self._lent:
            self._display.change_keyboard_mapping(keycode, [(X.NoSymbol, X.NoSymbol)])
        self._lent.clear()
        self._read_layout()

    @contextmanager
    def _plain_state(self) -> Iterator[None]:
        """No modifier held, no Caps Lock, and the first layout, which every keymap lists first."""
        # The server takes its keymap from the keyboard used last, and this makes that ours.
        self._display.xtest_fake_input(X.KeyRelease, _UNUSED_KEYCODE)
        state = self._locks.read()
        if state.held:
            # They are not pressed again: one that the user let go meanwhile would stick.
            modifiers = {key for keys in self._display.get_modifier_mapping() for key in keys}
            for keycode in self.keys_down() & modifiers:
                self._display.xtest_fake_input(X.KeyRelease, keycode)
            state = self._locks.read()
        plain = state.locked & X.Mod2Mask  # Num Lock does no harm
        in_the_way = state.locked != plain or state.latched or state.locked_group
        if in_the_way:
            self._locks.set(plain, 0)
        try:
            yield
        finally:
            if in_the_way:
                self._locks.set(state.locked, state.locked_group)
            self._display.sync()

    def _read_layout(self) -> None:
        first, last = self._display.display.info.min_keycode, self._display.display.info.max_keycode
        rows = dict(enumerate(self._display.get_keyboard_mapping(first, last - first + 1), first))
        self._places = {}
        for keycode, row in rows.items():
            self._places.setdefault(row[0], (keycode, False))
            self._places.setdefault(row[1], (keycode, True))
        self._spare = [key for key, row in rows.items() if not any(row) and key != _UNUSED_KEYCODE]
        # A change of layout ends a loan, and the key may have another meaning by now.
        self._lent = {key: keysym for key, keysym in self._lent.items() if rows[key][0] == keysym}

    def _lend(self, coming: Sequence[int]) -> None:
        """As many as fit at once, since every program reads the keymap again after a change."""
        if not self._spare:
            self.give_back_keys()
        if not self._spare:
            raise KeyboardError("The keyboard layout has no spare key for that character.")
        for keysym in coming:
            if not self._spare:
                break
            if keysym not in self._places:
                keycode = self._spare.pop()
                self._display.change_keyboard_mapping(keycode, [(keysym, keysym)])
                self._lent[keycode] = keysym
                self._places[keysym] = keycode, False

    def _modifier_key(self, keysym: int) -> int:
        if keysym not in self._places:
            raise KeyboardError("The keyboard layout lacks that modifier key.")
        return self._places[keysym][0]
