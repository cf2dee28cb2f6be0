"""The text editor: carries out the editing rules, and says what changed and how."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence, QTextCursor, QTextOption
from PySide6.QtWidgets import QWidget

from keyboard_app.editing.accepting import accept
from keyboard_app.editing.caret import Caret, Edit
from keyboard_app.editing.offsets import units
from keyboard_app.editing.spacing import starts_undo_step, type_text
from keyboard_app.editing.spans import Change, Origin
from keyboard_app.text.caret import REACH_AFTER, REACH_BEFORE, word_before
from keyboard_app.ui.keys import typed_by
from keyboard_app.ui.page import Page

_Key = QKeySequence.StandardKey


@dataclass(frozen=True)
class _Outcome:
    """What an edit leaves for the next key, while the caret stays at `position`."""

    position: int = -1
    spaced: bool = False
    attached: str = ""
    keys_saved: int = 0


class Editor(Page):
    caret_changed = Signal()  # once for each key or move, before the paint
    edited = Signal(Change, Origin)
    key_counted = Signal(int)  # one key was pressed, and spared this many others
    handing_over = Signal()  # the text is about to be copied, cleared or replaced
    files_dropped = Signal(list)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.auto_space = True
        self.admits: Callable[[str], bool] = lambda _: True  # may refuse a paste
        self.composing = False
        self._origin: Origin | None = Origin.OTHER  # None: Qt's reports are not real changes
        self._caret: Caret | None = None
        self._typing = False
        self._outcome = _Outcome()
        self._outcome_at_step: dict[int, _Outcome] = {}  # for undo and redo to bring back
        self._neighbour = -1  # where a word was begun in front of another, from the text's end
        self._announcer = QTimer(self, singleShot=True, interval=0)
        self._announcer.timeout.connect(self.caret_changed)
        self.document().contentsChange.connect(self._on_change)
        self.cursorPositionChanged.connect(self._on_move)
        self.selectionChanged.connect(self._on_selection)

    def caret(self) -> Caret:
        if self._caret is None:
            cursor = self.textCursor()
            start, end = cursor.selectionStart(), cursor.selectionEnd()
            self._caret = Caret(
                self.read(start - REACH_BEFORE, start),
                self.read(end, end + REACH_AFTER),
                self.read(start, min(end, start + REACH_AFTER)) if end > start else "",
                spaced=self._outcome.spaced,
                attached=self._outcome.attached,
                apart=self._neighbour == self.length() - end,
            )
        return self._caret

    def announce(self) -> None:
        """Emit `caret_changed` now, if it is due."""
        if self._announcer.isActive():
            self._announcer.stop()
            self.caret_changed.emit()

    def type_text(self, text: str) -> None:
        caret = self.caret()
        if caret.after[:1].isalnum() and not word_before(caret.before):
            self._neighbour = self.length() - self.textCursor().selectionEnd()
        edit = type_text(caret, text)
        joins = self._typing and not starts_undo_step(caret.before, text)
        self._apply(edit, Origin.TYPED, joins)
        self._typing = True
        self.key_counted.emit(edit.growth - len(text))
        self.announce()

    def accept_word(self, text: str, origin: Origin = Origin.TYPED) -> None:
        caret = self.caret()
        if edit := accept(caret, text, self.auto_space):
            keys_saved = 0 if caret.selected else max(edit.growth - 1, 0)
            self._apply(edit, origin, keys_saved=keys_saved)
            self.key_counted.emit(keys_saved)
            self.announce()

    def correct(self, start: int, end: int, word: str) -> None:
        """Replace a misspelling, and leave the caret where the user was writing."""
        place = self.textCursor()
        low, high = place.selectionStart(), place.selectionEnd()
        if start <= low and high <= end:
            edit = Edit(word, len(self.read(start, low)), len(self.read(high, end)))
            self._apply(edit, Origin.TYPED)
        else:
            self.select(start, end)
            self._apply(Edit(word), Origin.TYPED)
            self.setTextCursor(place)
        self.key_counted.emit(0)
        self.announce()

    def insert_unlearned(self, text: str) -> bool:
        if not self.admits(text):
            return False
        self.make_room_for(text)
        self._apply(Edit(text), Origin.OTHER)
        self.announce()
        return True

    def setPlainText(self, text: str) -> None:
        self.handing_over.emit()
        removed = self.length()
        with self._changes_from(None):
            self.clear()
            self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
            self.make_room_for(text)
            super().setPlainText(text)
        self._neighbour = -1
        self._outcome_at_step.clear()
        self._on_move()
        self.edited.emit(Change(0, removed, self.length()), Origin.LOADED)

    def undo(self) -> None:
        if keys_saved := self._outcome_of_step().keys_saved:
            self.key_counted.emit(-keys_saved)
        self._travel(super().undo)

    def redo(self) -> None:
        if self.document().isRedoAvailable():
            self._travel(super().redo)
            if keys_saved := self._outcome_of_step().keys_saved:
                self.key_counted.emit(keys_saved)

    def copy(self) -> None:
        self.handing_over.emit()
        super().copy()

    def cut(self) -> None:
        self.handing_over.emit()
        super().cut()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text = typed_by(event)
        if self.composing and text in ("\t", "\n"):
            return
        if text == "\t" and self.textCursor().hasSelection():
            return  # most likely meant for a suggestion, and not worth a paragraph
        if text:
            self.type_text(text)
        elif command := self._command_for(event):
            command()
        else:
            outcome = self._outcome
            super().keyPressEvent(event)
            if event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
                self._resume(_Outcome(outcome.position - 1, attached=outcome.attached[:-1]))
                self.key_counted.emit(0)
        self.announce()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """Qt reports a whole paragraph as changed at each step, so the commit is made apart."""
        if event.replacementLength():
            start = self.textCursor().position() + event.replacementStart()
            self.select(start, start + event.replacementLength())
        if event.commitString():
            self._compose(QInputMethodEvent())
            self.type_text(event.commitString())
        elif event.preeditString() or event.replacementLength():
            self.textCursor().removeSelectedText()
        self._compose(QInputMethodEvent(event.preeditString(), event.attributes()))

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasUrls()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if paths := [Path(url.toLocalFile()) for url in source.urls() if url.isLocalFile()]:
            self.files_dropped.emit(paths)
        elif source.text():
            self.insert_unlearned(source.text())

    def _command_for(self, event: QKeyEvent) -> Callable[[], None] | None:
        """Qt would call its own versions of these."""
        own = {_Key.Undo: self.undo, _Key.Redo: self.redo, _Key.Copy: self.copy, _Key.Cut: self.cut}
        return next((command for key, command in own.items() if event.matches(key)), None)

    def _apply(self, edit: Edit, origin: Origin, joins: bool = False, keys_saved: int = 0) -> None:
        caret, cursor = self.caret(), self.textCursor()
        start = cursor.selectionStart() - units(caret.before[len(caret.before) - edit.before :])
        end = cursor.selectionEnd() + units(caret.after[: edit.after])
        with self._changes_from(origin):
            if joins:
                cursor.joinPreviousEditBlock()
            else:
                cursor.beginEditBlock()
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(edit.text + edit.trailing)
            cursor.setPosition(cursor.position() - units(edit.trailing))
            cursor.endEditBlock()
        self.setTextCursor(cursor)
        outcome = _Outcome(cursor.position(), edit.spaced, edit.attached, keys_saved)
        self._outcome, self._caret = outcome, None
        if edit.spaced or edit.attached or keys_saved:
            self._outcome_at_step[self.document().availableUndoSteps()] = outcome

    def _travel(self, through_history: Callable[[], None]) -> None:
        with self._changes_from(Origin.HISTORY):
            through_history()
        self._resume(self._outcome_of_step())

    def _outcome_of_step(self) -> _Outcome:
        return self._outcome_at_step.get(self.document().availableUndoSteps(), _Outcome())

    def _resume(self, outcome: _Outcome) -> None:
        if outcome.position == self.textCursor().position():
            self._outcome, self._caret = outcome, None

    def _compose(self, event: QInputMethodEvent) -> None:
        was_composing, self.composing = self.composing, bool(event.preeditString())
        with self._changes_from(None):
            super().inputMethodEvent(event)
        if self.composing != was_composing:
            self.caret_changed.emit()

    @contextmanager
    def _changes_from(self, origin: Origin | None) -> Iterator[None]:
        previous, self._origin = self._origin, origin
        try:
            yield
        finally:
            self._origin = previous

    def _on_change(self, position: int, removed: int, added: int) -> None:
        if self._origin is not None:
            self._on_move()
            if self._origin is not Origin.HISTORY:  # this step may replace one that was undone
                self._outcome_at_step.pop(self.document().availableUndoSteps(), None)
            # A change that reaches the end may count the document's closing paragraph mark.
            beyond = max(position + added - self.length(), 0)
            self.edited.emit(Change(position, removed - beyond, added - beyond), self._origin)

    def _on_move(self) -> None:
        self._caret = None
        self._typing = False
        self._outcome = _Outcome()
        self._announcer.start()

    def _on_selection(self) -> None:
        self._on_move()
        cursor = self.textCursor()
        if 0 < self.length() == cursor.selectionEnd() - cursor.selectionStart():
            self.handing_over.emit()
