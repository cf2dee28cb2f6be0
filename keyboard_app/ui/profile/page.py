"""What the tabs of My words have in common."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from keyboard_app.ui.labels import button, label
from keyboard_app.ui.table import Table

if TYPE_CHECKING:
    from keyboard_app.ui.profile.my_words import MyWordsDialog


class Page(QWidget):
    def __init__(self, dialog: "MyWordsDialog", purpose: str) -> None:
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

    def change_each(self, change: Callable[[str], object], words: Iterable[str], done: str) -> None:
        with self.dialog.changing(done):
            for word in words:
                change(word)
