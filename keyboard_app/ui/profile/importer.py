"""Imports and refreshes corpora in another process, one at a time."""

from collections import deque
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from keyboard_app.engine import Engine
from keyboard_app.ui.profile.command import Command, Outcome


class Importer(QObject):
    progressed = Signal(float, str)
    ended = Signal(Outcome)

    def __init__(self, engine: Engine, parent: QObject) -> None:
        super().__init__(parent)
        self._engine = engine
        self._commands: deque[Command] = deque()
        self.step = (0.0, "")

    @property
    def busy(self) -> bool:
        return bool(self._commands)

    def add(self, paths: list[Path]) -> None:
        self._queue(["import", "--", *map(str, paths)])

    def refresh(self, name: str) -> None:
        self._queue(["profile", "corpus", "refresh", "--", name])

    def cancel(self) -> None:
        """The import that is running, and those that wait for it."""
        while len(self._commands) > 1:
            self._commands.pop().deleteLater()
        if self._commands:
            self._commands[0].cancel()
            self._commands[0].wait()

    def _queue(self, arguments: list[str]) -> None:
        command = Command(self._engine.profile.folder, arguments, self)
        command.progressed.connect(self._advance)
        command.ended.connect(self._end)
        self._commands.append(command)
        if len(self._commands) == 1:
            self._start()

    def _start(self) -> None:
        self._advance(0, "Starting the import")
        self._commands[0].start()

    def _advance(self, fraction: float, activity: str) -> None:
        self.step = fraction, activity
        self.progressed.emit(fraction, activity)

    def _end(self, outcome: Outcome) -> None:
        self._commands.popleft()
        self._engine.sync()
        self.ended.emit(outcome)
        if self._commands:
            self._start()
