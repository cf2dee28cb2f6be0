"""A language's words, in a sorted list where every prefix is a slice."""

import zlib
from bisect import bisect_left
from collections.abc import Iterable
from enum import IntFlag
from functools import cached_property
from string import ascii_lowercase

import numpy as np

from keyboard_app.storage.arrays import Array
from keyboard_app.text.tokens import unaccented

_SHORT_PART, _COMMON_PART = 4, 1e-5  # letters; a rarer short word would excuse many slips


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

    def places_of(self, others: "WordList") -> Array:
        """`find_all` for another list's words, by the fewer searches."""
        if len(others) <= len(self):
            return self.find_all(others.packed)
        found, numbers = others.find_all(self.packed), np.full(len(others), -1)
        numbers[found[found >= 0]] = np.flatnonzero(found >= 0)
        return numbers

    def span(self, prefix: str) -> tuple[int, int]:
        """The numbers of the words that start with `prefix`."""
        key = prefix.encode()
        if len(key) >= self.packed.itemsize:
            return self._first(key), self._first(key + b"\xff")
        start, end = self.packed.searchsorted(
            np.array([key, key + b"\xff"], self.packed.dtype)
        ).tolist()
        return start, end

    def begun_by(self, prefix: str) -> tuple[tuple[int, int], Array]:
        """Its span, and the words outside that which it would begin if it had their accents."""
        span = self.span(prefix)
        return span, self._with_accents(prefix, span)

    def _with_accents(self, prefix: str, span: tuple[int, int]) -> Array:
        plain, numbers = self._accented
        key = unaccented(prefix)
        low = bisect_left(plain, key)
        if low == len(plain) or not plain[low].startswith(key):
            return numbers[:0]
        found = numbers[low : bisect_left(plain, key + "\U0010ffff", low)]
        if key != prefix:  # an accent once typed is meant
            first, last = self.span(prefix.rstrip(ascii_lowercase))
            found = found[(found >= first) & (found < last)]
        return np.asarray(found[(found < span[0]) | (found >= span[1])])

    @cached_property
    def _accented(self) -> tuple[list[str], Array]:
        """The words with accents, sorted without them; and their numbers."""
        letters = self.packed.view(np.uint8)
        places = np.flatnonzero(letters >= 0xC3)
        leads = letters[places]
        is_accented = np.zeros(len(self.packed), np.bool_)
        is_latin = (leads <= 0xC8) | (leads == 0xE1)
        is_accented[places[is_latin] // self.packed.itemsize] = True
        numbers = np.flatnonzero(is_accented)
        plain = unaccented(b" ".join(self.packed[numbers].tolist()).decode()).split()
        order = sorted(range(len(plain)), key=plain.__getitem__)
        return [plain[at] for at in order], numbers[order]

    def _first(self, key: bytes) -> int:
        if len(key) > self.packed.itemsize:  # NumPy would widen the whole array to compare
            return bisect_left(self.packed, key)
        return int(self.packed.searchsorted(np.array(key, self.packed.dtype)))


class Flag(IntFlag):
    DICTIONARY = 1  # in the word list; the others are names and new words, known from usage
    AMERICAN = 2
    BRITISH = 4


class Lexicon:
    """Read-only arrays by word. The signs come first, then the folded words."""

    def __init__(self, arrays: dict[str, Array]) -> None:
        self.words = WordList(arrays["words"])
        self.capital_forms = WordList(arrays["capital_forms"])
        self.capital_share = arrays["capital_share"]
        self.flags = arrays["flags"]
        self.frequency = arrays["frequency"]  # the best estimate for written text
        self.fingerprint = WordList(arrays["fingerprint"])[0]  # of the words' numbering
        self._size = len(self.words)
        self._rare = arrays.get("rare_words")

    def __len__(self) -> int:
        return self._size

    def __contains__(self, word: int) -> bool:
        """A vocabulary numbers the user's own words after these."""
        return word < self._size

    def knows(self, word: str) -> bool:
        """Whether it is listed, or is one of the rare words of which only hashes are kept."""
        if self.words.find(word) is not None:
            return True
        key, rare = np.uint32(zlib.crc32(word.encode())), self._rare
        return rare is not None and bool(rare.take(rare.searchsorted(key), mode="clip") == key)

    def is_part(self, word: str) -> bool:
        """Whether compounds are made of it."""
        if len(word) > _SHORT_PART:
            return self.knows(word)
        number = self.words.find(word)
        return number is not None and bool(self.frequency[number] > _COMMON_PART)
