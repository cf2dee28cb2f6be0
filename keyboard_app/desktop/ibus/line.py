"""The relay's line to the predictor, which never waits long and never fills up."""

import pickle
from collections import deque
from collections.abc import Callable
from threading import Condition
from time import monotonic

from keyboard_app.desktop.ibus.messages import Bindings, Event, KeyEvent, Missed, Response

_MOST_UNANSWERED = 48_000  # bytes: less than the pipe holds, so that sending cannot block


class Line:
    """Call it with `lock` held."""

    def __init__(self, send: Callable[[Event], None], patience: float) -> None:
        self.lock = Condition()
        self.on_recovery: Callable[[], None] = lambda: None
        self._send, self._patience = send, patience
        self._bound: frozenset[str] | None = None
        self._unanswered: deque[tuple[float, int]] = deque()  # when each was sent, and its size
        self._answer = Response()
        self._hold = ""
        self._missed = True

    def wants(self, key: KeyEvent) -> bool:
        """Whether the predictor might use this key, or edit the text in front of it."""
        if self._bound is None:
            return False
        held = self._hold == "all" or (self._hold == "marks" and not key.text.isalnum())
        return held or not self._bound.isdisjoint(key.names)

    def tell(self, event: Event) -> bool:
        if self._bound is None or self._is_stalled() or self._missed:
            self._missed = True
            return False
        if isinstance(event, KeyEvent | Missed):
            self._hold = ""
        self._unanswered.append((monotonic(), len(pickle.dumps(event))))
        self._send(event)
        return True

    def ask(self, event: Event) -> Response:
        """A predictor that is late is not waited for again until it has caught up."""
        if self.tell(event):
            left = self._unanswered[0][0] + self._patience - monotonic()
            if self.lock.wait_for(lambda: not self._unanswered, left):
                return self._answer
            self._missed = True
        return Response()

    def hear(self, message: Response | Bindings) -> None:
        if isinstance(message, Bindings):
            self._bound = message.names
        else:
            self._unanswered.popleft()
            self._answer = message
        if not self._unanswered:
            self._hold = self._answer.hold
            self.lock.notify()
            if self._missed:
                self._missed = False
                self.tell(Missed())
                self.on_recovery()

    def _is_stalled(self) -> bool:
        return sum(size for _, size in self._unanswered) > _MOST_UNANSWERED
