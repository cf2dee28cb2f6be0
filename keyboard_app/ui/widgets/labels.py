"""Labels, buttons and rows of them, named for screen readers. Text shows as it was written."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from keyboard_app.ui.widgets.access import named
from keyboard_app.ui.widgets.theme import colours


class LiveLabel(QWidget):
    """One line that changes with the caret. A QLabel would lay out the window at each change."""

    def __init__(self, bold: bool = False) -> None:
        super().__init__()
        self.setFont(_bold(bold))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def text(self) -> str:
        return self.accessibleName()

    def show_text(self, text: str) -> None:
        if text != self.text():
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        text = metrics.elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours().chrome)
            painter.drawText(0, metrics.ascent(), text)


def label(text: str = "") -> QLabel:
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
    result.setMinimumWidth(1)  # or one long word or path would widen the window
    return result


def caption(text: str = "") -> QLabel:
    result = label(text)
    result.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return result


def heading(text: str = "") -> QLabel:
    result = label(text)
    result.setFont(_bold())
    return result


def button(text: str, command: Callable[[], object]) -> QPushButton:
    result = named(QPushButton(text, autoDefault=False), text)
    result.clicked.connect(lambda: command())
    return result


def field(name: str) -> QLineEdit:
    result = named(QLineEdit(placeholderText=name, clearButtonEnabled=True, maxLength=200), name)
    for clear in result.findChildren(QWidget):
        named(clear, "Clear")
    return result


def choice(name: str, options: Mapping[str, Any]) -> QComboBox:
    box = named(QComboBox(minimumContentsLength=3), name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for text, value in options.items():
        box.addItem(text, value)
    return box


def row(*widgets: QWidget | None, wide: int | None = None) -> QHBoxLayout:
    """What space is left over goes to a None, or to the widget whose place is `wide`."""
    layout = QHBoxLayout()
    for at, widget in enumerate(widgets):
        if widget is None:
            layout.addStretch()
        else:
            layout.addWidget(widget, at == wide)
    return layout


def message_box(window: QWidget, headline: str, detail: str) -> QMessageBox:
    box = QMessageBox(window, icon=QMessageBox.Icon.Warning, textFormat=Qt.TextFormat.PlainText)
    box.setText(headline)
    box.setInformativeText(detail)
    return box


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    return area


def draw_whole(painter: QPainter, box: QRect, alignment: Qt.AlignmentFlag, word: str) -> None:
    """In smaller type if it must be: with letters left out, two words may read the same."""
    painter.save()
    while (excess := painter.fontMetrics().horizontalAdvance(word) / max(box.width(), 1)) > 1:
        font = QFont(painter.font())
        if (size := font.pointSizeF() * 0.97 / excess) < 2:
            break
        font.setPointSizeF(size)
        painter.setFont(font)
    painter.drawText(box, alignment, word)
    painter.restore()


def percent(share: float) -> str:
    """With two figures that count, however small."""
    if share >= 0.0995:
        return f"{share:.0%}"
    for places in 1, 2, 3:
        if share >= 10 ** -(places + 1):
            return f"{share:.{places}%}"
    return "<0.01%" if share else "0%"


def _bold(bold: bool = True) -> QFont:
    font = QFont()
    font.setBold(bold)
    return font
