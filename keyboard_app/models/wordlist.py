"""A sorted list of words in one array, where every prefix is a slice."""

from bisect import bisect_left
from collections.abc import Iterable

import numpy as np

from keyboard_app.storage.arrays import Array


def pack(words: Iterable[str]) -> Array:
    return np.array(list(map(str.encode, words)), np.bytes_)


class WordList:
    def __init__(self, packed: Array) -> None:
        self.packed = packed

    def __len__(self) -> int:
        return len(self.packed)

    def __getitem__(self, number: int) -> str:
        return str(self.packed[number], "utf-8")

    def find(self, word: str) -> int | None:
        key = word.encode()
        at = self._first(key)
        return at if at < len(self.packed) and self.packed[at] == key else None

    def find_all(self, keys: Array) -> Array:
        """The number of each packed word, or -1."""
        if not len(self.packed):
            return np.full(len(keys), -1)
        at = np.searchsorted(self.packed, keys.astype(self.packed.dtype))
        at = np.minimum(at, len(self.packed) - 1)
        return np.where(self.packed[at] == keys, at, -1)

    def span(self, prefix: str) -> tuple[int, int]:
        """The numbers of the words that start with `prefix`."""
        key = prefix.encode()
        return self._first(key), self._first(key + b"\xff")

    def _first(self, key: bytes) -> int:
        if len(key) > self.packed.itemsize:  # NumPy would widen the whole array to compare
            return bisect_left(self.packed, key)
        return int(self.packed.searchsorted(np.array(key, self.packed.dtype)))
