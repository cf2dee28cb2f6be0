"""How the engine knows our own window on Wayland, where programs have no names.

The window holds a name on IBus while it is active, and loses it if it crashes.
"""

from contextlib import suppress

from jeepney.bus_messages import message_bus

from keyboard_app.desktop.ibus import wire
from keyboard_app.desktop.ibus.bus import Bus
from keyboard_app.errors import KeyboardError

_NAME = f"{wire.BUS_NAME}.Window"


class Presence:
    def __init__(self) -> None:
        self._bus: Bus | None = None
        with suppress(KeyboardError):
            self._bus = Bus()

    def set_active(self, active: bool) -> None:
        if active:
            self._call("RequestName", "su", _NAME, 0)
        else:
            self._call("ReleaseName", "s", _NAME)

    def is_active(self) -> bool:
        return self._call("NameHasOwner", "s", _NAME) == (True,)

    def close(self) -> None:
        if self._bus:
            self._bus.close()

    def _call(self, method: str, signature: str, *body: object) -> object:
        with suppress(KeyboardError):
            return self._bus and self._bus.call(message_bus, method, signature, *body, patience=1)
        return None
