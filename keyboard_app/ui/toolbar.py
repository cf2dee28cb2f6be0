"""The few commands that a newcomer needs, as buttons with a picture and a label."""

from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QAction, QIcon, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QToolBar

from keyboard_app.ui.menus import Menus
from keyboard_app.ui.widgets.keys import shown
from keyboard_app.ui.widgets.theme import colours

_GRID, _SIDE = 20, 4
# Strokes on that grid, each a run of x,y.
_PICTURES = {
    "Read aloud": "2,8 5,8 10,4 10,16 5,12 2,12 2,8; 13,7.5 14,10 13,12.5; 16,5 18,10 16,15",
    "Stop": "5,5 15,5 15,15 5,15 5,5",
    "Next error": "5,12 10,2 15,12; 7,9 13,9; 2,18 5,15 8,18 11,15 14,18 17,15",
    "Copy all": "7,7 17,7 17,18 7,18 7,7; 3,13 3,3 13,3",
    "Send": "2,9 18,3 13,18 9,12 2,9; 9,12 18,3",
    "Keyboard": "1,5 19,5 19,16 1,16 1,5; 6,13 14,13; 5,9 5.2,9; 10,9 10.2,9; 15,9 14.8,9",
}


class Toolbar(QToolBar):
    def __init__(self, menus: Menus) -> None:
        super().__init__("&Toolbar", movable=False)
        self.setObjectName("toolbar")
        self.setAccessibleName("Toolbar")
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setIconSize(QSize(_GRID + 2 * _SIDE, _GRID) * (self.fontMetrics().height() / 18))
        self._read = self._add("Read aloud", menus.read)
        self._add("Next error", menus.next_error)
        self._add("Copy all", menus.copy_all)
        self._add("Send", menus.send)
        self._add("Keyboard", menus.keyboard)
        menus.read.toggled.connect(self._follow_reading)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            for button in self.actions():
                button.setIcon(self._icon(button.text()))

    def _add(self, label: str, command: QAction) -> QAction:
        """A stand-in, since the menu's own entry has a longer name and no picture."""
        button = self.addAction(self._icon(label), label)
        button.setToolTip(f"{command.iconText()} ({shown(command.shortcut().toString())})")
        button.setCheckable(command.isCheckable())
        button.triggered.connect(command.trigger)
        button.triggered.connect(lambda: button.setChecked(command.isChecked()))
        command.toggled.connect(button.setChecked)
        widget = self.widgetForAction(button)
        widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the menus have each with its key
        return button

    def _follow_reading(self, on: bool) -> None:
        widget = self.widgetForAction(self._read)
        widget.setFixedWidth(widget.width())  # so that the other buttons stay where they are
        self._read.setText("Stop" if on else "Read aloud")
        self._read.setIcon(self._icon(self._read.text()))

    def _icon(self, label: str) -> QIcon:
        picture = QPixmap(self.iconSize() * self.devicePixelRatioF())
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setWindow(-_SIDE, 0, _GRID + 2 * _SIDE, _GRID)
            pen = QPen(colours().accent, 1.7, c=Qt.PenCapStyle.RoundCap)
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.setPen(pen)
            for stroke in _PICTURES[label].split(";"):
                points = (point.split(",") for point in stroke.split())
                painter.drawPolyline([QPointF(float(x), float(y)) for x, y in points])
        return QIcon(picture)
