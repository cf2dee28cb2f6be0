"""One numbering of all words: the base model's, then the corpora's, then others as they come."""

from bisect import bisect_left, insort
from collections.abc import Sequence

import numpy as np

from keyboard_app.models.wordlist import WordList, pack
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD

_SPARE = 2048


class Vocabulary:
    """Words are folded. A word keeps its number for as long as this object lives."""

    def __init__(self, base: WordList, imported: WordList) -> None:
        self._base, self._imported = base, imported
        self._fixed = len(base) + len(imported)
        self._added: list[str] = []
        self._added_sorted: list[str] = []
        self._numbers: dict[str, int] = {}

    def __len__(self) -> int:
        return self._fixed + len(self._added)

    def __getitem__(self, number: int) -> str:
        if number < len(self._base):
            return self._base[number]
        if number < self._fixed:
            return self._imported[number - len(self._base)]
        return self._added[number - self._fixed]

    @property
    def capacity(self) -> int:
        """The length of arrays indexed by word. It grows in steps, so that they rarely have to."""
        return self._fixed + (len(self._added) // _SPARE + 1) * _SPARE

    def find(self, word: str) -> int | None:
        number = self._numbers.get(word)
        if number is None:
            number = self._base.find(word)
            if number is None and (number := self._imported.find(word)) is not None:
                number += len(self._base)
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
            insort(self._added_sorted, word)
        return number

    def add_all(self, words: Sequence[str]) -> Array:
        packed = pack(words)
        numbers = self._base.find_all(packed)
        missing = np.flatnonzero(numbers < 0)
        imported = self._imported.find_all(packed[missing])
        numbers[missing] = imported + len(self._base)
        for at in missing[imported < 0].tolist():
            numbers[at] = self._numbers.setdefault(words[at], len(self))
            if numbers[at] == len(self):
                self._added.append(words[at])
        self._added_sorted = sorted(self._added_sorted + self._added[len(self._added_sorted) :])
        return numbers

    def holding(self, letters: str) -> Array:
        """Whether each word holds the letters."""
        lists = (self._base.packed, self._imported.packed, pack(self._added))
        key = letters.encode(errors="replace")
        return np.concatenate([np.strings.find(packed, key) >= 0 for packed in lists])

    def starting_with(self, prefix: str) -> Array:
        start, end = self._base.span(prefix)
        parts = [np.arange(max(start, FIRST_WORD), end)]
        if len(self._imported):
            start, end = self._imported.span(prefix)
            parts.append(np.arange(start + len(self._base), end + len(self._base)))
        start = bisect_left(self._added_sorted, prefix)
        end = bisect_left(self._added_sorted, prefix + "\U0010ffff", start)
        if end > start:
            parts.append(np.array([self._numbers[word] for word in self._added_sorted[start:end]]))
        return np.concatenate(parts) if len(parts) > 1 else parts[0]
