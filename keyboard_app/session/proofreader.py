"""Checks the text in view between keys, and finds the next misspelling."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from time import perf_counter

from keyboard_app.engine import Engine, Language, Misspelling
from keyboard_app.languages.tracker import LANGUAGE_REACH
from keyboard_app.session.agenda import Agenda
from keyboard_app.session.field import TextField
from keyboard_app.session.hook import Hook
from keyboard_app.session.offsets import Excerpt
from keyboard_app.session.passages import passages
from keyboard_app.session.spans import Change, Origin

_PAUSE_SECONDS = 0.015  # after a key's paint, and well before the next key
_CHECK_LEAD = 300  # characters, which tell the language of a passage too short to show it
_SLICE_SECONDS = 0.002  # then a waiting key gets its turn


@dataclass(frozen=True)
class Mark:
    start: int
    end: int
    misspelling: Misspelling


class Proofreader:
    def __init__(self, engine: Engine, field: TextField, agenda: Agenda) -> None:
        self.marks: list[Mark] = []
        self.marks_changed = Hook[()]()
        self.checked = Hook[()]()  # the marks in view are up to date
        self.language_changed = Hook[Language]()  # at the caret
        self.searched = Hook[str]()  # why the word that was found is marked, or that there is none
        self._engine, self._field, self._agenda = engine, field, agenda
        self._check = lru_cache(maxsize=256)(engine.check)
        self._language = lru_cache(maxsize=8)(engine.language)
        self._revision = engine.revision
        self._typing_at: int | None = None
        self._searching = False
        self._work: Iterator[None] | None = None

    @property
    def is_idle(self) -> bool:
        return self._work is None

    def recheck(self) -> None:
        if self._field.traits.underlined and not self._searching:  # a search ends with a check
            self._work = self._check_view()
            self._agenda.put(self._work_a_slice, _PAUSE_SECONDS)

    def start_afresh(self) -> None:
        self._searching = False
        self.recheck()

    def follow(self, change: Change, origin: Origin) -> None:
        """Keep each mark under its word until the next check."""
        self._typing_at = None if origin is Origin.LOADED else change.new_end
        self.marks = [mark for mark in self.marks if mark.end <= change.position] + [
            replace(mark, start=mark.start + change.growth, end=mark.end + change.growth)
            for mark in self.marks
            if mark.start >= change.old_end
        ]

    def select_next(self) -> None:
        """Select the first misspelling from the caret on, going round at the end."""
        self._typing_at, self._searching = None, True
        self._work = chain(self._search(), self._check_view())
        self._work_a_slice()

    def mark_at(self, position: int) -> Mark | None:
        marks = chain.from_iterable(map(self._marks_in, self._passages(position, position)))
        return next((mark for mark in marks if mark.start <= position <= mark.end), None)

    def last_mark_before(self, position: int) -> Mark | None:
        self._typing_at = None
        marks = chain.from_iterable(map(self._marks_in, self._passages(0, position)))
        fixable = [mark for mark in marks if mark.end < position and mark.misspelling.corrections]
        return fixable[-1] if fixable else None

    def mark_to_correct(self) -> Mark | None:
        """The underlined word that is selected, or that the caret was moved into."""
        start, end = self._field.selection()
        if start < end:
            mark = self.mark_at(end)
            return mark if mark and (mark.start, mark.end) == (start, end) else None
        if end == self._typing_at:
            return None
        # From what is already underlined, so that no key waits for a check.
        return next((mark for mark in self.marks if mark.start < end < mark.end), None)

    def _work_a_slice(self) -> None:
        work, deadline = self._work, perf_counter() + _SLICE_SECONDS
        for _ in work or ():
            if self._work is not work:
                return
            if perf_counter() > deadline:
                self._agenda.put(self._work_a_slice)
                return
        if self._work is work:
            self._work = None

    def _check_view(self) -> Iterator[None]:
        caret, marks = self._field.selection()[1], []
        for passage in self._passages(*self._field.in_view()):
            marks += self._marks_in(passage)
            self._show(marks + [mark for mark in self.marks if mark.start >= passage.end])
            yield
        self._show(marks)
        self.checked.emit()
        after = self._field.excerpt(caret, caret + LANGUAGE_REACH).text
        self.language_changed.emit(self._engine.languages.at(self._lead(caret), after))

    def _show(self, marks: list[Mark]) -> None:
        old, new = (
            [(m.start, m.end, m.misspelling.misplaced) for m in ms] for ms in (self.marks, marks)
        )
        self.marks = marks
        if old != new:
            self.marks_changed.emit()

    def _search(self) -> Iterator[None]:
        low, high = self._field.selection()
        origin = high + (low < high)  # with no selection, the word at the caret is the nearest
        for start, end in ((origin, self._field.length()), (0, origin)):
            for passage in self._passages(start, end):
                for mark in self._marks_in(passage):
                    if mark.end >= start:
                        self._field.select(mark.start, mark.end)
                        self.start_afresh()
                        self.searched.emit(mark.misspelling.reason)
                        return
                yield
        self._searching = False
        self.searched.emit("No misspellings found")

    def _passages(self, start: int, end: int) -> Iterator[Excerpt]:
        for paragraph in self._field.paragraphs(start, end):
            for low, high in passages(paragraph.text, *map(paragraph.index, (start, end))):
                if low < high:
                    yield Excerpt(paragraph.text[low:high], paragraph.position(low))

    def _marks_in(self, passage: Excerpt) -> list[Mark]:
        if self._revision != self._engine.revision:
            self._revision = self._engine.revision
            self._check.cache_clear()
        start, at = self._field.selection()
        typing = start == at == self._typing_at and passage.start <= at <= passage.end
        caret = passage.index(at) if typing else None
        lead = self._lead(passage.start, _CHECK_LEAD)
        opens_paragraph = lead.endswith("\n") and passage.text[0].isupper()
        if passage.start > at and opens_paragraph and self._language(passage.text):
            lead = ""  # it would tell nothing, and changes with each key
        return [
            Mark(passage.position(found.start), passage.position(found.end), found)
            for found in self._check(passage.text, caret, lead)
        ]

    def _lead(self, position: int, length: int = LANGUAGE_REACH) -> str:
        return self._field.excerpt(position - length, position).text
