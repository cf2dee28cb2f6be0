"""The spelling tables that ship, built for the base model by resources/recipes/spelling.py."""

import zlib
from collections import Counter
from functools import cached_property

import numpy as np

from keyboard_app.models.base import BaseModel
from keyboard_app.models.characters import LetterPairs
from keyboard_app.models.wordlist import WordList
from keyboard_app.spelling.index import WordIndex
from keyboard_app.storage.arrays import Array, load_arrays, shipped
from keyboard_app.text.symbols import FIRST_WORD

STEPS_PER_NAT = 10  # a rival's cost is held in one signed byte


def word_hash(word: str) -> int:
    return zlib.crc32(word.encode())


def base_index(base: BaseModel, signatures: Array, sounds: Array) -> WordIndex:
    words = slice(FIRST_WORD, None)
    numbers = np.arange(FIRST_WORD, base.size)
    return WordIndex(numbers, base.words.packed[words], base.frequency[words], signatures, sounds)


class Tables:
    """Each is read when first needed."""

    def __init__(self, base: BaseModel) -> None:
        self._base = base

    @cached_property
    def index(self) -> WordIndex:
        return base_index(self._base, self._arrays["signatures"], self._arrays["sounds"])

    @cached_property
    def pairs(self) -> LetterPairs:
        pairs, counts = self._arrays["pairs"].tolist(), self._arrays["pair_counts"].tolist()
        return LetterPairs(Counter(dict(zip(pairs, counts, strict=True))))

    @cached_property
    def terms(self) -> WordList:
        """The rare words that may be corrections. Of the others, only hashes are kept."""
        return WordList(self._arrays["terms"])

    def is_rare_word(self, word: str) -> bool:
        """Whether it is a word or name too rare to be suggested, but not to be underlined."""
        hashes, key = self._arrays["rare_words"], np.uint32(word_hash(word))
        found = hashes.take(hashes.searchsorted(key), mode="clip") == key
        return bool(found) or self.terms.find(word) is not None

    def rivals(self, word: int) -> list[tuple[int, float]]:
        """The words that this one gets written for, each with its cost in nats."""
        arrays, rows = self._arrays, slice(*self._rival_starts[word : word + 2])
        words = arrays["rival_words"].take(arrays["rival_codes"][rows]).tolist()
        return list(zip(words, (arrays["rival_costs"][rows] / STEPS_PER_NAT).tolist(), strict=True))

    @cached_property
    def _rival_starts(self) -> Array:
        return np.concatenate([[0], self._arrays["rival_counts"].cumsum(dtype=np.intp)])

    @cached_property
    def _arrays(self) -> dict[str, Array]:
        return load_arrays(shipped("spelling"))
