"""The calls that reach the relay, in order, with a way to look ahead among them."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from time import monotonic
from typing import Any

from jeepney import HeaderFields, MatchRule

_QUIET = 0.02  # seconds without a call, after which a program is taken to have caught up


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

    def wait_for_report(self, wanted: Callable[..., bool], seconds: float) -> bool:
        """`wanted` is given the arguments of the newest one."""

        def has_come() -> bool:
            reports = [call for call in self._waiting if _name_of(call) == "SetSurroundingText"]
            return bool(reports) and wanted(*reports[-1].body)

        self._wait(has_come, seconds)
        return has_come()

    def wait_for_caret_to_go_back(self, seconds: float) -> None:
        """It is the only sign of a Backspace from a program that does not report its text."""

        def has_gone_back() -> bool:
            places = [self._caret, *filter(None, map(_caret_in, self._waiting))]
            return any(later < earlier for earlier, later in pairwise(places))

        self._wait(has_gone_back, seconds)

    def forget_reports(self) -> None:
        """They are about to be out of date."""
        kept = [call for call in self._waiting if _name_of(call) != "SetSurroundingText"]
        self._waiting.clear()
        self._waiting.extend(kept)

    def _wait(self, has_come: Callable[[], bool], seconds: float) -> None:
        """Until the sign has come and the program has fallen quiet, or the time is up."""
        deadline = monotonic() + seconds
        with suppress(TimeoutError):
            while (left := deadline - monotonic()) > 0:
                self._connection.recv_messages(timeout=min(left, _QUIET) if has_come() else left)


def _name_of(call: Any) -> str:
    return str(call.header.fields[HeaderFields.member])


def _caret_in(call: Any) -> tuple[int, int] | None:
    """Its line, and its place in the line."""
    return (call.body[1], call.body[0]) if _name_of(call) == "SetCursorLocation" else None
