"""The window's compact form, which stays above other programs and sends its text to them."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QToolBar, QWidget

from keyboard_app.desktop import system
from keyboard_app.desktop.sending import send
from keyboard_app.errors import KeyboardError
from keyboard_app.ui.editor.pane import EditorPane
from keyboard_app.ui.widgets.access import announce, literal, named
from keyboard_app.ui.widgets.labels import button, caption, row

_FIRST_SIZE = QSize(620, 280)
_RESTORE_MS = 400


class CompactForm(QWidget):
    """The bar with the Send button. Other programs are watched only while it shows."""

    switched = Signal(bool)

    def __init__(
        self, window: QMainWindow, pane: EditorPane, is_a_file: Callable[[], bool]
    ) -> None:
        super().__init__(visible=False)
        self._window, self._pane, self._is_a_file = window, pane, is_a_file
        self._desktop: system.Desktop | None = None
        self._problem = ""
        self._full_geometry = QByteArray()
        self._put_away: list[QWidget] = []
        self._watcher = QTimer(self, interval=system.LOOK_EVERY_MS)
        self._watcher.timeout.connect(self._look)
        self.message = caption()
        self.button = button("Send", self.send)
        leave = button("Full window", lambda: self.switch(False))
        for each in (self.button, leave):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(layout := row(self.message, leave, self.button, wide=0))
        layout.setContentsMargins(10, 6, 8, 6)
        pane.add_banner(self)

    def switch(self, on: bool) -> None:
        if on == self.isHidden():
            self._enter() if on else self._leave()
            self.setVisible(on)
            self._window.windowHandle().setFlag(Qt.WindowType.WindowStaysOnTopHint, on)
            self.switched.emit(on)

    def send(self) -> None:
        editor, text = self._pane.editor, self._pane.editor.text()
        if self.isHidden():  # nobody has seen yet where the text would go
            self.switch(True)
        elif text.strip():
            self._pane.session.learner.learn_everything()
            try:
                program = self._type(text)
            except KeyboardError as error:
                self._pane.copy_all()
                self._say(f"{error} The text is copied: paste it there.")
                return
            if self._is_a_file():  # or the next save would empty it
                self._say(f"Sent to {program}.")
            else:
                editor.selectAll()
                editor.insert_unlearned("")
                self._say(f"Sent to {program}. Undo brings the text back.")

    def _type(self, text: str) -> str:
        if self._desktop is None:
            raise KeyboardError(self._problem)
        if system.on_wayland():  # where no program may hand the focus to another
            self._window.hide()
            QApplication.sync()
        try:
            return send(self._desktop, text) or "the other program"
        finally:
            self._window.show()

    def _enter(self) -> None:
        window = self._window
        self._full_geometry = window.saveGeometry()
        docks = [
            dock for dock in window.findChildren(QDockWidget) if dock.objectName() != "keyboard"
        ]
        parts = [*docks, *window.findChildren(QToolBar), window.statusBar()]
        self._put_away = [part for part in parts if part.isVisible()]
        for part in self._put_away:
            part.hide()
        if window.isMaximized():  # the desktop answers later, with the size that it had before
            QTimer.singleShot(_RESTORE_MS, self, self._take_place)
        window.showNormal()
        self._take_place()
        try:
            self._desktop = system.connect()
        except KeyboardError as error:
            self._give_up(error)
        else:
            self._watcher.start()
            self._say("Click where the text should go, then come back and send it.")

    def _take_place(self) -> None:
        stored = QByteArray.fromHex(
            str(self._pane.engine.profile.setting("compact_place", "")).encode()
        )
        if not self._window.restoreGeometry(stored):
            self._window.resize(_FIRST_SIZE)

    def _leave(self) -> None:
        self._watcher.stop()
        if self._desktop:
            self._desktop.close()
        self._desktop = None
        self._name_button("Send")
        self._pane.settings.keep("compact_place", bytes(self._window.saveGeometry().data()).hex())
        self._window.restoreGeometry(self._full_geometry)
        for part in self._put_away:
            part.show()

    def _look(self) -> None:
        try:
            focus = self._desktop.look() if self._desktop else None
        except KeyboardError as error:
            self._give_up(error)
            return
        if focus and focus.program and not focus.ours:
            self._name_button(f"Send to {focus.program[:30]}")

    def _give_up(self, error: KeyboardError) -> None:
        self._watcher.stop()
        self._desktop, self._problem = None, str(error)
        self._name_button("Copy")
        self._say(f"{error} Send copies the text instead.")

    def _name_button(self, text: str) -> None:
        named(self.button, text).setText(literal(text))

    def _say(self, text: str) -> None:
        self.message.setText(text)
        announce(self, text)
