"""The program that has the focus, as IBus shows it: what it says of itself, and how to edit it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from time import monotonic, sleep
from typing import Any

from keyboard_app.desktop.focus import Focus, program_name
from keyboard_app.desktop.ibus import wire
from keyboard_app.desktop.ibus.calls import Calls
from keyboard_app.desktop.ibus.messages import Reading, Reported, Response
from keyboard_app.desktop.keys import CONTROL_CHARACTERS, NAMED, Chord, keysym_of
from keyboard_app.desktop.rewrite import Rewrite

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
_GNOME = "gnome-shell"
_LONGEST_WAIT, _QUEUE_SECONDS = 0.3, 0.015
_NO_PLACE = 240  # KEY_UNKNOWN. Given 0, GTK would look for one, and warn
_PLACES = dict(zip("qwertyuiop", range(16, 26), strict=True))
_PLACES |= dict(zip("asdfghjkl", range(30, 39), strict=True))
_PLACES |= dict(zip("zxcvbnm", range(44, 51), strict=True))


@dataclass
class Client:
    emit: Callable[..., None]  # a signal's name, signature and arguments
    calls: Calls
    name: str | None = None  # such as "gtk3-im:gedit"; None while no field has the focus
    purpose: int = 0
    hints: int = 0
    _unreported_until: float = 0.0

    def focus(self, visit: int) -> Focus:
        flagged = "password" if self.hints & _HIDDEN_HINT else _PURPOSES.get(self.purpose, "")
        program = program_name((self.name or "").partition(":")[2])
        return Focus(program, visit, flagged, incognito=bool(self.hints & _PRIVATE_HINT))

    def report(self, text: wire.Variant, caret: int, anchor: int) -> Reported:
        self._unreported_until = 0.0
        return Reported(self._readings(text, caret, anchor))

    def _readings(self, variant: wire.Variant, caret: int, anchor: int) -> tuple[Reading, ...]:
        text = wire.string_of(variant)
        units = [_CHARACTERS, _UTF16, _UTF8]  # GNOME's count depends on its version
        if self._is("gtk"):
            units = [_CHARACTERS]
        elif self._is("QIBus"):
            units = [_UTF16]
        readings: dict[Reading, None] = {}
        for encoding, size in units if caret == anchor else ():
            data = text.encode(encoding)
            if caret * size <= len(data):
                with suppress(UnicodeDecodeError):
                    index = len(data[: caret * size].decode(encoding))
                    readings[text[:index][-_BEFORE:], text[index : index + _AFTER]] = None
        return tuple(readings)

    @property
    def takes_chords(self) -> bool:
        """GNOME gives a key the modifiers that are really down at that moment, and no others."""
        return bool(self.name) and not self._is(_GNOME)

    def carry_out(self, response: Response, typed: str = "") -> bool:
        """True if the key, which types `typed`, must not reach the program."""
        rewrite, used = response.rewrite, response.used
        if rewrite and not used and typed.isprintable() and self._is(_GNOME):
            # By the time that the key went on, Shift might be up: "!" would come out as "1".
            rewrite, used = replace(rewrite, text=rewrite.text + typed), True
        if rewrite and (self._has_caught_up(response) or not rewrite.erased):
            self._rewrite(rewrite, response)
        elif rewrite:  # we cannot be sure what it would erase. The next report sets us right
            return response.used
        return used

    def _has_caught_up(self, response: Response) -> bool:
        """GNOME lets an edit overtake the keys before it, but reports each one as it lands."""

        def is_there(*report: Any) -> bool:
            return any(before.endswith(response.before) for before, _ in self._readings(*report))

        if not self._is(_GNOME) or not response.reports or response.settled:
            return True
        self._unreported_until = 0.0
        return self.calls.wait_for_report(is_there, _LONGEST_WAIT)

    def _rewrite(self, rewrite: Rewrite, response: Response) -> None:
        """Each toolkit has its own way of letting an edit overtake the keys before it."""
        erased = rewrite.erased + rewrite.erased_after
        # GTK 3 queues the keys that we let pass, and obeys us at once. So our text joins the queue.
        queues = self._is("gtk3") and response.reports and not response.settled
        countable = erased.isascii() or not self._is(_GNOME)  # which may count bytes here too
        if erased and response.reports and countable and not queues:
            self._edit("DeleteSurroundingText", "iu", -len(rewrite.erased), len(erased))
        else:
            self.press(Chord("Del"), len(rewrite.erased_after))
            self.press(Chord("Backspace"), len(rewrite.erased))
        if queues and not CONTROL_CHARACTERS.keys() & set(rewrite.text):
            for character in rewrite.text:
                self._forward(keysym_of(character), _NO_PLACE, 0)
        elif rewrite.text:
            # Chromium has that queue too, but reads only a forwarded key's place. So we wait.
            if self._is("gtk3") and not response.reports:
                self.calls.wait_for_caret_to_go_back(_LONGEST_WAIT if erased else 0)
                sleep(_QUEUE_SECONDS)
            self.commit(rewrite.text)
        else:
            self._let_gnome_catch_up()  # before the key that follows

    def commit(self, text: str) -> None:
        self._edit("CommitText", "v", wire.text(text))

    def press(self, chord: Chord, times: int = 1) -> None:
        place = NAMED[chord.key].evdev if chord.key in NAMED else _PLACES.get(chord.key, 0)
        state = sum(wire.MODIFIER_BITS[name] for name in chord.modifiers)
        if times:
            with self._in_turn():
                for _ in range(times):
                    self._forward(chord.keysym, place, state)

    def _edit(self, signal: str, signature: str, *body: object) -> None:
        with self._in_turn():
            self.emit(signal, signature, *body)

    @contextmanager
    def _in_turn(self) -> Iterator[None]:
        self._let_gnome_catch_up()
        yield
        self._unreported_until = monotonic() + _LONGEST_WAIT

    def _let_gnome_catch_up(self) -> None:
        """On Wayland a program drops text that comes before it has reported its last change."""
        if self._is(_GNOME):
            self.calls.wait_for_report(lambda *_: True, self._unreported_until - monotonic())
            self.calls.forget_reports()
            self._unreported_until = 0.0

    def _forward(self, keysym: int, place: int, state: int) -> None:
        self.emit("ForwardKeyEvent", "uuu", keysym, place, state)
        self.emit("ForwardKeyEvent", "uuu", keysym, place, state | wire.KEY_RELEASED)

    def _is(self, toolkit: str) -> bool:
        return (self.name or "").startswith(toolkit)
