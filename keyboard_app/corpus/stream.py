"""A corpus's text as numbered symbols. Its numbers are its own, so it outlives any base model."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np

from keyboard_app.storage.arrays import Array
from keyboard_app.text.details import LEAST_USES, NUMERAL, plain_numbers, without_number_runs
from keyboard_app.text.symbols import FIRST_WORD, GAP, NUMBER, Forms
from keyboard_app.text.tokens import fold


class Part(NamedTuple):
    """One document: a file, or a message in a mailbox."""

    path: str
    digest: str
    length: int  # in symbols
    words: int


@dataclass(frozen=True)
class Stream:
    forms: list[str]
    symbols: Array  # places in `forms`
    parts: list[Part]

    @property
    def words(self) -> int:
        return sum(part.words for part in self.parts)

    @property
    def files(self) -> set[str]:
        return {part.path for part in self.parts}

    def compact(self) -> "Stream":
        """Without the forms that no longer occur."""
        used = np.zeros(len(self.forms), np.bool_)
        used[self.symbols] = used[:FIRST_WORD] = True
        if used.all():
            return self
        forms = [self.forms[at] for at in np.flatnonzero(used).tolist()]
        return Stream(forms, (used.cumsum(dtype=np.int32) - 1)[self.symbols], self.parts)

    def plain(self) -> "Stream":
        """As the n-grams see it, with no details."""
        return Stream(self.forms, plain_numbers(self.forms).take(self.symbols), self.parts)

    def without_private_numbers(self) -> "Stream":
        """Only a short number that stands alone and recurs is kept. The result is compact."""
        signs = plain_numbers(self.forms)
        symbols = without_number_runs(self.symbols, signs.take(self.symbols))
        is_rare = (signs == NUMBER) & (np.bincount(symbols, minlength=len(signs)) < LEAST_USES)
        symbols[is_rare.take(symbols)] = NUMBER
        return Stream(self.forms, symbols, self.parts).compact()

    def without(self, words: Collection[str]) -> "Stream":
        """With a gap for each folded word or number. The same object if it holds none of them."""
        gone = [at for at, f in enumerate(self.forms) if fold(f.removeprefix(NUMERAL)) in words]
        if not gone:
            return self
        symbols = np.where(np.isin(self.symbols, gone), np.int32(GAP), self.symbols)
        return Stream(self.forms, symbols, self.parts).compact()


def merge(newest_first: Iterable[Stream]) -> Stream:
    """Each file in its latest reading, and each document once, wherever it was found.

    The oldest corpus comes first.
    """
    forms, pieces = Forms(), [np.zeros(0, np.int32)]
    parts: list[Part] = []
    paths: set[str] = set()
    digests: set[str] = set()
    for stream in newest_first:
        keep = []
        for part in stream.parts:
            keep.append(part.path not in paths and part.digest not in digests)
            if keep[-1]:
                digests.add(part.digest)
        parts[:0] = compress(stream.parts, keep)
        paths |= stream.files
        numbers = np.fromiter(map(forms.__getitem__, stream.forms), np.int32)
        lengths = [part.length for part in stream.parts]
        pieces.append(numbers[stream.symbols[np.repeat(np.array(keep, np.bool_), lengths)]])
    return Stream(list(forms), np.concatenate(pieces[::-1]), parts)
