"""The on-screen keyboard's widget, which the dock and the floating window share."""

from functools import partial
from itertools import chain

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from keyboard_app.session.layouts import COLUMNS, LATCHES, PHRASE, ROWS, KeyCap
from keyboard_app.session.screen_keys import LOCKED, OFF, KeyTarget, ScreenKeys
from keyboard_app.ui.widgets.access import literal
from keyboard_app.ui.widgets.labels import draw_whole
from keyboard_app.ui.widgets.theme import blend, colours

_GAP = 4
_REPEAT_AFTER_MS, _REPEAT_EVERY_MS = 800, 120  # slower than a keyboard's: letting go takes time
_CENTRE = Qt.AlignmentFlag.AlignCenter


class KeyButton(QAbstractButton):
    def __init__(self, cap: KeyCap, parent: QWidget) -> None:
        super().__init__(parent)
        self.cap, self.glow, self.latch = KeyCap(""), 0.0, OFF
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setAutoRepeat(bool(cap.key) and cap.key not in ("Return", "Tab", "Esc"))
        self.setAutoRepeatInterval(_REPEAT_EVERY_MS)
        self.hold(cap, 0, OFF)

    def hold(self, cap: KeyCap, glow: float, latch: int) -> None:
        if cap != self.cap:
            self.setText(literal(cap.label))
            self.setAccessibleName(cap.name or cap.label)
        if latch != self.latch:
            self.setAccessibleDescription(("", "Held for one key", "Locked")[latch])
        if (cap, glow, latch) != (self.cap, self.glow, self.latch):
            self.cap, self.glow, self.latch = cap, glow, latch
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, label = colours(), self.cap.label
        plain = theme.page if self.cap.text.strip("\n") else blend(theme.chrome, theme.page, 0.4)
        lit = blend(theme.tint, theme.accent, 0.22) if theme.page.value() else theme.tint
        fill = blend(plain, lit, 1 if self.isDown() or self.latch else self.glow)
        marked = self.isDown() or self.latch or (self.underMouse() and self.isEnabled())
        ink = theme.text if self.isEnabled() else blend(plain, theme.text, 0.4)
        font, lines = QFont(self.font()), label.split()
        unit = min(self.height(), self.width() / self.cap.width)
        size = max(8, unit * (0.38 if len(label) == 1 else 0.23))
        font.setPointSizeF(min(size, 0.6 * self.height() / max(len(lines), 1)))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(theme.accent if self.latch == LOCKED else fill)
            painter.setPen(QPen(theme.accent if marked else theme.line, 1))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            painter.setFont(font)
            painter.setPen(theme.page if self.latch == LOCKED else ink)
            step = painter.fontMetrics().ascent() + 1
            for number, line in enumerate(lines):
                box = self.rect().adjusted(2, 0, -2, 0)
                box.translate(0, round(step * (number - (len(lines) - 1) / 2)))
                draw_whole(painter, box, _CENTRE, line)


class ScreenKeyboard(QWidget):
    def __init__(self, target: KeyTarget) -> None:
        super().__init__()
        self.keys = ScreenKeys(target)
        self._session = target.session
        self._rows = [[KeyButton(cap, self) for cap in row] for row in self.keys.rows()]
        self.buttons = list(chain(*self._rows))
        for button in self.buttons:
            button.clicked.connect(partial(self._click, button))
        self._session.view_changed.connect(self.refresh)
        self.setAccessibleName("On-screen keyboard")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(COLUMNS * 30, len(ROWS) * 26)  # fits 768 pixels at 200%

    def refresh(self) -> None:
        if not self.isVisible():
            return
        likely, session = self.keys.likely(), self._session
        for button, cap in zip(self.buttons, chain(*self.keys.rows()), strict=True):
            share = likely.get(cap.key, 0)
            glow = round(share**0.5, 1) if share > 0.05 else 0
            glow = bool(session.view.phrase) if cap is PHRASE else glow
            button.hold(cap, glow, self.keys.latch(cap) if cap in LATCHES else OFF)
            button.setAutoRepeatDelay(_REPEAT_AFTER_MS + session.preferences.tremor_ms)

    def sizeHint(self) -> QSize:
        return QSize(COLUMNS * 52, len(ROWS) * 46)

    def showEvent(self, event: object) -> None:
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        height = (self.height() - _GAP) / len(ROWS)
        unit = min((self.width() - 3 * _GAP) / COLUMNS, 1.6 * height)
        for number, row in enumerate(self._rows):
            x = (self.width() - COLUMNS * unit + _GAP) / 2
            for button in row:
                width = button.cap.width * unit
                button.setGeometry(QRectF(x, number * height, width - _GAP, height - _GAP).toRect())
                x += width

    def _click(self, button: KeyButton, _checked: bool = False) -> None:
        self.keys.click(button.cap)
        self._session.refresh()
