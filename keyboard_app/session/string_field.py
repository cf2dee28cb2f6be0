"""A text field that is only a string: for tests, and for what is known of another program's."""

from collections.abc import Iterator
from dataclasses import dataclass

from keyboard_app.session.field import Traits
from keyboard_app.session.hook import Hook
from keyboard_app.session.offsets import Excerpt, units
from keyboard_app.session.spans import Change, Origin


@dataclass(frozen=True)
class _Splice:
    start: int
    old: str
    new: str
    carets: tuple[int, int]  # before and after


class StringField:
    def __init__(self) -> None:
        self.traits = Traits()
        self.changed = Hook[Change, Origin]()
        self.moved = Hook[()]()
        self._whole = Excerpt("", 0)
        self._selection = (0, 0)
        self._done: list[list[_Splice]] = []
        self._undone: list[list[_Splice]] = []

    @property
    def text(self) -> str:
        return self._whole.text

    def load(self, before: str, after: str = "") -> None:
        """Start again with another text, and the caret between its two parts."""
        removed, self._whole = self.length(), Excerpt(before + after, 0)
        self._done, self._undone, self._selection = [], [], (units(before), units(before))
        self.changed.emit(Change(0, removed, self.length()), Origin.LOADED)

    def length(self) -> int:
        return self._whole.end

    def excerpt(self, start: int, end: int) -> Excerpt:
        low, high = self._whole.index(start), self._whole.index(end)
        return Excerpt(self.text[low:high], self._whole.position(low))

    def paragraphs(self, start: int, end: int) -> Iterator[Excerpt]:
        low = self.text.rfind("\n", 0, self._whole.index(start)) + 1
        for line in self.text[low:].split("\n"):
            if self._whole.position(low) <= end:
                yield Excerpt(line, self._whole.position(low))
            low += len(line) + 1

    def in_view(self) -> tuple[int, int]:
        return 0, self.length()

    def selection(self) -> tuple[int, int]:
        return self._selection

    def select(self, start: int, end: int) -> None:
        self._selection = start, end
        self.moved.emit()

    def undo_steps(self) -> int:
        return len(self._done)

    def travel(self, forward: bool) -> None:
        source, target = (self._undone, self._done) if forward else (self._done, self._undone)
        if source:
            target.append(step := source.pop())
            for splice in step if forward else step[::-1]:
                old, new = (splice.old, splice.new) if forward else (splice.new, splice.old)
                self._splice(splice.start, splice.start + units(old), new)
                self.select(splice.carets[forward], splice.carets[forward])

    def replace(self, start: int, end: int, text: str, caret: int, joins: bool) -> None:
        if not (joins and self._done):
            self._done.append([])
        old = self.excerpt(start, end).text
        self._done[-1].append(_Splice(start, old, text, (self._selection[1], caret)))
        self._undone = []
        self._splice(start, end, text)
        self.select(caret, caret)

    def _splice(self, start: int, end: int, text: str) -> None:
        """Every edit comes through here."""
        low, high = self._whole.index(start), self._whole.index(end)
        self._whole = Excerpt(self.text[:low] + text + self.text[high:], 0)
        self.changed.emit(Change(start, end - start, units(text)), Origin.OTHER)
