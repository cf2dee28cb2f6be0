"""Carries out the rules for typing and accepting, and remembers what each edit leaves behind."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from keyboard_app.session.accepting import accept
from keyboard_app.session.field import Caret, Edit, TextField
from keyboard_app.session.hook import Hook
from keyboard_app.session.learner import REMEMBERED_STEPS
from keyboard_app.session.offsets import units
from keyboard_app.session.spacing import starts_undo_step
from keyboard_app.session.spans import Change, Origin
from keyboard_app.text.caret import REACH_AFTER, REACH_BEFORE, word_before
from keyboard_app.text.chunks import MAX_CHUNK
from keyboard_app.text.shapes import HIDDEN

_LAST_WORD = re.compile(r"(?:\w[\w'’]*|[^\w\s]+) *\Z")


@dataclass(frozen=True)
class _Aftermath:
    """What an edit leaves for the next key, while the caret stays at `position`."""

    position: int = -1
    spaced: bool = False
    attached: str = ""
    keys_saved: int = 0
    typing: bool = False  # the next character may join its undo step


class Editing:
    def __init__(self, field: TextField) -> None:
        self.edited = Hook[Change, Origin]()
        self.moved = Hook[()]()  # at each edit too
        self.key_counted = Hook[int]()  # one key was pressed, and spared this many others
        self._field = field
        self._origin: Origin | None = None  # of the change that we are making
        self._caret: Caret | None = None
        self._aftermath = _Aftermath()
        self._aftermath_at_step: dict[int, _Aftermath] = {}  # for undo and redo to bring back
        self._neighbour = -1  # where a word was begun in front of another, from the text's end
        field.changed.connect(self._follow_change)
        field.moved.connect(self._follow_move)

    def caret(self) -> Caret:
        if self._caret is None:
            field, (start, end) = self._field, self._field.selection()
            unknown = "" if field.traits.read_whole else HIDDEN + " "
            self._caret = Caret(
                unknown + field.excerpt(start - REACH_BEFORE, start).text,
                field.excerpt(end, end + REACH_AFTER).text,
                field.excerpt(start, min(end, start + REACH_AFTER)).text if end > start else "",
                spaced=self._aftermath.spaced,
                attached=self._aftermath.attached,
                apart=self._neighbour == field.length() - end,
            )
        return self._caret

    def type_text(self, text: str, rule: Callable[[Caret, str], Edit]) -> Edit:
        caret = self.caret()
        if caret.after[:1].isalnum() and not word_before(caret.before):
            self._neighbour = self._field.length() - self._field.selection()[1]
        edit = rule(caret, text)
        joins = self._aftermath.typing and not starts_undo_step(caret.before, text)
        self._apply(edit, Origin.TYPED, joins)
        self._aftermath = replace(self._aftermath, typing=True)
        self.key_counted.emit(edit.growth - len(text))
        return edit

    def delete_word(self) -> bool:
        """The selection, or the word or the marks before the caret. False if none is known."""
        start, end = self._field.selection()
        last = _LAST_WORD.search(self._field.excerpt(start - MAX_CHUNK, start).text)
        if start < end or last:
            self._apply(Edit("", len(last[0]) if last and start == end else 0), Origin.OTHER)
        return bool(start < end or last)

    def accept(self, text: str, auto_space: bool, origin: Origin) -> None:
        caret = self.caret()
        if edit := accept(caret, text, auto_space):
            keys_saved = 0 if caret.selected else max(edit.growth - 1, 0)
            self._apply(edit, origin, keys_saved=keys_saved)
            self.key_counted.emit(keys_saved)

    def correct(self, start: int, end: int, word: str) -> None:
        """Replace a misspelling, and leave the caret where the user was writing."""
        field, (low, high) = self._field, self._field.selection()
        if start <= low and high <= end:
            before, after = field.excerpt(start, low).text, field.excerpt(high, end).text
            self._apply(Edit(word, len(before), len(after)), Origin.TYPED)
        else:
            field.select(start, end)
            self._apply(Edit(word), Origin.TYPED)
            growth = units(word) - (end - start)
            field.select(*(at + growth if at >= end else min(at, start) for at in (low, high)))
        self.key_counted.emit(0)

    def insert(self, text: str) -> None:
        """Text that the user did not type, so is not learned."""
        self._apply(Edit(text), Origin.OTHER)

    def travel(self, forward: bool) -> None:
        """Redo or undo, with the automatic space and the keys saved as they then stood."""
        left = self._field.undo_steps()
        with self._making(Origin.HISTORY):
            self._field.travel(forward)
        reached = self._field.undo_steps()
        crossed = self._aftermath_at_step.get(max(left, reached), _Aftermath())
        if left != reached and crossed.keys_saved:
            self.key_counted.emit(crossed.keys_saved if forward else -crossed.keys_saved)
        self._aftermath = self._aftermath_at_step.get(reached, _Aftermath())
        self._follow_move()

    def _apply(self, edit: Edit, origin: Origin, joins: bool = False, keys_saved: int = 0) -> None:
        caret, (start, end) = self.caret(), self._field.selection()
        start -= units(caret.before[len(caret.before) - edit.before :])
        end += units(caret.after[: edit.after])
        position = start + units(edit.text)
        with self._making(origin):
            self._field.replace(start, end, edit.text + edit.trailing, position, joins)
        self._aftermath = _Aftermath(position, edit.spaced, edit.attached, keys_saved)
        self._caret = None
        if edit.spaced or edit.attached or keys_saved:
            self._aftermath_at_step[self._field.undo_steps()] = self._aftermath
            if len(self._aftermath_at_step) > REMEMBERED_STEPS:
                del self._aftermath_at_step[next(iter(self._aftermath_at_step))]

    @contextmanager
    def _making(self, origin: Origin) -> Iterator[None]:
        self._origin = origin
        try:
            yield
        finally:
            self._origin = None

    def _follow_change(self, change: Change, origin: Origin) -> None:
        last, self._aftermath, self._caret = self._aftermath, _Aftermath(), None
        origin = self._origin or origin
        if origin is Origin.LOADED:
            self._neighbour = -1
            self._aftermath_at_step.clear()
        elif origin is not Origin.HISTORY:  # this step may replace one that was undone
            self._aftermath_at_step.pop(self._field.undo_steps(), None)
        if origin is Origin.OTHER and not change.added:
            self.key_counted.emit(0)
            if (change.position, change.old_end) == (last.position - 1, last.position):
                self._aftermath = _Aftermath(change.position, attached=last.attached[:-1])
        self.edited.emit(change, origin)
        self.moved.emit()

    def _follow_move(self) -> None:
        self._caret = None
        if self._field.selection() != (self._aftermath.position, self._aftermath.position):
            self._aftermath = _Aftermath()
        self.moved.emit()
