"""The sheet that text is written on: its margins, reading from it, and painting over it."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QEvent, QLineF, QMimeData, QRect, Qt, Signal
from PySide6.QtGui import (
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QResizeEvent,
    QTextCursor,
    QTextOption,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from keyboard_app.session.offsets import Excerpt, is_second_half, units
from keyboard_app.session.passages import has_unbroken_run

Layer = Callable[[QPainter, QRect], None]

_COLUMN = 72  # characters in a line, however wide the window
_LEAST_MARGIN = 24
_TOP_MARGIN = 22
_LOW = 200  # a page no higher, as above the keys on a small screen, spares no margin


class Page(QPlainTextEdit):
    reflowed = Signal()  # the size or the font changed
    zoom_wanted = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.underlays: list[Layer] = []
        self.overlays: list[Layer] = []
        self.setAccessibleName("Text")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setCursorWidth(2)

    def length(self) -> int:
        return self.document().characterCount() - 1

    def text(self) -> str:
        # toPlainText() would turn no-break spaces into spaces.
        return self.read(0, self.length())

    def read(self, start: int, end: int) -> str:
        """The text between two positions, which may lie outside the document."""
        return self.cursor_over(start, end).selectedText().replace("\u2029", "\n")

    def excerpt(self, start: int, end: int) -> Excerpt:
        return Excerpt(self.read(start, end), self._whole(start))

    def paragraphs(self, start: int, end: int) -> Iterator[Excerpt]:
        block = self.document().findBlock(start)
        while block.isValid() and block.position() <= end:
            yield Excerpt(block.text(), block.position())
            block = block.next()

    def selection(self) -> tuple[int, int]:
        cursor = self.textCursor()
        return cursor.selectionStart(), cursor.selectionEnd()

    def in_view(self) -> tuple[int, int]:
        return self.range_in(self.viewport().rect())

    def cursor_over(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._whole(start))
        cursor.setPosition(self._whole(end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def select(self, start: int, end: int) -> None:
        self.setTextCursor(self.cursor_over(start, end))

    def range_in(self, area: QRect) -> tuple[int, int]:
        """From the start of the first line in a part of the viewport to the end of the last."""
        first = self.cursorForPosition(area.topLeft())
        last = self.cursorForPosition(area.bottomLeft())
        first.movePosition(QTextCursor.MoveOperation.StartOfLine)
        last.movePosition(QTextCursor.MoveOperation.EndOfLine)
        return first.position(), last.position()

    def caret_is_in_view(self) -> bool:
        return self.viewport().rect().intersects(self.cursorRect())

    def baselines(self, start: int, end: int) -> Iterator[QLineF]:
        """Under the glyphs between two positions, which holds for either direction of writing."""
        block = self.document().findBlock(start)
        while block.isValid() and block.position() < end:
            origin = self.blockBoundingGeometry(block).topLeft() + self.contentOffset()
            layout, low = block.layout(), max(start - block.position(), 0)
            length = min(end - block.position(), block.length() - 1) - low
            if 0 <= layout.preeditAreaPosition() <= low:
                low += units(layout.preeditAreaText())
            first, last = (layout.lineForTextPosition(at) for at in (low, low + length))
            if length > 0 and first.isValid() and last.isValid():
                for line in map(layout.lineAt, range(first.lineNumber(), last.lineNumber() + 1)):
                    y = origin.y() + line.y() + line.ascent()
                    for run in line.glyphRuns(low, length):
                        box = run.boundingRect()
                        yield QLineF(origin.x() + box.left(), y, origin.x() + box.right(), y)
            block = block.next()

    def bring_into_view(self, position: int) -> None:
        """Without moving the caret. Its line goes near the top, so that the page seldom moves."""
        cursor = self.cursor_over(position, position)
        box, room = self.cursorRect(cursor), self.viewport().rect()
        if not (box.isValid() and room.top() <= box.top() and box.bottom() <= room.bottom()):
            block = cursor.block()
            self.document().documentLayout().blockBoundingRect(block)  # which lays it out
            line = block.layout().lineForTextPosition(position - block.position()).lineNumber()
            above = room.height() > 4 * self.fontMetrics().lineSpacing()
            self.verticalScrollBar().setValue(block.firstLineNumber() + line - above)

    def make_room_for(self, text: str) -> None:
        """Qt's search for a space to wrap at is quadratic: minutes, in a word of a megabyte."""
        if has_unbroken_run(text):
            self.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)

    def createMimeDataFromSelection(self) -> QMimeData:
        data = QMimeData()
        data.setText(self.read(*self.selection()))
        return data

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.underlays:
            self._paint_layers(self.underlays, event.rect())
        super().paintEvent(event)
        self._paint_layers(self.overlays, event.rect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_margins()
        super().resizeEvent(event)
        self.reflowed.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() != Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
        elif turn := event.angleDelta().y():
            self.zoom_wanted.emit(1 if turn > 0 else -1)

    def event(self, event: QEvent) -> bool:
        # The margins are outside the viewport, where Qt would ignore the mouse.
        if isinstance(event, QWheelEvent):
            self.wheelEvent(event)
            return True
        if isinstance(event, QMouseEvent) and _is_click(event):
            point = self.viewport().mapFromParent(event.position().toPoint())
            self.setTextCursor(self.cursorForPosition(point))
            return True
        # The viewport and the layout are still as they were before either event.
        reflows = event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange)
        keeps_caret = reflows and self.caret_is_in_view()
        handled = super().event(event)
        if keeps_caret:
            self._scroll_to_caret()
        return handled

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.setTabStopDistance(self.fontMetrics().horizontalAdvance("0000"))
            self._fit_margins()
            self.reflowed.emit()

    def _paint_layers(self, layers: list[Layer], region: QRect) -> None:
        with QPainter(self.viewport()) as painter:
            for paint in layers:
                paint(painter, region)

    def _scroll_to_caret(self) -> None:
        # Qt scrolls no further than the bar's range, which it renews only when the number of lines
        # changes. Scrolling lays out more lines, and so may change that again.
        layout = self.document().documentLayout()
        for _ in range(2):
            layout.documentSizeChanged.emit(layout.documentSize())
            self.ensureCursorVisible()

    def _fit_margins(self) -> None:
        column = _COLUMN * self.fontMetrics().horizontalAdvance("x")
        side = max(_LEAST_MARGIN, (self.width() - column) // 2)
        # The scroll bar takes its room from the margin, so its coming does not rewrap the text.
        bar = self.verticalScrollBar()
        right = side - (bar.sizeHint().width() if bar.isVisible() else 0)
        margins = self.viewportMargins()
        top = _TOP_MARGIN if self.height() > _LOW else 2
        if (margins.left(), margins.top(), margins.right()) != (side, top, right):
            self.setViewportMargins(side, top, right, 4)

    def _whole(self, position: int) -> int:
        """The nearest position that is in the document and not inside a character."""
        position = min(max(position, 0), self.length())
        return position - is_second_half(self.document().characterAt(position))


def _is_click(event: QMouseEvent) -> bool:
    pressed = event.type() == QEvent.Type.MouseButtonPress
    return pressed and event.button() == Qt.MouseButton.LeftButton
