"""The main window: the editor pane, with files, docks and the status bar around it."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QWidget

from keyboard_app.engine import Engine
from keyboard_app.ui.editor.pane import EditorPane
from keyboard_app.ui.files.controller import FileController
from keyboard_app.ui.menus import Menus
from keyboard_app.ui.panel.dock import SidePanel
from keyboard_app.ui.profile.tools import ProfileTools
from keyboard_app.ui.status import Status
from keyboard_app.ui.toolbar import Toolbar
from keyboard_app.ui.widgets.sizes import move_onto_screen, resize_within_screen
from keyboard_app.ui.zoom import DockZoom

if TYPE_CHECKING:
    from keyboard_app.ui.compact import CompactForm
    from keyboard_app.ui.keyboard.dock import KeyboardDock

_FIRST_SIZE = QSize(1080, 720)
_ROOM_FOR_PANEL = 720  # in a narrower window it waits to be asked for


class MainWindow(QMainWindow):
    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self.engine = engine
        self.pane = EditorPane(engine)
        self.editor = self.pane.editor
        self.files = FileController(self.editor, self, engine.profile)
        self.status = Status(self.pane)
        self.status.add_label(self.files.status)
        self.setCentralWidget(self.pane)
        self.setStatusBar(self.status)
        self.panel = SidePanel(self.pane)
        self.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.panel)
        self.profile_tools = ProfileTools(self.pane, self.pane.session, self.pane.word_actions)
        self.menus = Menus(self, self.pane, self.files, self.profile_tools, self.panel, self.status)
        self.toolbar = Toolbar(self.menus)
        self.addToolBar(self.toolbar)
        self.menus.view.insertAction(self.panel.toggleViewAction(), self.toolbar.toggleViewAction())
        self.zoom = DockZoom(self, self.pane.settings, self.panel)
        self._connect()
        self._restore_layout()
        self.pane.notices.show_once(engine.profile.notice)
        self.editor.setFocus()

    @cached_property
    def keyboard(self) -> "KeyboardDock":
        from keyboard_app.ui.keyboard.dock import KeyboardDock

        dock = KeyboardDock(self.editor, self.pane.strip)
        dock.toggleViewAction().toggled.connect(self.menus.keyboard.setChecked)
        dock.toggleViewAction().toggled.connect(
            lambda shown: self.pane.lend_strip(dock.column if shown else None)
        )
        self.pane.lend_strip(dock.column)
        self.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, dock)
        self.zoom.add_keyboard(dock, is_placed=self.restoreDockWidget(dock))
        return dock

    @cached_property
    def compact(self) -> "CompactForm":
        from keyboard_app.ui.compact import CompactForm

        form = CompactForm(self, self.pane, lambda: self.files.path is not None)
        form.switched.connect(self.menus.compact.setChecked)
        return form

    def show_keyboard(self, shown: bool) -> None:
        if shown:  # first, or a small window would grow to hold the strip in both places
            self.pane.lend_strip(self.keyboard.column)
        self.keyboard.setVisible(shown)
        if shown and self.isVisible() and not self.isMaximized():
            QApplication.sendPostedEvents(self, QEvent.Type.LayoutRequest)
            move_onto_screen(self)

    def focus_next_part(self) -> None:
        """Tab belongs to the text, so this goes round the page, the strip and the docks."""
        docks = [dock.widget() for dock in self.findChildren(QDockWidget)]
        parts = [self.editor, self.pane.strip, *filter(None, docks), *self.pane.banners]
        stops = list(dict.fromkeys(filter(None, map(_first_stop, parts))))
        focus = QApplication.focusWidget()
        here = next((_first_stop(p) for p in parts if focus and p.isAncestorOf(focus)), None)
        stop = stops[(stops.index(here) + 1) % len(stops)] if here else self.editor
        stop.activateWindow()
        stop.setFocus(Qt.FocusReason.TabFocusReason)

    def refresh(self) -> None:
        """For when the profile has changed: by a dialog, another window or the command line."""
        self.pane.settings.reload()
        self.pane.refresh()
        self.status.refresh()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.engine.sync()
            self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.zoom.fit_panel()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.editor.setFocus()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.close():
            event.ignore()
            return
        if self.menus.compact.isChecked():
            self.compact.switch(False)
        self.pane.speech.close()
        self.profile_tools.finish()
        self.panel.finish()
        self.pane.session.learner.learn_everything()
        self.pane.session.agenda.close()
        self.status.store_keys()
        self.pane.settings.keep(
            "layout",
            {
                "geometry": bytes(self.saveGeometry().data()).hex(),
                "docks": bytes(self.saveState().data()).hex(),
                "keyboard": self.menus.keyboard.isChecked(),
            },
        )

    def _connect(self) -> None:
        pane, tools = self.pane, self.profile_tools
        self.editor.admits = self.files.admits
        self.editor.files_dropped.connect(tools.take_drop, Qt.ConnectionType.QueuedConnection)
        self.files.about_to_save.connect(pane.session.learner.learn_everything)
        self.files.message.connect(self.status.say)
        self.files.warning.connect(pane.notices.show_once)
        self.files.outdated.connect(pane.notices.withdraw)
        tools.banner_made.connect(pane.add_banner)
        tools.open_wanted.connect(self.files.open)
        tools.runner.ended.connect(self.refresh)  # restoring and erasing change the settings
        self.menus.keyboard.triggered.connect(self.show_keyboard)
        self.menus.compact.triggered.connect(lambda on: self.compact.switch(on))
        self.menus.send.triggered.connect(lambda: self.compact.send())
        self.menus.next_part.triggered.connect(self.focus_next_part)

    def _restore_layout(self) -> None:
        stored = self.engine.profile.setting("layout", None)
        layout = stored if isinstance(stored, dict) else {}
        geometry, docks = (
            QByteArray.fromHex(str(layout.get(name, "")).encode()) for name in ("geometry", "docks")
        )
        if not self.restoreGeometry(geometry):
            resize_within_screen(self, _FIRST_SIZE)
        if not self.restoreState(docks) and self.width() < _ROOM_FOR_PANEL:
            self.panel.hide()
        if layout.get("keyboard"):
            self.show_keyboard(True)


def _first_stop(part: QWidget) -> QWidget | None:
    """The first control in a part of the window that Tab would reach."""
    for widget in (part, *part.findChildren(QWidget)):
        takes_tab = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
        if takes_tab and widget.isVisible() and widget.isEnabled():
            return widget
    return None
