"""The part of the engine that IBus talks to. Every key waits for it, so it does almost nothing.

It has a process of its own, which loads no model and touches no file.
"""

import gc
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from threading import Thread
from time import monotonic
from typing import Any

from jeepney import DBusAddress, HeaderFields, new_method_call, new_method_return, new_signal
from jeepney.bus_messages import DBusNameFlags, message_bus

from keyboard_app.desktop.ibus import messages, wire
from keyboard_app.desktop.ibus.bus import DAEMON, open_connection
from keyboard_app.desktop.ibus.calls import Calls
from keyboard_app.desktop.ibus.client import Client
from keyboard_app.desktop.ibus.keysyms import Keysyms, is_modifier
from keyboard_app.desktop.ibus.line import Line
from keyboard_app.desktop.keys import Chord
from keyboard_app.errors import KeyboardError
from keyboard_app.worker import Parent

READY = "ready"
_OWNER = 1  # the answer to RequestName
_ECHO_SECONDS = 0.4  # what a program does this soon after the floating keyboard's key is its doing
_BURST_SECONDS = 0.05  # keys this close together were not typed by hand
Reply = tuple[str, tuple[Any, ...]] | None


def serve(parent: Parent, register: bool = True, patience: float = 0) -> None:
    """Until IBus goes, or the relay is told to quit."""
    if hasattr(os, "setsid"):
        os.setsid()  # or Ctrl+Z in our terminal would freeze every program's keys
    connection = open_connection()
    calls = Calls(connection)
    relay = Relay(connection, calls, Line(parent.send, patience))
    request = message_bus.RequestName(wire.BUS_NAME, DBusNameFlags.do_not_queue)
    if connection.send_and_get_reply(request).body != (_OWNER,):
        raise KeyboardError("The IBus engine is already running.")
    if register:
        registration = new_method_call(DAEMON, "RegisterComponent", "v", (wire.component(),))
        connection.send_and_get_reply(registration)
    parent.send(READY)
    Thread(target=relay.listen, args=(parent.inbox.get,), daemon=True).start()
    gc.freeze()
    with suppress(ConnectionError):
        while relay.running:
            relay.receive(calls.next())


