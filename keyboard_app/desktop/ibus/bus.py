"""A connection to IBus, for asking things of its daemon and of our relay."""

import os
import shutil
import subprocess
from contextlib import suppress
from typing import Any

from jeepney import DBusAddress, MessageType, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection

from keyboard_app.desktop.ibus import wire
from keyboard_app.desktop.waiting import wait_for
from keyboard_app.errors import KeyboardError

DAEMON = DBusAddress("/org/freedesktop/IBus", "org.freedesktop.IBus", "org.freedesktop.IBus")
RELAY = DBusAddress("/org/freedesktop/IBus/KeyboardApp", wire.BUS_NAME, wire.BUS_NAME)
_PATIENCE = 20.0  # seconds


def open_connection() -> Any:
    address = os.environ.get("IBUS_ADDRESS", "")
    if not address and not shutil.which("ibus"):
        raise KeyboardError("IBus is not installed. Install your system's package called ibus.")
    if not address:
        address = subprocess.run(["ibus", "address"], capture_output=True, text=True).stdout.strip()
    try:
        return open_dbus_connection(address, auth_timeout=_PATIENCE)
    except (OSError, ValueError, RuntimeError) as error:
        raise KeyboardError(
            "IBus is not running. Choose it as your desktop's input method, and log in again."
        ) from error


class Bus:
    def __init__(self) -> None:
        self._connection = open_connection()

    def close(self) -> None:
        self._connection.close()

    def call(
        self, whom: Any, method: str, signature: str = "", *body: Any, patience: float = _PATIENCE
    ) -> Any:
        try:
            message = new_method_call(whom, method, signature or None, body)
            reply = self._connection.send_and_get_reply(message, timeout=patience)
        except OSError as error:
            raise KeyboardError("IBus does not answer.") from error
        if reply.header.message_type is MessageType.error:
            raise KeyboardError(f"IBus refused: {''.join(reply.body[:1])}")
        return reply.body

    def has_relay(self) -> bool:
        return bool(self.call(message_bus, "NameHasOwner", "s", wire.BUS_NAME)[0])

    def current_engine(self) -> str:
        with suppress(KeyboardError):  # which is how the daemon says that there is none
            return wire.string_of(self.call(DAEMON, "GetGlobalEngine")[0])
        return ""

    def choose_ours(self) -> None:
        # Twice, since the daemon names the focused program only to an engine that it has met.
        for _ in range(2):
            self.call(DAEMON, "SetGlobalEngine", "s", wire.ENGINE_NAME)

    def go_back_to(self, name: str) -> None:
        """Once our relay has gone, which leaves no engine unless the user has chosen another."""
        with suppress(KeyboardError):
            gone = name not in ("", wire.ENGINE_NAME) and wait_for(lambda: not self.has_relay())
            if gone and self.current_engine() in ("", wire.ENGINE_NAME):
                self.call(DAEMON, "SetGlobalEngine", "s", name)

    def stop_relay(self) -> None:
        """Its predictor ends with it."""
        if self.has_relay():
            self.call(RELAY, "Quit")
            wait_for(lambda: not self.has_relay())
