"""The calls that reach the relay, in order, with a way to look ahead among them."""

from collections import deque
from contextlib import suppress
from time import monotonic
from typing import Any

from jeepney import HeaderFields, MatchRule

_QUIET = 0.02  # seconds without another move, after which the erasing is taken to be over


class Calls:
    def __init__(self, connection: Any) -> None:
        self._connection = connection
        self._waiting: deque[Any] = deque()
        self._caret = (0, 0)
        connection.filter(MatchRule(type="method_call"), queue=self._waiting)

    def next(self) -> Any:
        while not self._waiting:
            self._connection.recv_messages()
        call = self._waiting.popleft()
        self._caret = _caret_in(call) or self._caret
        return call

    def wait_for_caret_to_go_back(self, seconds: float) -> None:
        """It is the only sign of a Backspace from a program that does not report its text."""
        deadline, (x, y), seen, erasing = monotonic() + seconds, self._caret, 0, False
        with suppress(TimeoutError):
            while True:
                for caret in filter(None, map(_caret_in, list(self._waiting)[seen:])):
                    erasing |= (caret[1], caret[0]) < (y, x)
                    x, y = caret
                seen, left = len(self._waiting), max(deadline - monotonic(), 0)
                self._connection.recv_messages(timeout=min(left, _QUIET) if erasing else left)


def _caret_in(call: Any) -> tuple[int, int] | None:
    is_caret = call.header.fields[HeaderFields.member] == "SetCursorLocation"
    return (call.body[0], call.body[1]) if is_caret else None
