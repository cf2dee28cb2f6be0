"""Asks the desktop's accessibility service, AT-SPI, whether the focused field is for a password.

It listens for changes of focus alone, and never reads a field's text.
"""

import os
from contextlib import suppress
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, HeaderFields, MatchRule, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

_LAUNCHER = DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Bus")
_REGISTRY = "org.a11y.atspi.Registry"
_PASSWORD_ROLE = 40
_PATIENCE = 3.0  # seconds


class PasswordWatch:
    """Where there is no such service, it finds no password field."""

    def __init__(self) -> None:
        self._bus: Any = None
        self._field = ("", "")  # that has the focus: its program on the bus, and its path
        self._question = 0  # the serial of our call for its role
        self._window = 0  # that holds the focused password field
        with suppress(OSError, KeyError, ValueError, RuntimeError, DBusErrorResponse):
            self._bus = open_dbus_connection(os.environ.get("AT_SPI_BUS_ADDRESS") or _address())
            rule = MatchRule(type="signal", interface="org.a11y.atspi.Event.Object")
            rule.add_arg_condition(0, "focused")
            self._bus.send(message_bus.AddMatch(rule))
            registry = DBusAddress("/org/a11y/atspi/registry", _REGISTRY, _REGISTRY)
            wanted = ("object:state-changed:focused",)
            self._bus.send(new_method_call(registry, "RegisterEvent", "s", wanted))

    def is_focused_in(self, window: int) -> bool:
        """It never waits for a program, so the answer can come one call late."""
        with suppress(OSError):  # a timeout is one
            while self._bus:
                self._hear(self._bus.receive(timeout=0), window)
        return bool(window) and window == self._window

    def close(self) -> None:
        if self._bus:
            self._bus.close()

    def _hear(self, message: Any, window: int) -> None:
        fields = message.header.fields
        if fields.get(HeaderFields.member) == "StateChanged":
            field = fields[HeaderFields.sender], fields[HeaderFields.path]
            if message.body[1]:
                self._field, self._question = field, next(self._bus.outgoing_serial)
                whom = DBusAddress(field[1], field[0], "org.a11y.atspi.Accessible")
                self._bus.send(new_method_call(whom, "GetRole"), self._question)
            elif field == self._field:
                self._window = self._question = 0
        elif fields.get(HeaderFields.reply_serial) == self._question:
            self._window = window if message.body == (_PASSWORD_ROLE,) else 0


def _address() -> str:
    with open_dbus_connection("SESSION") as session:
        question = new_method_call(_LAUNCHER, "GetAddress")
        return str(unwrap_msg(session.send_and_get_reply(question, timeout=_PATIENCE))[0])