class Relay:
    def __init__(self, connection: Any, calls: Calls, line: Line) -> None:
        self.running = True
        self._connection, self._line = connection, line
        self._keysyms = Keysyms()
        self._new_client = partial(Client, self._emit, calls)
        self._client = self._new_client()
        self._engines = 0
        self._path = ""  # of the engine object that is in use
        self._visit = 0
        self._entries = 0  # how often a field has got the focus
        self._guest_until = 0.0  # keys come from the floating keyboard or Send, through XTEST
        self._echo_until = 0.0  # the program's reports tell of their typing, not of a click
        self._popup = messages.Popup()
        self._afterwards: list[messages.Event] = []
        line.on_recovery = self._announce
        self._methods: dict[str, Callable[..., Reply]] = {
            "CreateEngine": self._create_engine,
            "Destroy": self._leave,
            "Get": lambda *_: ("v", (("b", True),)),  # FocusId and ActiveSurroundingText
            "GetAll": lambda _: ("a{sv}", ({},)),
            "Set": self._set_property,
            "FocusIn": lambda: self._enter("", ""),
            "FocusInId": self._enter,
            "FocusOut": self._leave,
            "FocusOutId": self._leave,
            "Enable": lambda: self._emit("RequireSurroundingText"),
            "Reset": self._reset,
            "SetSurroundingText": self._report,
            "ProcessKeyEvent": lambda *key: ("b", (self._take_key(*key),)),
            "CandidateClicked": self._click,
            "PropertyActivate": lambda name, _: self._afterwards.append(messages.Switched(name)),
            # Our own, for the floating keyboard, Send and Preferences.
            "Look": self._look,
            "StandAside": self._stand_aside,
            "Type": self._type,
            "Press": self._press,
            "Quit": lambda: setattr(self, "running", False),
        }

    def receive(self, message: Any) -> None:
        fields = message.header.fields
        member, path = fields[HeaderFields.member], fields[HeaderFields.path]
        with self._line.lock:
            # An engine object that has been replaced still gets its farewells.
            stale = path.startswith("/org/freedesktop/IBus/Engine/") and path != self._path
            known = member in self._methods and not (stale and member != "ProcessKeyEvent")
            reply = self._methods[member](*message.body) if known else None
            self._connection.send(new_method_return(message, *reply or ()))
            while self._afterwards:
                self._line.tell(self._afterwards.pop(0))

    def listen(self, next_message: Callable[[], Any]) -> None:
        while True:
            message = next_message()
            with self._line.lock:
                if isinstance(message, messages.Popup):
                    self._show(message if self._is_heard() else messages.Popup())
                elif isinstance(message, messages.Switches):
                    items = [wire.switch(*item) for item in message.switches]
                    self._emit("RegisterProperties", "v", wire.menu(items))
                else:
                    self._line.hear(message)

    def _take_key(self, keysym: int, place: int, state: int) -> bool:
        if state & wire.KEY_RELEASED or is_modifier(keysym):
            return False
        if (now := monotonic()) < self._guest_until:
            self._guest_until = max(self._guest_until, now + _BURST_SECONDS)
            self._afterwards.append(messages.Missed())
            return False
        self._visit += 1
        key, composed = self._keysyms.key(keysym, place, state), self._keysyms.compose(keysym)
        if composed is not None:
            key = messages.KeyEvent((), composed)
        used = False
        if composed != "" and self._is_heard():
            if self._line.wants(key):
                response = self._line.ask(replace(key, held_back=True))
                used = self._client.carry_out(response, key.text)
            else:
                self._afterwards.append(key)
        if composed and not used:
            self._client.commit(composed)
        return used or composed is not None

    def _is_heard(self) -> bool:
        """What is typed in a flagged field does not even leave this process."""
        return self._client.name is not None and not self._client.focus(0).flagged

    def _create_engine(self, _name: str) -> Reply:
        self._engines += 1
        self._path = f"/org/freedesktop/IBus/Engine/{self._engines}"
        self._client = self._new_client()
        return "o", (self._path,)

    def _enter(self, _context: str, name: str) -> None:
        self._client.name = None if name == "fake" else name  # IBus's stand-in for no field
        self._entries += 1
        self._emit("RequireSurroundingText")
        self._announce()

    def _leave(self, *_: str) -> None:
        self._client.name = None
        self._announce()

    def _set_property(self, _interface: str, name: str, value: Any) -> None:
        if name == "ContentType":
            self._client.purpose, self._client.hints = value[1]
            self._announce()

    def _announce(self) -> None:
        self._visit += 1
        self._keysyms.reset()
        self._show(messages.Popup())
        self._line.tell(messages.Entered(self._client.focus(self._visit)))

    def _reset(self) -> None:
        self._visit += monotonic() > self._echo_until
        self._afterwards.append(messages.Reset())

    def _report(self, text: wire.Variant, caret: int, anchor: int) -> None:
        self._visit += monotonic() > self._echo_until
        report = self._client.report(text, caret, anchor)
        if self._is_heard():
            self._afterwards.append(report)

    def _click(self, number: int, *_: int) -> None:
        self._client.carry_out(self._line.ask(messages.Clicked(number)))

    def _look(self) -> Reply:
        """The last number names the field that has the focus. It is 0 if none has."""
        focus = self._client.focus(self._visit)
        field = 0 if self._client.name is None else self._entries
        return "sxsbx", (focus.program, focus.visit, focus.flagged, focus.incognito, field)

    def _stand_aside(self) -> None:
        self._expect_guest()
        self._guest_until = self._echo_until

    def _expect_guest(self) -> None:
        self._echo_until = monotonic() + _ECHO_SECONDS
        self._show(messages.Popup())
        self._afterwards.append(messages.Missed())

    def _type(self, text: str) -> None:
        self._expect_guest()
        self._client.commit(text)

    def _press(self, key: str, times: int) -> Reply:
        chord = Chord.parse(key)
        self._expect_guest()
        if not chord.modifiers or self._client.takes_chords:
            self._client.press(chord, times)
        elif key == "Shift+Return":
            self._client.commit("\n" * times)
        else:
            return "b", (False,)
        return "b", (True,)

    def _show(self, popup: messages.Popup) -> None:
        last, self._popup = self._popup, popup
        if popup.note != last.note:
            self._emit("UpdateAuxiliaryText", "vb", wire.text(popup.note), bool(popup.note))
        if (popup.rows, popup.highlighted) != (last.rows, last.highlighted):
            table = wire.lookup_table(popup.rows, popup.highlighted)
            self._emit("UpdateLookupTable", "vb", table, bool(popup.rows))

    def _emit(self, signal: str, signature: str | None = None, *body: Any) -> None:
        if self._path:
            source = DBusAddress(self._path, interface=wire.ENGINE_INTERFACE)
            self._connection.send(new_signal(source, signal, signature, body))
