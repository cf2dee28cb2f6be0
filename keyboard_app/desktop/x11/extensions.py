"""The few requests of the XKB and SYNC extensions that python-xlib lacks."""

import struct
from typing import Any

from Xlib.protocol import rq

_CORE_KEYBOARD = 0x100
_MASTER_KEYBOARD_IDLE = b"DEVICEIDLETIME 3"  # the server always gives that keyboard the id 3


def _request(number: int, *fields: Any) -> Any:
    return rq.Struct(rq.Card8("opcode"), rq.Opcode(number), rq.RequestLength(), *fields)


def _query(number: int, asked: list[Any], answered: list[Any]) -> Any:
    header = [rq.ReplyCode(), rq.Pad(1), rq.Card16("sequence_number"), rq.ReplyLength()]
    layouts = {"_request": _request(number, *asked), "_reply": rq.Struct(*header, *answered)}
    return type("Query", (rq.ReplyRequest,), layouts)


def _bytes(*names: str) -> list[Any]:
    return [rq.Card8(name) for name in names]


_UseXkb = _query(0, [rq.Card16("major"), rq.Card16("minor")], [rq.Pad(24)])
_GetState = _query(
    4,
    [rq.Card16("device"), rq.Pad(2)],
    [*_bytes("mods", "held", "latched", "locked", "group", "locked_group"), rq.Pad(18)],
)
_LOCKS = _bytes("affect_locks", "locks", "affect_group", "group", "affect_latches")
_SetLocks = type(
    "SetLocks", (rq.Request,), {"_request": _request(5, rq.Card16("device"), *_LOCKS, rq.Pad(5))}
)
_UseSync = _query(0, [*_bytes("major", "minor"), rq.Pad(2)], [rq.Pad(24)])
_ListCounters = _query(1, [], [rq.Card32("count"), rq.Pad(20), rq.Binary("counters")])
_ReadCounter = _query(5, [rq.Card32("counter")], [rq.Int32("high"), rq.Card32("low"), rq.Pad(16)])


class Locks:
    """Caps Lock, sticky modifiers, and which of the user's layouts is in force."""

    def __init__(self, display: Any) -> None:
        opcode = display.query_extension("XKEYBOARD").major_opcode
        self._to = {"display": display.display, "opcode": opcode}
        _UseXkb(**self._to, major=1, minor=0)

    def read(self) -> Any:
        return _GetState(**self._to, device=_CORE_KEYBOARD)

    def set(self, locked: int, group: int) -> None:
        """Latched modifiers are dropped, as the next key would have dropped them."""
        _SetLocks(
            **self._to,
            device=_CORE_KEYBOARD,
            affect_locks=0xFF,
            locks=locked,
            affect_group=1,
            group=group,
            affect_latches=0xFF,
        )


class KeyboardIdleTime:
    """How long ago any key went up or down. It tells nothing of which key it was."""

    def __init__(self, display: Any) -> None:
        self._counter = None
        if extension := display.query_extension("SYNC"):
            self._to = {"display": display.display, "opcode": extension.major_opcode}
            _UseSync(**self._to, major=3, minor=1)
            listed, start = _ListCounters(**self._to), 0
            for _ in range(listed.count):
                counter, length = struct.unpack_from("=I8xH", listed.counters, start)
                if listed.counters[start + 14 : start + 14 + length] == _MASTER_KEYBOARD_IDLE:
                    self._counter = counter
                start += (14 + length + 3) & ~3

    def seconds(self) -> float:
        if self._counter is None:
            return float("inf")
        value = _ReadCounter(**self._to, counter=self._counter)
        return float((value.high << 32) + value.low) / 1000
