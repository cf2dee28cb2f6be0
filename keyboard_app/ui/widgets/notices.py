"""A line above the page for what the user should know, but need not stop typing for."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from keyboard_app.errors import KeyboardError
from keyboard_app.ui.widgets.access import announce
from keyboard_app.ui.widgets.labels import button, label
from keyboard_app.ui.widgets.theme import colours


class Banner(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours().tint)
            painter.fillRect(0, 0, 4, self.height(), colours().accent)


class Notices(Banner):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._seen: set[str] = set()
        self.label = label()
        dismiss = button("Dismiss", self.hide)
        dismiss.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(16, 8, 12, 8)
        layout.addWidget(self.label, 1)
        layout.addWidget(dismiss)
        self.hide()

    def show_once(self, text: str | None) -> None:
        if text and text not in self._seen:
            self._seen.add(text)
            self.label.setText(text if self.isHidden() else f"{self.label.text()}\n{text}")
            self.show()
            announce(self, text)

    def withdraw(self, text: str) -> None:
        """Take back a notice that no longer holds. It may be shown again."""
        self._seen.discard(text)
        self.label.setText(
            "\n".join(line for line in self.label.text().split("\n") if line != text)
        )
        if not self.label.text():
            self.hide()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show an expected failure, such as a full disk, and carry on."""
        try:
            yield
        except KeyboardError as error:
            self.show_once(str(error))
