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
        self._field_seen = 0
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
        if self._bus.call(RELAY, "Press", "su", key, times) != (True,):
            raise KeyboardError(f"On Wayland, {key} cannot be sent to this program.")

    def look(self) -> Focus:
        focus, self._field_seen = self._field()
        return focus

    def return_focus(self) -> Focus | None:
        """No program may activate another here. The focus goes back when our window hides."""
        self._take_over()
        moved = wait_for(lambda: self._field()[1] not in (0, self._field_seen))
        return self.look() if moved else None

    def close(self) -> None:
        if self._relay:
            self._relay.cancel()
            self._relay.wait()
            self._bus.go_back_to(self._engine_before)
        self._bus.close()

    def _field(self) -> tuple[Focus, int]:
        with suppress(KeyboardError):
            program, visit, flagged, incognito, field = self._bus.call(RELAY, "Look")
            if field:
                return Focus(program, visit, flagged, incognito=incognito), field
        return Focus(), 0

    def _need_field(self) -> None:
        def has_one() -> int:
            return self._field()[1]

        if not has_one() and not (self._take_over() and wait_for(has_one, 0.5)):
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
