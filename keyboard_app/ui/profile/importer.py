"""Imports and refreshes corpora in another process, one at a time."""

from collections import deque
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from keyboard_app.engine import Engine
from keyboard_app.ui.profile.jobs import read_corpus
from keyboard_app.ui.widgets.courier import Courier
from keyboard_app.worker import Job, Outcome, Worker


class Importer(QObject):
    progressed = Signal(float, str)
    ended = Signal(Outcome)

    def __init__(self, engine: Engine, parent: QObject) -> None:
        super().__init__(parent)
        self._engine, self._courier = engine, Courier(self)
        self._waiting: deque[Job] = deque()
        self._worker: Worker | None = None
        self.step = (0.0, "")

    @property
    def busy(self) -> bool:
        return self._worker is not None

    def add(self, paths: list[Path]) -> None:
        self._queue("add", paths)

    def refresh(self, name: str) -> None:
        self._queue("refresh", name)

    def cancel(self) -> None:
        """The import that is running, and those that wait for it."""
        self._waiting.clear()
        if self._worker:
            self._worker.cancel()
            self._worker.wait()

    def _queue(self, method: str, source: object) -> None:
        self._waiting.append(partial(read_corpus, self._engine.profile.folder, method, source))
        self._start()

    def _start(self) -> None:
        if self._waiting and not self._worker:
            self._worker = Worker(self._waiting.popleft(), self._hear, self._courier.post)
            self._hear((0, "Starting the import"))

    def _hear(self, message: tuple[float, str] | Outcome) -> None:
        if isinstance(message, Outcome):
            self._worker = None
            self._engine.sync()
            self.ended.emit(message)
            self._start()
        else:
            self.step = message
            self.progressed.emit(*message)
