"""How people open, word and close what they write: counts from a small text of letters and mail.

Unlike a pack's n-grams, they know punctuation, letter case, and where a line or the page begins.
All names are one symbol, so that "Dear Anna," leads on as any other greeting does.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import COMMA, START

PAGE, LINE, NAME = -3, -2, -1  # PAGE stands before the first LINE, and LINE before a line's START
LONGEST_CONTEXT = 7  # symbols: four words, with the signs among them
LONGEST_CLAUSE = 30
LONG_CLAUSE, SHORT_CLAUSE, _SHORT = -5, -4, 2
_OFTEN, _ALMOST_ONLY = 10, 0.9


def clause_of(context: Sequence[int]) -> list[int]:
    """A sentence's first comma as a context of its own: the first word, and if more came after.

    What follows "If you need anything," depends on "if" more than on "anything".
    """
    if context[-1] == COMMA:
        for length, symbol in enumerate(context[-2:-LONGEST_CLAUSE:-1]):
            if symbol == START and length:
                return [context[-1 - length], SHORT_CLAUSE if length <= _SHORT else LONG_CLAUSE]
            if symbol == COMMA:
                break
    return []


class Usage(NamedTuple):
    """What followed one context."""

    context: Sequence[int]
    words: Array  # sorted
    counts: Array
    capitals: Array  # 1 where it always had a capital, -1 where it never had, else 0
    total: int  # the names that followed count for a part


class EverydayCounts:
    """A tree of contexts, read backwards from the caret. Its root is row 0."""

    def __init__(self, arrays: dict[str, Array]) -> None:
        self._children, self._symbols, self._starts, self._totals = (
            arrays[name].data for name in ("children", "symbols", "starts", "totals")
        )
        self._followers = arrays["words"], arrays["counts"], arrays["capitals"]
        # The words that have capitals and yet are no names, as they are written: Sir, Monday.
        forms = map(bytes.decode, arrays["capital_forms"].tolist())
        self.capital_forms = dict(zip(arrays["capitalised"].tolist(), forms, strict=True))

    @cached_property
    def greetings(self) -> set[int]:
        """The words that begin a line almost only where it begins the page: Dear, Hello."""
        *_, on_line, on_page = self.usages((PAGE, LINE, START))
        everywhere = on_line.counts[on_line.words.searchsorted(on_page.words)]
        is_greeting = (on_page.counts >= _OFTEN) & (on_page.counts >= _ALMOST_ONLY * everywhere)
        return set(on_page.words[is_greeting].tolist())

    def usages(self, context: Sequence[int]) -> Iterator[Usage]:
        """For each ending of the context that the text has, shortest first."""
        row = 0
        for length in range(1, min(len(context), LONGEST_CONTEXT) + 1):
            symbol, end = context[-length], self._children[row + 1]
            row = bisect_left(self._symbols, symbol, self._children[row], end)
            if row == end or self._symbols[row] != symbol:
                return
            rows = slice(self._starts[row], self._starts[row + 1])
            words, counts, capitals = (array[rows] for array in self._followers)
            yield Usage(context[-length:], words, counts, capitals, self._totals[row])
