"""The work that waits for a gap between keys. A front end drives it with one timer."""

from collections.abc import Callable
from time import monotonic

from keyboard_app.session.hook import Hook

Job = Callable[[], None]


class Agenda:
    def __init__(self) -> None:
        self.clock: Callable[[], float] = monotonic
        self.wake = Hook[float]()  # `run` is wanted in this many seconds
        self._due: dict[Job, float] = {}
        self._closed = False

    def __contains__(self, job: Job) -> bool:
        return job in self._due

    def put(self, job: Job, delay: float = 0) -> None:
        """A job that is already waiting gets the new time."""
        if self._closed:
            return
        due = self.clock() + delay
        if all(due < other for other in self._due.values()):
            self.wake.emit(delay)
        self._due[job] = due

    def close(self) -> None:
        """No job runs after this, so the engine may be closed."""
        self._due, self._closed = {}, True

    def drop(self, job: Job) -> bool:
        return self._due.pop(job, None) is not None

    def wait(self) -> float | None:
        """Seconds until a job is due, or None if there is none."""
        return max(min(self._due.values()) - self.clock(), 0) if self._due else None

    def run(self) -> None:
        """One job at most, so that a waiting key gets its turn."""
        try:
            if self.wait() == 0:
                job = min(self._due, key=self._due.__getitem__)
                self.drop(job)
                job()
        finally:
            if (delay := self.wait()) is not None:
                self.wake.emit(delay)
