"""The row of suggestions."""

from math import ceil

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from keyboard_app.editing.offers import Offer, Source
from keyboard_app.editing.preferences import MOST_SUGGESTIONS
from keyboard_app.ui.access import literal
from keyboard_app.ui.theme import blend, colours

_GAP = 6
_EDGE = 8
_NARROWEST, _WIDEST = 8, 15  # a slot's width, in letters
_CENTRED = Qt.AlignmentFlag.AlignCenter


class Slot(QAbstractButton):
    """One suggestion above the key that takes it."""

    def __init__(self, strip: "Strip") -> None:
        super().__init__(strip)
        self.offer: Offer | None = None
        self.key = ""
        self._strip = strip
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setAccessibleName("No suggestion")

    def hold(self, offer: Offer | None, key: str) -> None:
        if key != self.key:
            self.setAccessibleDescription(key)
        elif offer == self.offer:
            return
        self.offer, self.key = offer, key
        self.setText(literal(offer.label) if offer else "")
        self.setAccessibleName(offer.label if offer else "No suggestion")
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click would take a word that nobody has read."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.offer:
            self._strip.menu_wanted.emit(self.offer, event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint_face(painter)
            if self.offer:
                self._paint_text(painter, self.offer.label)

    def _paint_face(self, painter: QPainter) -> None:
        theme = colours()
        fill, edge = theme.page, theme.line
        if self.offer is None:
            fill, edge = theme.chrome, blend(theme.chrome, theme.line, 0.5)
        elif self.underMouse() or self.hasFocus():
            fill, edge = theme.tint, theme.accent
        elif self.offer.source is Source.CORRECTION:
            edge = theme.error
        elif self is self._strip.slots[0]:
            fill, edge = theme.tint, blend(theme.tint, theme.accent, 0.45)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        width = 2 if self.hasFocus() or self.isDown() else 1
        painter.setPen(QPen(edge, width))
        painter.setBrush(fill)
        inset = width / 2
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 7, 7)

    def _paint_text(self, painter: QPainter, word: str) -> None:
        strip, theme = self._strip, colours()
        word_box = QRect(4, 3, self.width() - 8, strip.fontMetrics().height())
        key_box = QRect(2, word_box.bottom() - 1, self.width() - 4, strip.key_height)
        metrics = strip.fontMetrics()
        if (excess := metrics.horizontalAdvance(word) / max(word_box.width(), 1)) > 1:
            font = QFont(strip.font())
            font.setPointSizeF(font.pointSizeF() * max(0.97 / excess, 0.68))
            painter.setFont(font)
            word = QFontMetrics(font).elidedText(
                word, Qt.TextElideMode.ElideRight, word_box.width()
            )
        painter.setPen(theme.text)
        painter.drawText(word_box, _CENTRED, word)
        painter.setFont(strip.key_font)
        painter.setPen(theme.faint)
        painter.drawText(key_box, _CENTRED, self.key)


class Strip(QWidget):
    """Slots of equal width, so that a target never moves. Placed by hand: a layout costs a pass
    over the whole window at each change of text.
    """

    chosen = Signal(int)
    menu_wanted = Signal(Offer, object)  # and where, on the screen

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.key_font = QFont(self.font())
        self.key_height = 0
        self._count = 0
        self.slots = [Slot(self) for _ in range(MOST_SUGGESTIONS)]
        for number, slot in enumerate(self.slots):
            slot.clicked.connect(lambda _=False, number=number: self.chosen.emit(number))
        self.setAccessibleName("Suggestions")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.floats = False

    def set_count(self, count: int) -> None:
        self._count = count
        for number, slot in enumerate(self.slots):
            slot.setVisible(number < count)
        self._arrange()

    def show_offers(self, offers: list[Offer], keys: list[str]) -> None:
        for number, key in enumerate(keys):
            self.slots[number].hold(offers[number] if number < len(offers) else None, key)

    def sizeHint(self) -> QSize:
        letters = _NARROWEST + 2
        return QSize(self._count * (letters * self._letter() + _GAP) + 2 * _EDGE, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.chrome)
            painter.setPen(theme.line)
            if self.floats:
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            else:
                painter.drawLine(0, 0, self.width(), 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.key_font.setPointSizeF(max(8.5, 0.6 * self.font().pointSizeF()))
            self.key_height = QFontMetrics(self.key_font).height()
            self._arrange()

    def _letter(self) -> int:
        return self.fontMetrics().horizontalAdvance("x")

    def _arrange(self) -> None:
        if not self._count:
            return
        room = self.width() - 2 * _EDGE + _GAP
        rows = ceil(self._count / max(1, room // (_NARROWEST * self._letter() + _GAP)))
        columns = ceil(self._count / rows)
        step = min(room // columns, _WIDEST * self._letter() + _GAP)
        left = _EDGE + (room - columns * step) // 2
        height = self.fontMetrics().height() + self.key_height + 6
        for number, slot in enumerate(self.slots[: self._count]):
            row, column = divmod(number, columns)
            slot.setGeometry(
                left + column * step, _EDGE + row * (height + _GAP), step - _GAP, height
            )
        self.setFixedHeight(rows * (height + _GAP) - _GAP + 2 * _EDGE)
