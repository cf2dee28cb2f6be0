"""Checks the text in view between keys, and finds the next misspelling."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from keyboard_app.editing.offsets import Excerpt
from keyboard_app.editing.passages import passages
from keyboard_app.editing.spans import Change, Origin
from keyboard_app.engine import Engine
from keyboard_app.ui.editor import Editor
from keyboard_app.ui.underlines import Mark, Underlines

_PAUSE_MS = 15  # after a key's paint, and well before the next key
_SLICE_SECONDS = 0.002  # then a waiting key gets its turn


class Proofreader(QObject):
    checked = Signal()  # the underlines in view are up to date
    language_changed = Signal(object)  # Language | None, of the paragraph at the caret
    searched = Signal(str)  # why the word that was found is underlined, or that there is none

    def __init__(self, engine: Engine, editor: Editor) -> None:
        super().__init__(editor)
        self.underlines = Underlines(editor)
        self._engine = engine
        self._editor = editor
        self._check = lru_cache(maxsize=256)(engine.check)
        self._revision = engine.revision
        self._typing_at: int | None = None
        self._searching = False
        self._work: Iterator[None] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work_a_slice)
        editor.edited.connect(self._follow)
        editor.caret_changed.connect(self._start_afresh)
        editor.verticalScrollBar().valueChanged.connect(self.recheck)
        editor.reflowed.connect(self.recheck)

    @property
    def is_idle(self) -> bool:
        return self._work is None

    def recheck(self) -> None:
        if not self._searching:  # a search ends with a check of its own
            self._work = self._check_view()
            self._timer.start(_PAUSE_MS)

    def select_next(self) -> None:
        """Select the first misspelling from the caret on, going round at the end."""
        self._editor.announce()
        self._typing_at, self._searching = None, True
        self._work = chain(self._search(), self._check_view())
        self._work_a_slice()

    def mark_at(self, position: int) -> Mark | None:
        for passage in self._passages(position, position):
            for mark in self._marks_in(passage):
                if mark.start <= position <= mark.end:
                    return mark
        return None

    def mark_to_correct(self) -> Mark | None:
        """The underlined word that is selected, or that the caret was moved into."""
        cursor = self._editor.textCursor()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        if start < end:
            mark = self.mark_at(end)
            return mark if mark and (mark.start, mark.end) == (start, end) else None
        if end == self._typing_at:
            return None
        # From what is already underlined, so that no key waits for a check.
        return next((mark for mark in self.underlines.marks if mark.start < end < mark.end), None)

    def _follow(self, change: Change, origin: Origin) -> None:
        self._typing_at = None if origin is Origin.LOADED else change.new_end
        self.underlines.follow(change)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._searching = False
        self.recheck()

    def _work_a_slice(self) -> None:
        work, deadline = self._work, perf_counter() + _SLICE_SECONDS
        for _ in work or ():
            if self._work is not work:
                return
            if perf_counter() > deadline:
                self._timer.start(0)
                return
        if self._work is work:
            self._work = None

    def _check_view(self) -> Iterator[None]:
        caret, marks = self._editor.textCursor().position(), []
        for passage in self._passages(*self._editor.range_in(self._editor.viewport().rect())):
            marks += self._marks_in(passage)
            later = [mark for mark in self.underlines.marks if mark.start >= passage.end]
            self.underlines.show(marks + later)
            yield
        self.underlines.show(marks)
        self.checked.emit()
        passage_text = next((passage.text for passage in self._passages(caret, caret)), "")
        self.language_changed.emit(self._engine.language(passage_text))

    def _search(self) -> Iterator[None]:
        cursor = self._editor.textCursor()
        # With no selection, the word that the caret touches is the nearest.
        origin = cursor.selectionEnd() + cursor.hasSelection()
        for start, end in ((origin, self._editor.length()), (0, origin)):
            for passage in self._passages(start, end):
                for mark in self._marks_in(passage):
                    if mark.end >= start:
                        self._editor.select(mark.start, mark.end)
                        self._start_afresh()
                        self._editor.announce()
                        self.searched.emit(mark.misspelling.reason)
                        return
                yield
        self._searching = False
        self.searched.emit("No misspellings found")

    def _passages(self, start: int, end: int) -> Iterator[Excerpt]:
        block = self._editor.document().findBlock(start)
        while block.isValid() and block.position() <= end:
            if block.length() > 1:
                paragraph = Excerpt(block.text(), block.position())
                for low, high in passages(paragraph.text, *map(paragraph.index, (start, end))):
                    yield Excerpt(paragraph.text[low:high], paragraph.position(low))
            block = block.next()

    def _marks_in(self, passage: Excerpt) -> list[Mark]:
        if self._revision != self._engine.revision:
            self._revision = self._engine.revision
            self._check.cache_clear()
        cursor = self._editor.textCursor()
        at = cursor.position()
        typing = at == self._typing_at and passage.start <= at <= passage.end
        caret = passage.index(at) if typing and not cursor.hasSelection() else None
        return [
            Mark(passage.position(found.start), passage.position(found.end), found)
            for found in self._check(passage.text, caret)
        ]
