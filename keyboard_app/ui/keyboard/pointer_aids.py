"""Clicking by resting on a button, and ignoring a tremor's second click."""

from collections.abc import Iterable
from time import monotonic

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from keyboard_app.session.session import Session
from keyboard_app.ui.widgets.theme import colours

_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class Countdown(QWidget):
    """A ring that closes over a button, and then clicks it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, visible=False)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._home = parent
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._animation.valueChanged.connect(lambda: self.update())
        self._animation.finished.connect(self._click)

    def start(self, button: QAbstractButton, milliseconds: int) -> None:
        self.stop()
        self.setParent(button)
        self.setGeometry(button.rect())
        self.show()
        self._animation.setDuration(milliseconds)
        self._animation.start()

    def stop(self) -> None:
        self._animation.stop()
        self.setParent(self._home)  # which hides it too

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(self.width(), self.height()) - 6
        ring = QRectF((self.width() - side) / 2, (self.height() - side) / 2, side, side)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colours().accent, 3, c=Qt.PenCapStyle.RoundCap))
            painter.drawArc(ring, 90 * 16, round(-360 * 16 * self._animation.currentValue()))

    def _click(self) -> None:
        button = self.parent()
        self.stop()
        if isinstance(button, QAbstractButton) and button.isVisible():
            button.click()


class PointerAids(QObject):
    """Resting clicks once. To click the same button again, the pointer leaves it and returns."""

    def __init__(
        self, owner: QWidget, session: Session, buttons: Iterable[QAbstractButton]
    ) -> None:
        super().__init__(owner)
        self.countdown = Countdown(owner)
        self._owner, self._session = owner, session
        self._released: tuple[QObject | None, float] = (None, 0)
        for button in buttons:
            button.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind, preferences = event.type(), self._session.preferences
        if kind == QEvent.Type.Enter and isinstance(watched, QAbstractButton):
            if preferences.dwell_ms and watched.isEnabled() and self._owner.isVisible():
                self.countdown.start(watched, preferences.dwell_ms)
        elif kind == QEvent.Type.Leave and self.countdown.parent() is watched:
            self.countdown.stop()
        elif kind == QEvent.Type.MouseButtonRelease:
            self._released = watched, monotonic()
        elif kind in _PRESSES:
            self.countdown.stop()
            button, when = self._released
            return button is watched and monotonic() - when < preferences.tremor_ms / 1000
        return False
