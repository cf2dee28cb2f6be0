"""Finds a few listed words in a long text, several times faster than a regular expression does."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Label = tuple[str, int, int]  # its kind, start and end

_SLAB = 1 << 14  # characters at a time, which stay in the processor's cache
_FEW = 12
_LETTER_BITS = 31  # a letter's last five are the same in either case, in Latin and in Cyrillic


class LabelFinder:
    """Entries are as in `wordlists.py`, but one with a capital is found only as it is written."""

    def __init__(self, entries_by_kind: dict[str, list[str]]) -> None:
        self._entries: dict[int, list[tuple[str, str]]] = {}
        endings: dict[int, set[str]] = {}
        for kind, entries in entries_by_kind.items():
            for entry in entries:
                first, joint, rest = entry.partition("_")
                for word in first.split("|"):
                    for key in _keys(word):
                        self._entries.setdefault(key, []).append((kind, word + joint + rest))
                        endings.setdefault(key, set()).add(word.partition("*")[0][3:])
        # The first three letters choose a row, which says what the next two may be.
        self._rows = np.zeros(1 << 15, np.uint16)
        self._rows[list(endings)] = np.arange(1, len(endings) + 1)
        self._goes_on = np.zeros((len(endings) + 1, 1 << 10), np.bool_)
        for row, each in zip(self._goes_on[1:], endings.values(), strict=True):
            for keys in (_keys(ending, 2) for ending in each):
                row[keys.start : keys.stop] = True
        self._patterns: dict[int, re.Pattern[str]] = {}  # compiled when first met

    def find(self, text: str) -> Iterator[Label]:
        """Of two labels that start together, the first kind wins."""
        for start in range(0, len(text), _SLAB):
            for at, key in self._openings(text, start):
                if match := (self._patterns.get(key) or self._compile(key)).match(text, at):
                    yield self._entries[key][(match.lastindex or 0) - 1][0], at, match.end()

    def _openings(self, text: str, start: int) -> Iterator[tuple[int, int]]:
        """Where a word in one slab starts with a label's first five letters, and its key."""
        slab = f"{text[start - 1] if start else ' '}{text[start : start + _SLAB + 4]}    "
        codes = np.frombuffer(slab.encode("utf-32-le", "surrogatepass"), "<u4")
        keys = _trigrams(codes[1 : _SLAB + 5].astype(np.uint16))
        rows = self._rows.take(keys[:-2])
        places = rows.nonzero()[0]
        places = places[self._goes_on[rows[places], keys[places + 2] & 1023]]
        if len(places) > _FEW:  # those inside a word would fail anyway, but one by one
            places = places[(codes[places] | 32) - ord("a") >= 26]
        return zip((places + start).tolist(), keys[places].tolist(), strict=True)

    def _compile(self, key: int) -> re.Pattern[str]:
        choices = "|".join(f"({_pattern(entry)})" for _, entry in self._entries[key])
        self._patterns[key] = re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W\d_])")
        return self._patterns[key]


def _pattern(entry: str) -> str:
    words = "[ _-]?".join(f"(?:{word})" for word in entry.split("_")).replace("*", r"[^\W_]*")
    return f"(?i:{words})" if entry.islower() else words


def _keys(word: str, length: int = 3) -> range:
    """The first letters; for a shorter word, with whatever may follow it."""
    key = 0
    for letter in word[:length]:
        key = key << 5 | ord(letter) & _LETTER_BITS
    missing = 5 * max(length - len(word), 0)
    return range(key << missing, key + 1 << missing)


def _trigrams(codes: NDArray[np.uint16]) -> NDArray[np.uint16]:
    codes &= _LETTER_BITS
    return codes[:-2] * np.uint16(1024) + codes[1:-1] * np.uint16(32) + codes[2:]
