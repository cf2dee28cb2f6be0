"""Makes the changes that take seconds on a large profile, one by one, while typing goes on."""

from collections import deque
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QObject, Signal

from keyboard_app.engine import Engine
from keyboard_app.errors import KeyboardError
from keyboard_app.ui.profile.jobs import Call, change
from keyboard_app.ui.widgets.courier import Courier
from keyboard_app.worker import Outcome, Worker


@dataclass(frozen=True)
class _Job:
    calls: list[Call]
    doing: str
    done: str
    meanwhile: ExitStack = field(default_factory=ExitStack)


class Runner(QObject):
    about_to_change = Signal()
    changed = Signal()
    ended = Signal()  # a job has, well or badly
    said = Signal(str)
    failed = Signal(str)

    def __init__(self, engine: Engine, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._engine, self._courier = engine, Courier(self)
        self._jobs: deque[_Job] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def run(self, calls: list[Call], doing: str, done: str) -> None:
        self.about_to_change.emit()
        self._queue(_Job(calls, doing, done))

    def forget(self, *words: str) -> None:
        """They stop being offered at once."""
        self.about_to_change.emit()
        withheld = ExitStack()
        try:
            withheld.enter_context(self._engine.words.forgetting(*words))
        except KeyboardError as error:
            self.failed.emit(str(error))
            return
        calls, what = [("words.forget", *words)], naming(words)
        self._queue(_Job(calls, f"Forgetting {what}…", f"Forgot {what}", withheld))
        self.changed.emit()

    def finish(self) -> None:
        """For when the window closes: what was asked for is still done."""
        while self._jobs:
            self._worker.wait()

    def _queue(self, job: _Job) -> None:
        self._jobs.append(job)
        if len(self._jobs) == 1:
            self._start()

    def _start(self) -> None:
        self.said.emit(self._jobs[0].doing)
        job = partial(change, self._engine.profile.folder, self._jobs[0].calls)
        self._worker = Worker(job, self._end, self._courier.post)

    def _end(self, outcome: Outcome) -> None:
        job = self._jobs.popleft()
        if self._jobs:
            self._start()
        job.meanwhile.close()
        self._engine.sync()
        self.changed.emit()
        self.ended.emit()
        if outcome.error:
            self.failed.emit(outcome.error)
        elif not self.busy:
            self.said.emit(job.done)


def naming(words: Sequence[str]) -> str:
    return f"“{words[0]}”" if len(words) == 1 else f"{len(words):,} words"
