"""A text field that speaks IBus's protocol itself, and so sees the popup and each key's answer."""

from collections import deque
from contextlib import suppress

from jeepney import DBusAddress, HeaderFields, MatchRule, new_method_call
from jeepney.io.blocking import open_dbus_connection

from keyboard_app.desktop.ibus import wire
from keyboard_app.desktop.ibus.bus import DAEMON
from keyboard_app.desktop.keys import Chord, keysym_of
from tests.desktop.screen import PATIENCE, eventually

_AUXILIARY_TEXT, _LOOKUP_TABLE, _FOCUS, _SURROUNDING_TEXT = 2, 4, 8, 32


class Field:
    def __init__(self, screen, name="gtk4-im:notes", purpose=0, hints=0, reports=True):
        self.text, self.reports = "", reports
        self._rows, self._note = [], ""
        self._connection = open_dbus_connection(screen.env["IBUS_ADDRESS"], auth_timeout=PATIENCE)
        self._signals = deque()
        self._connection.filter(MatchRule(type="signal"), queue=self._signals)
        (path,) = self._call(DAEMON, "CreateInputContext", "s", name)
        self._context = DBusAddress(path, DAEMON.bus_name, "org.freedesktop.IBus.InputContext")
        abilities = _AUXILIARY_TEXT | _LOOKUP_TABLE | _FOCUS | _SURROUNDING_TEXT
        self.call("SetCapabilities", "u", abilities)
        properties = self._context.with_interface("org.freedesktop.DBus.Properties")
        content = "ContentType", ("(uu)", (purpose, hints))
        self._call(properties, "Set", "ssv", self._context.interface, *content)
        self.call("FocusIn")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.call("FocusOut")
        self._connection.close()

    def call(self, method, signature=None, *body):
        return self._call(self._context, method, signature, *body)

    def report(self):
        if self.reports:
            end = len(self.text)
            self.call("SetSurroundingText", "vuu", wire.text(self.text), end, end)

    def type(self, text):
        for character in text:
            if not self.send(keysym_of(character)):
                self.text += character
            self.report()

    def press(self, name):
        """True if the engine used the key."""
        chord = Chord.parse(name)
        used = self.send(chord.keysym, sum(wire.MODIFIER_BITS[key] for key in chord.modifiers))
        self.report()
        return used

    def send(self, keysym, state=0):
        (used,) = self.call("ProcessKeyEvent", "uuu", keysym, 0, state)
        return used

    def rows(self):
        self.listen()
        return self._rows

    def note(self):
        self.listen()
        return self._note

    def expect_first(self, key, word):
        eventually(lambda: self.rows()[:1], [(key, word)])

    def listen(self):
        with suppress(TimeoutError):
            while True:
                self._connection.recv_messages(timeout=0)
        self._obey()

    def _call(self, whom, method, signature, *body):
        message = new_method_call(whom, method, signature, body)
        reply = self._connection.send_and_get_reply(message, timeout=PATIENCE)
        self._obey()
        return reply.body

    def _obey(self):
        while self._signals:
            signal = self._signals.popleft()
            match signal.header.fields[HeaderFields.member], *signal.body:
                case "CommitText", text:
                    self.text += wire.string_of(text)
                case "DeleteSurroundingText", offset, _:
                    self.text = self.text[:offset]
                case "ForwardKeyEvent", 0xFF08, _, 0:
                    self.text = self.text[:-1]
                case "UpdateAuxiliaryText", text, visible:
                    self._note = wire.string_of(text) if visible else ""
                case "UpdateLookupTable", (_, (*_, words, keys)), visible:
                    rows = zip(map(wire.string_of, keys), map(wire.string_of, words), strict=True)
                    self._rows = list(rows) if visible else []
