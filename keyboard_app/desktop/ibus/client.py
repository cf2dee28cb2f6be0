"""The program that has the focus, as IBus shows it: what it says of itself, and how to edit it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from time import sleep

from keyboard_app.desktop.focus import Focus, program_name
from keyboard_app.desktop.ibus import wire
from keyboard_app.desktop.ibus.messages import Reported, Response
from keyboard_app.desktop.keys import CONTROL_CHARACTERS, NAMED, Chord, keysym_of

_PURPOSES = {
    **dict.fromkeys((2, 3, 4), "number"),
    **dict.fromkeys((5, 6), "address"),
    **dict.fromkeys((8, 9), "password"),
    10: "terminal",
}
_PRIVATE_HINT, _HIDDEN_HINT = 1 << 11, 1 << 12
_BEFORE, _AFTER = 600, 100  # characters of the program's text that are kept
# How a client counts the caret's offset: an encoding, and the bytes in its unit.
_CHARACTERS, _UTF16, _UTF8 = ("utf-32-le", 4), ("utf-16-le", 2), ("utf-8", 1)
_LONGEST_ERASING, _QUEUE_SECONDS = 0.3, 0.015
_NO_PLACE = 240  # KEY_UNKNOWN. Given 0, GTK would look for one, and warn
_PLACES = dict(zip("qwertyuiop", range(16, 26), strict=True))
_PLACES |= dict(zip("asdfghjkl", range(30, 39), strict=True))
_PLACES |= dict(zip("zxcvbnm", range(44, 51), strict=True))


@dataclass
class Client:
    emit: Callable[..., None]  # a signal's name, signature and arguments
    wait_for_caret_to_go_back: Callable[[float], None]
    name: str | None = None  # such as "gtk3-im:gedit"; None while no field has the focus
    purpose: int = 0
    hints: int = 0

    def focus(self, visit: int) -> Focus:
        flagged = "password" if self.hints & _HIDDEN_HINT else _PURPOSES.get(self.purpose, "")
        program = program_name((self.name or "").partition(":")[2])
        return Focus(program, visit, flagged, incognito=bool(self.hints & _PRIVATE_HINT))

    def report(self, text: str, caret: int, anchor: int) -> Reported:
        units = [_CHARACTERS, _UTF16, _UTF8]  # GNOME's count depends on its version
        if self._is("gtk"):
            units = [_CHARACTERS]
        elif self._is("QIBus"):
            units = [_UTF16]
        readings: dict[tuple[str, str], None] = {}
        for encoding, size in units if caret == anchor else ():
            data = text.encode(encoding)
            if caret * size <= len(data):
                with suppress(UnicodeDecodeError):
                    index = len(data[: caret * size].decode(encoding))
                    readings[text[:index][-_BEFORE:], text[index : index + _AFTER]] = None
        return Reported(tuple(readings))

    def carry_out(self, answer: Response) -> None:
        if not (rewrite := answer.rewrite):
            return
        erased = rewrite.erased + rewrite.erased_after
        # GTK 3 queues the keys that we let pass, but obeys us at once: that would overtake them.
        # Chromium goes by that name too, reports nothing, and reads only a forwarded key's place.
        in_line = self._is("gtk3") and answer.reports and not answer.settled
        # GNOME counts bytes or characters here too.
        countable = erased.isascii() or not self._is("gnome-shell")
        if erased and answer.reports and countable and not in_line:
            self.emit("DeleteSurroundingText", "iu", -len(rewrite.erased), len(erased))
        else:
            self.press(Chord("Del"), len(rewrite.erased_after))
            self.press(Chord("Backspace"), len(rewrite.erased))
        if in_line and not CONTROL_CHARACTERS.keys() & set(rewrite.text):
            for character in rewrite.text:
                self._forward(keysym_of(character), _NO_PLACE, 0)
        elif rewrite.text:
            if self._is("gtk3") and not answer.reports:
                self.wait_for_caret_to_go_back(_LONGEST_ERASING if erased else 0)
                sleep(_QUEUE_SECONDS)
            self.commit(rewrite.text)

    def commit(self, text: str) -> None:
        if text:
            self.emit("CommitText", "v", wire.text(text))

    def press(self, chord: Chord, times: int = 1) -> None:
        place = NAMED[chord.key].evdev if chord.key in NAMED else _PLACES.get(chord.key, 0)
        state = sum(wire.MODIFIER_BITS[name] for name in chord.modifiers)
        for _ in range(times):
            self._forward(chord.keysym, place, state)

    def _forward(self, keysym: int, place: int, state: int) -> None:
        self.emit("ForwardKeyEvent", "uuu", keysym, place, state)
        self.emit("ForwardKeyEvent", "uuu", keysym, place, state | wire.KEY_RELEASED)

    def _is(self, toolkit: str) -> bool:
        return (self.name or "").startswith(toolkit)
