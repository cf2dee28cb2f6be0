"""Changes to the user's words that any part of the window can ask for."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from keyboard_app.engine import Engine
from keyboard_app.errors import KeyboardError
from keyboard_app.ui.profile.runner import Runner


class WordActions(QObject):
    changed = Signal()
    done = Signal(str)
    failed = Signal(str)

    def __init__(self, engine: Engine, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._words = engine.words
        self.runner = Runner(engine, self)
        self.runner.changed.connect(self.changed)
        self.runner.said.connect(self.done)
        self.runner.failed.connect(self.failed)

    def forget(self, word: str) -> None:
        self.runner.forget(word)

    def block(self, word: str) -> None:
        self._change(self._words.block, word, f"“{word}” will not be suggested")

    def add(self, word: str) -> None:
        self._change(self._words.add, word, f"Added “{word}” to your dictionary")

    def ignore(self, word: str) -> None:
        self._change(self._words.ignore, word, f"Ignoring “{word}” until the window closes")

    def _change(self, change: Callable[[str], object], word: str, outcome: str) -> None:
        try:
            change(word)
        except KeyboardError as error:
            self.failed.emit(str(error))
        else:
            self.changed.emit()
            self.done.emit(outcome)
