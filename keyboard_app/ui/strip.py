"""The row of suggestions."""

from dataclasses import dataclass
from math import ceil

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from keyboard_app.editing.offers import Offer, Source
from keyboard_app.editing.preferences import MOST_SUGGESTIONS
from keyboard_app.ui.access import literal
from keyboard_app.ui.theme import Colours, blend, colours

_GAP = 6
_EDGE = 8
_NARROWEST, _USUAL, _WIDEST = 8.5, 11, 15  # a slot's width, in letters


@dataclass(frozen=True)
class _Look:
    """All of a slot but its word. It changes rarely, so it is not drawn afresh at each key."""

    size: QSize
    scale: float
    fill: QColor
    edge: QColor
    edge_width: int
    key: str
    key_font: QFont
    theme: Colours

    def drawn(self) -> QPixmap:
        face = QPixmap(self.size * self.scale)
        face.setDevicePixelRatio(self.scale)
        face.fill(self.theme.chrome)
        inset = self.edge_width / 2
        box = QRectF(QPointF(), self.size).adjusted(inset, inset, -inset, -inset)
        with QPainter(face) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self.edge, self.edge_width))
            painter.setBrush(self.fill)
            painter.drawRoundedRect(box, 7, 7)
            painter.setFont(self.key_font)
            painter.setPen(self.theme.faint)
            below = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
            painter.drawText(
                QRect(0, 0, self.size.width(), self.size.height() - 4), below, self.key
            )
        return face


class Slot(QAbstractButton):
    """One suggestion above the key that takes it."""

    def __init__(self, strip: "Strip") -> None:
        super().__init__(strip)
        self.offer: Offer | None = None
        self.key = ""
        self._strip = strip
        self._face: tuple[_Look, QPixmap] | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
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
        theme, strip = colours(), self._strip
        fill, edge = self._fill_and_edge()
        look = _Look(
            self.size(),
            self.devicePixelRatioF(),
            fill,
            edge,
            2 if edge == theme.accent else 1,
            self.key if self.offer else "",
            strip.key_font,
            theme,
        )
        if self._face is None or look != self._face[0]:
            self._face = look, look.drawn()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._face[1])
            if self.offer:
                self._paint_word(painter, self.offer)

    def _fill_and_edge(self) -> tuple[QColor, QColor]:
        theme = colours()
        if self.offer is None:
            return theme.chrome, blend(theme.chrome, theme.line, 0.5)
        is_first = self is self._strip.slots[0]
        fill = theme.tint if is_first or self.isDown() else theme.page
        if self.underMouse() or self.hasFocus():
            return fill, theme.accent
        if self.offer.source is Source.CORRECTION:
            return fill, theme.error
        return fill, blend(theme.tint, theme.accent, 0.45) if is_first else theme.line

    def _paint_word(self, painter: QPainter, offer: Offer) -> None:
        word, metrics = offer.label, self.fontMetrics()
        box = QRect(4, 3, self.width() - 8, metrics.height())
        if (excess := metrics.horizontalAdvance(word) / max(box.width(), 1)) > 1:
            font = QFont(self.font())
            font.setPointSizeF(font.pointSizeF() * max(0.97 / excess, 0.6))
            painter.setFont(font)
            # Completions share their start, and differ in their endings.
            ends = offer.source is Source.PREDICTION
            cut = Qt.TextElideMode.ElideLeft if ends else Qt.TextElideMode.ElideRight
            word = QFontMetrics(font).elidedText(word, cut, box.width())
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, word)


class Strip(QWidget):
    """Slots of equal width, so that a target never moves. Placed by hand: a layout costs a pass
    over the whole window at each change of text.
    """

    chosen = Signal(int)
    menu_wanted = Signal(Offer, object)  # and where, on the screen

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.key_font = QFont(self.font())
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

    def set_up(self, count: int, font: QFont) -> None:
        self._count = count
        self.key_font = QFont(self.key_font)
        self.key_font.setPointSizeF(max(8.5, 0.6 * font.pointSizeF()))
        self.setFont(font)
        for number, slot in enumerate(self.slots):
            slot.setFont(font)  # under a style sheet it would not be inherited
            slot.setVisible(number < count)
        self._arrange()

    def show_offers(self, offers: list[Offer], keys: list[str]) -> None:
        for number, key in enumerate(keys):
            self.slots[number].hold(offers[number] if number < len(offers) else None, key)

    def sizeHint(self) -> QSize:
        return QSize(self._count * (_USUAL * self._letter() + _GAP) + 2 * _EDGE, self.height())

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
        height = self.fontMetrics().height() + QFontMetrics(self.key_font).height() + 6
        for number, slot in enumerate(self.slots[: self._count]):
            row, column = divmod(number, columns)
            slot.setGeometry(
                left + column * step, _EDGE + row * (height + _GAP), step - _GAP, height
            )
        self.setFixedHeight(rows * (height + _GAP) - _GAP + 2 * _EDGE)
