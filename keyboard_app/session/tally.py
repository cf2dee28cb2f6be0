"""A word count that costs the same to keep up in a long document as in a short one."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import accumulate

from keyboard_app.session.offsets import Excerpt, units
from keyboard_app.session.spans import Change
from keyboard_app.text.tokens import count_words

PIECE = 16_000  # about a millisecond of counting


class Tally:
    """The document as pieces that end in white space, each with its count once that is known."""

    def __init__(self, read: Callable[[int, int], Excerpt]) -> None:
        self._read = read
        self._lengths = [0]
        self._counts: list[int | None] = [0]

    @property
    def total(self) -> int | None:
        """None while there is counting to do."""
        return None if None in self._counts else sum(filter(None, self._counts))

    def follow(self, change: Change) -> None:
        ends = list(accumulate(self._lengths))
        pieces = slice(bisect_left(ends, change.position), bisect_right(ends, change.old_end) + 1)
        self._lengths[pieces] = [sum(self._lengths[pieces]) + change.growth]
        self._counts[pieces] = [None]

    def count_a_piece(self) -> None:
        if None not in self._counts:
            return
        at = self._counts.index(None)
        start, length = sum(self._lengths[:at]), self._lengths[at]
        text = self._first_piece(start, length)
        if rest := length - units(text):
            self._lengths.insert(at + 1, rest)
            self._counts.insert(at + 1, None)
        self._lengths[at], self._counts[at] = length - rest, count_words(text)

    def _first_piece(self, start: int, length: int) -> str:
        size = PIECE
        while 2 * size < length:
            text = self._read(start, start + size).text
            if cut := max(text.rfind(" "), text.rfind("\n")) + 1:
                return text[:cut]
            size *= 2
        return self._read(start, start + length).text
