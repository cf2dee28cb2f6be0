"""The on-screen keyboard in our own window. It types into the page, or into any other field."""

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QWindow
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDockWidget,
    QLineEdit,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from keyboard_app.ui.editor.editor import Editor
from keyboard_app.ui.keyboard.keys import ScreenKeyboard
from keyboard_app.ui.keyboard.pointer_aids import PointerAids
from keyboard_app.ui.widgets.strip import Strip
from keyboard_app.ui.widgets.theme import application


class WindowTarget:
    """The field that had the focus last."""

    def __init__(self, editor: Editor) -> None:
        self.session = editor.session
        self.field: QWidget = editor
        self._editor = editor

    def wants_capital(self) -> bool:
        return self._current() is self._editor and self.session.wants_capital()

    def click_text(self, text: str) -> None:
        if self._focused() is self._editor:
            self.session.click_text(text)
        else:
            self._send(QKeySequence("Return" if text == "\n" else ""), text)

    def press(self, key: str) -> None:
        self._send(QKeySequence(key))

    def undo(self) -> None:
        self._send(QKeySequence(QKeySequence.StandardKey.Undo))

    def delete_word(self) -> None:
        if self._focused() is not self._editor or not self.session.editing.delete_word():
            self._send(QKeySequence(QKeySequence.StandardKey.DeleteStartOfWord))

    def take_phrase(self) -> None:
        self.session.take_phrase()

    def next_misspelling(self) -> None:
        self.field = self._editor
        self._focused()
        self.session.proofreader.select_next()

    def _current(self) -> QWidget:
        return self.field if isValid(self.field) and self.field.isVisible() else self._editor

    def _focused(self) -> QWidget:
        field = self._current()
        field.activateWindow()  # so its caret shows, though the click was in another window
        field.setFocus()
        return field

    def _send(self, chord: QKeySequence, text: str = "") -> None:
        """A real key event, so that a menu's shortcut or a field's own key works as usual."""
        key, held = Qt.Key.Key_unknown, Qt.KeyboardModifier.NoModifier
        if not chord.isEmpty():
            key, held = chord[0].key(), chord[0].keyboardModifiers()  # type: ignore[index]
        field = self._focused()
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            if isValid(field):
                QApplication.sendEvent(field, QKeyEvent(kind, key, held, text))


class KeyboardDock(QDockWidget):
    """The keys, with room above them for the suggestions."""

    def __init__(self, editor: Editor, strip: Strip) -> None:
        super().__init__("On-screen keyboard")
        self._target = WindowTarget(editor)
        self.keys = ScreenKeyboard(self._target)
        self.aids = PointerAids(self, editor.session, [*self.keys.buttons, *strip.slots])
        self.setObjectName("keyboard")
        self.setWidget(QWidget())
        self.column = QVBoxLayout(self.widget())
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self.column.addWidget(self.keys)
        application().focusChanged.connect(self._follow_focus)
        application().focusWindowChanged.connect(self._stay_clear)

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        # A click on a key takes the focus from a dialog, whose field is still the one meant.
        if isinstance(new, QLineEdit | QPlainTextEdit) and not self.keys.underMouse():
            self._target.field = new
            self.keys.refresh()

    def _stay_clear(self, _window: QWindow | None) -> None:
        """Move a dialog off the keys, to whichever side of them has more room."""
        dialog = QApplication.activeWindow()
        keys = QRect(self.keys.mapToGlobal(QPoint()), self.keys.size())
        if not (self.isVisible() and isinstance(dialog, QDialog)):
            return
        if dialog.frameGeometry().intersects(keys):
            screen = self.screen().availableGeometry()
            above, below = keys.top() - screen.top(), screen.bottom() - keys.bottom()
            frame = dialog.frameGeometry().height() - dialog.height()
            dialog.resize(dialog.width(), min(dialog.height(), max(above, below) - frame))
            top = keys.top() - dialog.height() - frame if above > below else keys.bottom() + 1
            dialog.move(dialog.x(), max(top, screen.top()))
