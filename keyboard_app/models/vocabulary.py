"""One numbering of all words: the lexicon's, then the corpora's, then others as they come."""

from bisect import bisect_left, insort
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from keyboard_app.languages.lexicon import WordList, pack
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD
from keyboard_app.text.tokens import unaccented

_SPARE = 2048


class Vocabulary:
    """Words are folded. A word keeps its number for as long as this object lives."""

    def __init__(self, listed: WordList, imported: WordList) -> None:
        self._listed, self._imported = listed, imported
        self._first_imported, self._fixed = len(listed), len(listed) + len(imported)
        self._added: list[str] = []
        self._added_sorted: list[tuple[str, int]] = []  # without accents, and their numbers
        self._numbers: dict[str, int] = {}
        self._begun_by = lru_cache(maxsize=1024)(WordList.begun_by)

    def __len__(self) -> int:
        return self._fixed + len(self._added)

    def __getitem__(self, number: int) -> str:
        if number < self._first_imported:
            return str(self._listed.packed[number], "utf-8")
        if number < self._fixed:
            return self._imported[number - self._first_imported]
        return self._added[number - self._fixed]

    @property
    def capacity(self) -> int:
        """The length of arrays indexed by word. It grows in steps, so that they rarely have to."""
        return self._fixed + (len(self._added) // _SPARE + 1) * _SPARE

    def find(self, word: str) -> int | None:
        number = self._numbers.get(word)
        if number is None:
            number = self._listed.find(word)
            if number is None and (number := self._imported.find(word)) is not None:
                number += self._first_imported
            if number is not None:
                self._numbers[word] = number
        return number

    def met(self) -> dict[str, int]:
        """The words that have been looked up or added so far."""
        return self._numbers

    def add(self, word: str) -> int:
        number = self.find(word)
        if number is None:
            number = self._numbers[word] = len(self)
            self._added.append(word)
            insort(self._added_sorted, (unaccented(word), number))
        return number

    def add_all(self, words: Sequence[str]) -> Array:
        packed, size = pack(words), len(self)
        numbers = self._listed.find_all(packed)
        missing = np.flatnonzero(numbers < 0)
        imported = self._imported.find_all(packed[missing])
        numbers[missing] = imported + self._first_imported
        for at in missing[imported < 0].tolist():
            numbers[at] = number = self._numbers.setdefault(words[at], len(self))
            if number == len(self):
                self._added.append(words[at])
                self._added_sorted.append((unaccented(words[at]), number))
        if len(self) > size:
            self._added_sorted.sort()
        return numbers

    def among(self, words: WordList) -> Array:
        """Whether each word is one of them."""
        return np.concatenate([words.find_all(packed) >= 0 for packed in self._packed()])

    def holding(self, letters: str) -> Array:
        """Whether each word holds the letters."""
        key = letters.encode(errors="replace")
        return np.concatenate([np.strings.find(packed, key) >= 0 for packed in self._packed()])

    def starting_with(self, prefix: str, size: int) -> tuple[Array, Array]:
        """Of the first `size` words, those that do, and those that would with their accents."""
        span, more = self._begun_by(self._listed, prefix)
        exact, accented = [np.arange(max(span[0], FIRST_WORD), span[1])], [more]
        if self._fixed > (first := self._first_imported):
            span, more = self._begun_by(self._imported, prefix)
            exact.append(np.arange(span[0] + first, span[1] + first))
            if len(more):
                accented.append(more + first)
        plain, added = unaccented(prefix), self._added_sorted
        near = added[bisect_left(added, (plain,)) : bisect_left(added, (plain + "\U0010ffff",))]
        if near:
            numbers = [number for _, number in near if number < size]
            begun = [n for n in numbers if self._added[n - self._fixed].startswith(prefix)]
            exact.append(np.array(begun, np.intp))
            if len(begun) < len(numbers):
                accented.append(np.array(sorted({*numbers} - {*begun})))
        return _joined(exact), _joined(accented)

    def _packed(self) -> tuple[Array, ...]:
        return self._listed.packed, self._imported.packed, pack(self._added)


def _joined(parts: list[Array]) -> Array:
    return np.concatenate(parts) if len(parts) > 1 else parts[0]
