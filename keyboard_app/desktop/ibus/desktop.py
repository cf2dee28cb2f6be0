"""The desktop interface on Wayland, where only an input method may type into other programs."""

import re
from contextlib import suppress
from queue import SimpleQueue

from keyboard_app.desktop.focus import Focus
from keyboard_app.desktop.ibus import relay, wire
from keyboard_app.desktop.ibus.bus import RELAY, Bus
from keyboard_app.desktop.keys import CONTROL_CHARACTERS, Chord, typeable
from keyboard_app.desktop.waiting import wait_for
from keyboard_app.errors import KeyboardError
from keyboard_app.worker import Outcome, Worker


class IBusDesktop:
    """It uses the running engine. If there is none, it starts a relay that suggests nothing."""

    def __init__(self) -> None:
        self._bus = Bus()
        self._engine_before = self._bus.current_engine()
        self._relay: Worker | None = None
        try:
            self._take_over()
        except KeyboardError:
            self.close()
            raise

    def type(self, text: str) -> None:
        self._need_field()
        for piece in filter(None, re.split("([\n\t])", typeable(text))):
            if piece in CONTROL_CHARACTERS:
                self._bus.call(RELAY, "Press", "su", CONTROL_CHARACTERS[piece], 1)
            else:
                self._bus.call(RELAY, "Type", "s", piece)

    def press(self, key: str, times: int = 1) -> None:
        Chord.parse(key)
        self._need_field()
        self._bus.call(RELAY, "Press", "su", key, times)

    def look(self) -> Focus:
        return self._field() or Focus()

    def return_focus(self) -> Focus | None:
        """No program may activate another here. The focus goes back when our window hides."""
        self._take_over()
        return self._field() if wait_for(self._field) else None

    def close(self) -> None:
        if self._relay:
            self._relay.cancel()
            self._relay.wait()
            self._bus.go_back_to(self._engine_before)
        self._bus.close()

    def _field(self) -> Focus | None:
        with suppress(KeyboardError):
            program, visit, flagged, incognito, has_field = self._bus.call(RELAY, "Look")
            return Focus(program, visit, flagged, incognito=incognito) if has_field else None
        return None

    def _need_field(self) -> None:
        if not self._field() and not (self._take_over() and wait_for(self._field, 0.5)):
            raise KeyboardError("No text field has the focus. Click where you want to write.")

    def _take_over(self) -> bool:
        """True if that was needed. GNOME puts its own engine back at each password field."""
        if not self._bus.has_relay():
            heard: SimpleQueue[object] = SimpleQueue()
            self._relay = Worker(relay.serve, heard.put, lambda deliver: deliver())
            if isinstance(first := heard.get(), Outcome):
                raise KeyboardError(first.error)
        elif self._bus.current_engine() == wire.ENGINE_NAME:
            return False
        self._bus.choose_ours()
        return True
