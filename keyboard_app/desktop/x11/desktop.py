"""The desktop interface on X11."""

import time
from collections.abc import Sequence
from contextlib import suppress

from keyboard_app.desktop.focus import Focus
from keyboard_app.desktop.ibus.bus import RELAY, Bus
from keyboard_app.desktop.keys import MODIFIERS, Chord, keysym_of, typeable
from keyboard_app.desktop.waiting import wait_for
from keyboard_app.desktop.x11.accessibility import PasswordWatch
from keyboard_app.desktop.x11.extensions import KeyboardIdleTime
from keyboard_app.desktop.x11.keyboard import XTestKeyboard
from keyboard_app.desktop.x11.windows import Window, WindowWatch, open_display
from keyboard_app.errors import KeyboardError

_CLOCK_SLACK = 0.005  # the server counts whole milliseconds, on a coarse clock


class X11Desktop:
    def __init__(self) -> None:
        self._display = display = open_display()
        for extension in ("XTEST", "XKEYBOARD", "XInputExtension"):
            if not display.query_extension(extension):
                display.close()
                raise KeyboardError(f"The X11 display lacks the {extension} extension.")
        self._watch = WindowWatch(display)
        self._keyboard = XTestKeyboard(display, self._watch.wait_until_read)
        self._idle = KeyboardIdleTime(display)
        self._keys_known_until = time.monotonic()
        self._visit = 0
        self._used_last = Window()
        self._passwords = PasswordWatch()
        self._ibus: Bus | None = None
        with suppress(KeyboardError):
            self._ibus = Bus()

    def type(self, text: str) -> None:
        self._strike([keysym_of(character) for character in typeable(text)])

    def press(self, key: str, times: int = 1) -> None:
        chord = Chord.parse(key)
        self._strike([chord.keysym] * times, [MODIFIERS[name].keysym for name in chord.modifiers])

    def look(self) -> Focus:
        self._keyboard.give_back_idle_keys()
        self._notice_other_keys()
        self._visit += self._watch.disturbed()
        window = self._watch.window
        if window.id and not window.ours:
            self._used_last = window
        return Focus(window.program, self._visit, self._flag(window), window.ours)

    def return_focus(self) -> Focus | None:
        self.look()
        # A key that is still down, such as the Enter that asked for this, would repeat there.
        ready = self._watch.exists(self._used_last) and wait_for(
            lambda: not self._keyboard.keys_down()
        )
        return self.look() if ready and self._watch.activate(self._used_last) else None

    def close(self) -> None:
        self._keyboard.give_back_keys()
        self._display.close()
        self._passwords.close()
        if self._ibus:
            self._ibus.close()

    def _flag(self, window: Window) -> str:
        """X11 knows no fields. Programs flag them to AT-SPI, or to our IBus engine if it runs."""
        if self._passwords.is_focused_in(window.id):
            return "password"
        if self._ibus:
            with suppress(KeyboardError):
                _, _, flagged, _, has_field = self._ibus.call(RELAY, "Look", patience=0.5)
                return str(flagged) if has_field else ""
        return ""

    def _strike(self, keysyms: Sequence[int], modifiers: Sequence[int] = ()) -> None:
        if keysyms:
            self._notice_other_keys()
            if self._ibus:  # our engine, if it runs, must not take these keys for the user's
                with suppress(KeyboardError):
                    self._ibus.call(RELAY, "StandAside", patience=0.5)
            self._keyboard.strike(keysyms, modifiers)
            self._keys_known_until = time.monotonic()

    def _notice_other_keys(self) -> None:
        last_key = time.monotonic() - self._idle.seconds()  # a slow answer only makes it earlier
        if last_key > self._keys_known_until + _CLOCK_SLACK:
            self._keys_known_until = time.monotonic()
            self._visit += 1
