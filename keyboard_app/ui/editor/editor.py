"""The page as a session's text field: Qt's events go to the session, and its edits come back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence, QTextCursor, QTextOption

from keyboard_app.engine import Engine
from keyboard_app.session.field import Traits
from keyboard_app.session.hook import Hook
from keyboard_app.session.preferences import Preferences
from keyboard_app.session.session import Session
from keyboard_app.session.spans import Change, Origin
from keyboard_app.ui.editor.page import Page
from keyboard_app.ui.widgets.alarm import drive
from keyboard_app.ui.widgets.keys import names_of, typed_by

_Key = QKeySequence.StandardKey


class Editor(Page):
    files_dropped = Signal(list)

    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self.traits = Traits()
        self.changed = Hook[Change, Origin]()
        self.moved = Hook[()]()
        self.admits: Callable[[str], bool] = lambda _: True  # may refuse a paste
        self.session = Session(engine, self, Preferences())
        self._reports_are_real = True
        self._held_key: int | None = None
        drive(self.session.agenda, self)
        self.document().contentsChange.connect(self._report)
        self.cursorPositionChanged.connect(self._follow_cursor)
        self.selectionChanged.connect(self._follow_cursor)

    def undo_steps(self) -> int:
        return self.document().availableUndoSteps()

    def travel(self, forward: bool) -> None:
        super().redo() if forward else super().undo()

    def replace(self, start: int, end: int, text: str, caret: int, joins: bool) -> None:
        cursor = self.textCursor()
        cursor.joinPreviousEditBlock() if joins else cursor.beginEditBlock()
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(text)
        cursor.setPosition(min(caret, cursor.position()))  # Qt makes one character of CR LF
        cursor.endEditBlock()
        self.setTextCursor(cursor)

    def insert_unlearned(self, text: str) -> bool:
        if not self.admits(text):
            return False
        self.make_room_for(text)
        self.session.editing.insert(text)
        return True

    def setPlainText(self, text: str) -> None:
        self.session.learner.learn_everything()
        removed = self.length()
        with self._unreported():
            self.clear()
            self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
            self.make_room_for(text)
            super().setPlainText(text)
        self.changed.emit(Change(0, removed, self.length()), Origin.LOADED)

    def undo(self) -> None:
        self.session.editing.travel(forward=False)

    def redo(self) -> None:
        self.session.editing.travel(forward=True)

    def copy(self) -> None:
        self.session.learner.learn_everything()
        super().copy()

    def cut(self) -> None:
        self.session.learner.learn_everything()
        super().cut()

    def event(self, event: QEvent) -> bool:
        asks = event.type() == QEvent.Type.ShortcutOverride
        if asks and isinstance(event, QKeyEvent) and self._bound_command(event):
            event.accept()  # a bound key wins over a menu's shortcut
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text, bound = typed_by(event), self._bound_command(event)
        if not event.isAutoRepeat():
            self._held_key = event.key() if bound else None
        if command := bound or (None if text else self._standard_command(event)):
            command()
        elif not text:
            super().keyPressEvent(event)
        elif not self._is_stray(text):
            self.session.type_text(text)
            if not (text.isalpha() or text.isspace() or text in "'’"):
                return  # no list is ready for it, so that follows the mark's own paint
        self.session.catch_up()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """Qt reports a whole paragraph as changed at each step, so the commit is made apart."""
        if event.replacementLength():
            start = self.textCursor().position() + event.replacementStart()
            self.select(start, start + event.replacementLength())
        if event.commitString():
            self._compose(QInputMethodEvent())
            self.session.type_text(event.commitString())
        elif event.preeditString() or event.replacementLength():
            self.textCursor().removeSelectedText()
        self._compose(QInputMethodEvent(event.preeditString(), event.attributes()))
        self.session.catch_up()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasUrls()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if paths := [Path(url.toLocalFile()) for url in source.urls() if url.isLocalFile()]:
            self.files_dropped.emit(paths)
        elif source.text():
            self.insert_unlearned(source.text())

    def _bound_command(self, event: QKeyEvent) -> Callable[[], None] | None:
        """A held key that has taken a word takes no more, and does not go on to type tabs."""
        command = self.session.command_for(names_of(event), bool(typed_by(event)))
        if event.isAutoRepeat() and (command or event.key() == self._held_key):
            return lambda: None
        return command

    def _standard_command(self, event: QKeyEvent) -> Callable[[], None] | None:
        """Qt would call its own versions of these."""
        own = {_Key.Undo: self.undo, _Key.Redo: self.redo, _Key.Copy: self.copy, _Key.Cut: self.cut}
        return next((command for key, command in own.items() if event.matches(key)), None)

    def _is_stray(self, text: str) -> bool:
        """Meant for an input method that is composing; or a Tab that would replace a selection."""
        if self.traits.silent:
            return text in "\t\n"
        return text == "\t" and self.textCursor().hasSelection()

    def _compose(self, event: QInputMethodEvent) -> None:
        previous, self.traits = self.traits, Traits(silent=bool(event.preeditString()))
        with self._unreported():
            super().inputMethodEvent(event)
        if self.traits != previous:
            self.session.refresh()

    @contextmanager
    def _unreported(self) -> Iterator[None]:
        self._reports_are_real = False
        try:
            yield
        finally:
            self._reports_are_real = True

    def _report(self, position: int, removed: int, added: int) -> None:
        if self._reports_are_real:
            # A change that reaches the end may count the document's closing paragraph mark.
            beyond = max(position + added - self.length(), 0)
            self.changed.emit(Change(position, removed - beyond, added - beyond), Origin.OTHER)

    def _follow_cursor(self) -> None:
        self.moved.emit()
        if self.length() and self.selection() == (0, self.length()):
            self.session.learner.learn_everything()  # it is about to be copied or cleared
