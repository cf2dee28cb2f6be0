"""Keeps what the engine has counted in step with what the user typed and let stand."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from itertools import compress

import numpy as np

from keyboard_app.session.offsets import Excerpt, units
from keyboard_app.session.spans import Change, Spans
from keyboard_app.session.updates import CONTEXT_WORDS, CountUpdate, TypedWord, typed_words, without
from keyboard_app.text.chunks import MAX_CHUNK
from keyboard_app.text.sentences import is_finished, sentence_spans

# How far an edit can alter other words' updates, and so how far a word's context reaches.
_REACH = (CONTEXT_WORDS + 1) * MAX_CHUNK // 2
MOST_WORDS = 5_000  # that can still be taken back; each takes some 400 bytes


@dataclass(frozen=True)
class Settlement:
    unlearn: list[CountUpdate]
    learn: list[CountUpdate]


class Ledger:
    """Follows one document's edits. `read` gives the text between two positions."""

    def __init__(self, read: Callable[[int, int], Excerpt]) -> None:
        self._read = read
        self.typed = Spans()
        self._unsettled = Spans()
        self._fresh = Spans()  # edited since the last call of `settle`
        self._counted: list[TypedWord] = []
        self._positions = np.zeros(0, np.int64)  # of the counted words, as they are now
        self._retracted: list[CountUpdate] = []

    @property
    def is_settled(self) -> bool:
        return not self._unsettled

    @property
    def has_fresh_edits(self) -> bool:
        return bool(self._fresh)

    def follow(self, change: Change, typed: bool) -> None:
        """Note an edit. Counted words that it removes will be taken back."""
        first, last = self._between(change.position, change.old_end)
        self._retracted += [word.update for word in self._counted[first:last]]
        self._replace(first, last, [])
        self._positions[first:] += change.growth
        self.typed = self.typed.after(change)
        self._unsettled = self._unsettled.after(change)
        self._fresh = self._fresh.after(change)
        if typed:
            self.typed = self.typed.plus(change.position, change.new_end)
            self._touch(change.position, change.new_end)
        else:  # only its edges, for a paste may be huge
            self._touch(change.position, change.position)
            self._touch(change.new_end, change.new_end)

    def restore(self, typed: Spans, change: Change) -> None:
        """After an undo or a redo: this is what had been typed when the text last stood so."""
        self.typed = typed
        for start, end in typed.ranges:
            if start < change.new_end and change.position < end:
                self._touch(max(start, change.position), min(end, change.new_end))

    def release(self, start: int, end: int, everything: bool) -> bool:
        """Let the whole sentences in a range keep their counts: clearing is not correcting."""
        first, last = self._between(start, end)
        if not everything:
            edges = [
                at
                for at in range(first, last + 1)
                if at == len(self._counted) or self._counted[at].opens_sentence
            ]
            if not edges or edges[-1] - edges[0] < 2:
                return False
            first, last = edges[0], edges[-1]
        self._replace(first, last, [])
        return first < last

    def shed(self, caret: int) -> bool:
        """Bound the memory: the words farthest from the caret stay counted, and pass for pasted."""
        if len(self._counted) <= MOST_WORDS:
            return False
        reach = int(np.sort(abs(self._positions - caret))[MOST_WORDS * 4 // 5])
        first, last = self._between(caret - reach, caret + reach)
        if last < len(self._counted):
            self.typed = self.typed.minus(int(self._positions[last]), sys.maxsize)
        if first:
            self.typed = self.typed.minus(0, int(self._positions[first]))
        self._counted, self._positions = self._counted[first:last], self._positions[first:last]
        return True

    def disown(self, is_counted: Callable[[str], bool]) -> bool:
        """Treat the words that the engine has forgotten as pasted, so none is written back."""
        kept = np.array([all(map(is_counted, word.forms)) for word in self._counted], np.bool_)
        for at in np.flatnonzero(~kept):
            start = int(self._positions[at])
            self.typed = self.typed.minus(
                start, start + units(self._counted[at].update.text.strip())
            )
        self._counted = list(compress(self._counted, kept))
        self._positions = self._positions[kept]
        return not kept.all()

    def settle(self, caret: int | None = None) -> Settlement:
        """Close the books: on everything, or with `caret` on the sentences that are left alone."""
        old, new = self._retracted, list[CountUpdate]()
        unsettled, self._unsettled, self._retracted = self._unsettled, Spans(), []
        for start, end in unsettled.ranges:
            excerpt = self._read(start - 2 * _REACH, end + 2 * _REACH)
            words = list(typed_words(excerpt, self.typed))
            held = Spans() if caret is None else self._in_progress(excerpt, caret)
            for low, high in held.ranges:
                # The next words wait too, since these would be stored as their context.
                following = [word.position for word in words if word.position >= high]
                high = max([high, *(at + 1 for at in following[:CONTEXT_WORDS])])
                held = held.plus(low, high)
                self._unsettled = self._unsettled.plus(max(low, start), min(high, end))
            for low, high in _outside(held, start - _REACH, end + _REACH):
                first, last = self._between(low, high)
                found = [word for word in words if low <= word.position < high]
                old += [word.update for word in self._counted[first:last]]
                new += [word.update for word in found]
                self._replace(first, last, found)
        self._fresh = Spans()
        return Settlement(without(old, new), without(new, old))

    def _touch(self, start: int, end: int) -> None:
        """Have a stretch looked at again, with the character on each side of it."""
        self._unsettled = self._unsettled.plus(start - 1, end + 1)
        self._fresh = self._fresh.plus(start - 1, end + 1)

    def _in_progress(self, excerpt: Excerpt, caret: int) -> Spans:
        """The sentences that were just edited, and an unfinished one at the caret."""
        held, at = Spans(), excerpt.index(caret)
        for low, high in sentence_spans(excerpt.text):
            sentence = excerpt.text[low:high].rstrip()
            start, end = excerpt.position(low), excerpt.position(high)
            has_caret = start <= caret <= end and "\n" not in excerpt.text[low + len(sentence) : at]
            if self._fresh.meets(start, end) or (has_caret and not is_finished(sentence)):
                held = held.plus(start, end)
        return held

    def _between(self, start: int, end: int) -> list[int]:
        return [int(at) for at in self._positions.searchsorted((start, end))]

    def _replace(self, first: int, last: int, words: list[TypedWord]) -> None:
        if first < last or words:
            self._counted[first:last] = words
            added = np.array([word.position for word in words], np.int64)
            self._positions = np.concatenate(
                (self._positions[:first], added, self._positions[last:])
            )


def _outside(spans: Spans, start: int, end: int) -> list[tuple[int, int]]:
    edges = [start, *(min(max(edge, start), end) for span in spans.ranges for edge in span), end]
    return list(zip(edges[::2], edges[1::2], strict=True))
