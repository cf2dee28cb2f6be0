"""The spelling tables that ship, built for a pack's lexicon by resources/recipes/spelling.py."""

import zlib
from collections import Counter
from functools import cached_property

import numpy as np

from keyboard_app.languages.lexicon import WordList
from keyboard_app.languages.pack import Pack
from keyboard_app.spelling.channel import Channel, SlipCosts
from keyboard_app.spelling.index import WordIndex
from keyboard_app.spelling.letter_pairs import LetterPairs
from keyboard_app.spelling.sounds import Sounds, letters_of
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD

STEPS_PER_NAT = 16  # a confusion's cost is held in one signed byte
OPENINGS = (None, True, False)


def word_hash(word: str) -> int:
    return zlib.crc32(word.encode())


def _letter_arrays(packed: Array) -> dict[str, Array]:
    utf8 = packed.view(np.uint8).reshape(len(packed), -1)
    letters = letters_of(packed.tobytes().replace(b"\0", b"").decode())
    lengths = ((utf8 != 0) & (utf8 >> 6 != 2)).sum(axis=1, dtype=np.int8)
    return {"letters": np.frombuffer(letters, np.uint8), "lengths": lengths}


class Tables:
    """Each is read when first needed. The recipe gives the arrays that it has made so far."""

    def __init__(self, pack: Pack, arrays: dict[str, Array] | None = None) -> None:
        self._pack, self._given = pack, arrays

    @cached_property
    def sounds(self) -> Sounds:
        return Sounds(self._arrays)

    @cached_property
    def channel(self) -> Channel:
        return Channel(self._pack.tuned(SlipCosts), self.sounds, self._pack.spelling.keys)

    @cached_property
    def index(self) -> WordIndex:
        frequency = self._pack.lexicon.frequency
        numbers = np.arange(FIRST_WORD, len(frequency))
        arrays = self._arrays
        if "letters" not in arrays:  # a compressed pack saves the space, for a few milliseconds
            arrays = arrays | _letter_arrays(self._pack.lexicon.words.packed[FIRST_WORD:])
        return WordIndex(numbers, frequency[FIRST_WORD:], arrays, self.sounds)

    @cached_property
    def pairs(self) -> LetterPairs:
        pairs, counts = self._arrays["pairs"].tolist(), self._arrays["pair_counts"].tolist()
        return LetterPairs(Counter(dict(zip(pairs, counts, strict=True))))

    @cached_property
    def terms(self) -> WordList:
        """The rare words that may be corrections. Of the others, only hashes are kept."""
        return WordList(self._arrays.get("terms", np.zeros(0, "S1")))

    def is_rare_word(self, word: str) -> bool:
        """Whether it is a word or name too rare to be suggested, but not to be underlined."""
        return bool(self._rows("rare_words", word)) or self.terms.find(word) is not None

    def is_name(self, word: str) -> bool:
        """Whether some people are called so. It may still be a slip."""
        return bool(self._rows("names", word))

    def irregular_forms(self, word: str) -> list[int]:
        """What a word is meant for, if it is inflected by the usual rule: "teached", "childs"."""
        return [self._arrays["irregular"].item(row) for row in self._rows("regularised", word)]

    def opens_with_vowel(self, word: int) -> bool | None:
        """As it is said, and None where that varies or is not known."""
        return OPENINGS[int(self._arrays["openings"][word])]

    def confusion_sets(self, words: Array) -> tuple[Array, Array, Array]:
        """What the words get written for: a place in `words`, the other word, and its cost."""
        counts = self._arrays["confusion_counts"].take(words).astype(np.intp)
        owners = np.arange(len(words)).repeat(counts)
        rows = (self._confusion_ends.take(words) - counts.cumsum()).take(owners)
        rows += np.arange(len(owners))
        others = self._arrays["confusion_words"].take(self._arrays["confusion_codes"].take(rows))
        costs = self._arrays["confusion_costs"].take(rows) / np.float32(STEPS_PER_NAT)
        return owners, others.astype(np.intp), costs

    def _rows(self, table: str, word: str) -> range:
        """Where the word is in a sorted table of hashes, which a pack may lack."""
        if (hashes := self._arrays.get(table)) is None:
            return range(0)
        key = np.uint32(word_hash(word))
        return range(hashes.searchsorted(key), hashes.searchsorted(key, "right"))

    @cached_property
    def _confusion_ends(self) -> Array:
        return self._arrays["confusion_counts"].cumsum(dtype=np.intp)

    @cached_property
    def _arrays(self) -> dict[str, Array]:
        return self._given or self._pack.arrays("spelling")
