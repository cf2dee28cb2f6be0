"""Makes the side panel and the on-screen keys grow with the text, while the page keeps room."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow

from keyboard_app.ui.panel.dock import SidePanel
from keyboard_app.ui.profile.settings import Settings

_WINDOW_FOR_PANEL = 42  # the window's least width, in heights of the panel's lines
_KEYBOARD_SHARE = 0.6  # of the window's height, at most
_KEYBOARD_FIRST_SHARE = 0.5


class DockZoom(QObject):
    """A size that the user has dragged a dock to is scaled, not replaced."""

    def __init__(self, window: QMainWindow, settings: Settings, panel: SidePanel) -> None:
        super().__init__(window)
        self._window, self._settings, self._panel = window, settings, panel
        self._keyboard: QDockWidget | None = None
        self._zoom, self._panel_zoom = settings.current.zoom, 1.0
        self._heights = (0, 0.0)  # the keyboard's as we left it, and as it would be at no zoom
        settings.changed.connect(self._follow)

    def add_keyboard(self, dock: QDockWidget, is_placed: bool) -> None:
        self._keyboard = dock
        if not is_placed:
            share = self._window.height() * _KEYBOARD_FIRST_SHARE
            self._size_keyboard(dock, min(dock.sizeHint().height(), share))

    def fit_panel(self) -> None:
        window = self._window
        room = window.width() / (_WINDOW_FOR_PANEL * window.fontMetrics().height())
        zoom = round(max(min(self._zoom, room), 1), 1)
        if zoom != self._panel_zoom:
            width = round(self._panel.width() * zoom / self._panel_zoom)
            self._panel_zoom, font = zoom, QFont()
            font.setPointSizeF(window.font().pointSizeF() * zoom)
            self._panel.set_font(font)
            if self._panel.isVisible():
                self._resize(self._panel, width, self._panel.height(), Qt.Orientation.Horizontal)

    def _follow(self) -> None:
        before, self._zoom = self._zoom, self._settings.current.zoom
        if self._zoom == before:
            return
        self.fit_panel()
        if dock := self._keyboard:
            left_at, usual = self._heights
            self._size_keyboard(dock, usual if dock.height() == left_at else dock.height() / before)

    def _size_keyboard(self, dock: QDockWidget, usual: float) -> None:
        room = dock.screen().availableSize() if dock.isFloating() else self._window.size()
        height = round(min(usual * self._zoom, max(room.height() * _KEYBOARD_SHARE, usual)))
        width = min(dock.width() * height // max(dock.height(), 1), room.width())
        self._resize(dock, width, height, Qt.Orientation.Vertical)
        self._heights = dock.height(), usual

    def _resize(self, dock: QDockWidget, width: int, height: int, way: Qt.Orientation) -> None:
        if dock.isFloating():
            dock.resize(width, height)
        else:
            self._window.resizeDocks([dock], [height if way == way.Vertical else width], way)
            QApplication.sendPostedEvents(self._window, QEvent.Type.LayoutRequest)
