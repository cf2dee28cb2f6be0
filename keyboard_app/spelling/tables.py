"""The spelling tables that ship, built for a pack's lexicon by resources/recipes/spelling.py."""

import zlib
from collections import Counter
from functools import cached_property

import numpy as np

from keyboard_app.languages.lexicon import Lexicon, WordList
from keyboard_app.languages.pack import Pack
from keyboard_app.spelling.index import WordIndex
from keyboard_app.spelling.letter_pairs import LetterPairs
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD

STEPS_PER_NAT = 10  # a confusion's cost is held in one signed byte


def word_hash(word: str) -> int:
    return zlib.crc32(word.encode())


def lexicon_index(lexicon: Lexicon, signatures: Array, sounds: Array) -> WordIndex:
    words = slice(FIRST_WORD, None)
    numbers = np.arange(FIRST_WORD, len(lexicon))
    return WordIndex(
        numbers, lexicon.words.packed[words], lexicon.frequency[words], signatures, sounds
    )


class Tables:
    """Each is read when first needed."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack

    @cached_property
    def index(self) -> WordIndex:
        return lexicon_index(self._pack.lexicon, self._arrays["signatures"], self._arrays["sounds"])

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

    def confusion_set(self, word: int) -> list[tuple[int, float]]:
        """The words that this one gets written for, each with its cost in nats."""
        arrays, rows = self._arrays, slice(*self._confusion_starts[word : word + 2])
        words = arrays["confusion_words"].take(arrays["confusion_codes"][rows]).tolist()
        return list(
            zip(words, (arrays["confusion_costs"][rows] / STEPS_PER_NAT).tolist(), strict=True)
        )

    @cached_property
    def _confusion_starts(self) -> Array:
        return np.concatenate([[0], self._arrays["confusion_counts"].cumsum(dtype=np.intp)])

    @cached_property
    def _arrays(self) -> dict[str, Array]:
        return self._pack.arrays("spelling")
