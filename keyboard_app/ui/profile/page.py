"""What the tabs of My words have in common."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from keyboard_app.engine import Engine
from keyboard_app.ui.profile.importer import Importer
from keyboard_app.ui.profile.runner import Runner, naming
from keyboard_app.ui.widgets.labels import button, label
from keyboard_app.ui.widgets.table import Table

MOST_AT_ONCE = 5  # words; each is a transaction, so more would hold up the window


class TabHost(Protocol):
    engine: Engine
    runner: Runner
    importer: Importer

    def changing(self, done: str) -> AbstractContextManager[None]: ...
    def complain(self, text: str) -> None: ...


class WordsTab(QWidget):
    def __init__(self, dialog: TabHost, purpose: str) -> None:
        super().__init__()
        self.dialog = dialog
        self.engine = dialog.engine
        self.column = QVBoxLayout(self)
        self.column.setSpacing(10)
        self.column.setContentsMargins(16, 16, 16, 16)
        self.column.addWidget(label(purpose))

    def reload(self) -> None:
        raise NotImplementedError

    def for_chosen(
        self, table: Table, text: str, command: Callable[[list[str]], object]
    ) -> QPushButton:
        """A button that acts on the selected rows, and is enabled while there are any."""
        result = button(text, lambda: command(table.chosen()))
        result.setEnabled(False)
        table.chosen_changed.connect(result.setEnabled)
        return result

    def change_each(self, action: str, words: list[str], done: str) -> None:
        """`action` names a method of `engine.words`."""
        if len(words) > MOST_AT_ONCE:
            calls = [(f"words.{action}", word) for word in words]
            self.dialog.runner.run(calls, f"Changing {naming(words)}…", done)
            return
        with self.dialog.changing(done):
            for word in words:
                getattr(self.engine.words, action)(word)
