"""The row of suggestions."""

from dataclasses import dataclass
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QEnterEvent,
    QFocusEvent,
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

from keyboard_app.session.preferences import MOST_SUGGESTIONS, Preferences
from keyboard_app.session.view import Candidate, CandidateKind, View
from keyboard_app.ui.widgets.access import literal
from keyboard_app.ui.widgets.keys import shown
from keyboard_app.ui.widgets.labels import draw_whole
from keyboard_app.ui.widgets.theme import Colours, blend, colours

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
        self.candidate: Candidate | None = None
        self.key = ""
        self.highlighted = False
        self._strip = strip
        self._face: tuple[_Look, QPixmap] | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setAccessibleName("No suggestion")

    def hold(self, candidate: Candidate | None, key: str, highlighted: bool) -> None:
        if key != self.key:
            self.setAccessibleDescription(key)
        elif (candidate, highlighted) == (self.candidate, self.highlighted):
            return
        self.candidate, self.key, self.highlighted = candidate, key, highlighted
        self.setText(literal(candidate.label) if candidate else "")
        self.setAccessibleName(candidate.label if candidate else "No suggestion")
        self.update()

    def enterEvent(self, event: QEnterEvent) -> None:
        self._strip.pointed.emit(self.candidate.label if self.candidate else "")

    def leaveEvent(self, event: QEvent) -> None:
        self._strip.pointed.emit("")

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._strip.pointed.emit(self.candidate.label if self.candidate else "")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click would take a word that nobody has read."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.candidate:
            self._strip.menu_wanted.emit(self.candidate, event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, strip = colours(), self._strip
        fill, edge = self._fill_and_edge()
        look = _Look(
            self.size(),
            self.devicePixelRatioF(),
            fill,
            edge,
            2 if edge == theme.accent else 1,
            self.key if self.candidate else "",
            strip.key_font,
            theme,
        )
        if self._face is None or look != self._face[0]:
            self._face = look, look.drawn()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._face[1])
            if self.candidate:
                self._paint_word(painter, self.candidate)

    def _fill_and_edge(self) -> tuple[QColor, QColor]:
        theme = colours()
        if self.candidate is None:
            return theme.chrome, blend(theme.chrome, theme.line, 0.5)
        fill = theme.tint if self.highlighted or self.isDown() else theme.page
        if self.underMouse() or self.hasFocus():
            return fill, theme.accent
        if self.candidate.kind is CandidateKind.CORRECTION:
            return fill, theme.error
        return fill, blend(theme.tint, theme.accent, 0.45) if self.highlighted else theme.line

    def _paint_word(self, painter: QPainter, candidate: Candidate) -> None:
        word, metrics = candidate.label, self.fontMetrics()
        box = QRect(4, 3, self.width() - 8, metrics.height() if self.key else self.height() - 6)
        if candidate.kind is CandidateKind.ABBREVIATION:  # it may be a whole paragraph
            word = metrics.elidedText(word, Qt.TextElideMode.ElideRight, box.width() * 3 // 2)
        draw_whole(painter, box, Qt.AlignmentFlag.AlignCenter, word)


class Strip(QWidget):
    """Slots of equal width, so that a target never moves. Placed by hand: a layout costs a pass
    over the whole window at each change of text.
    """

    chosen = Signal(int)
    pointed = Signal(str)  # the word that the pointer or the focus has come to, if any
    menu_wanted = Signal(Candidate, object)  # and where, on the screen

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
        self.names_keys = True  # not above the on-screen keyboard, where words are clicked

    def set_up(self, count: int, font: QFont) -> None:
        self._count = count
        self.key_font = QFont(self.key_font)
        self.key_font.setPointSizeF(max(8.5, 0.6 * font.pointSizeF()))
        self.setFont(font)
        for number, slot in enumerate(self.slots):
            slot.setFont(font)  # under a style sheet it would not be inherited
            slot.setVisible(number < count)
        self._arrange()

    def show_view(self, view: View, preferences: Preferences) -> None:
        for number, key in enumerate(preferences.choice_keys[: self._count]):
            is_lit = number == view.highlighted and view.first_key_takes
            keys = filter(None, (preferences.first_key if is_lit else "", key))
            hint = " · ".join(map(shown, keys)) if self.names_keys else ""
            candidate = view.candidates[number] if number < len(view.candidates) else None
            self.slots[number].hold(candidate, hint, is_lit)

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
        rows = rows if self.names_keys else 1  # a second row would take its room from the keys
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
