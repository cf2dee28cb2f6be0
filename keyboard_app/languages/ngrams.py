"""A pack's language model: a back-off trigram model, smoothed by word classes.

P(w | u v) is the stored trigram if there is one, else backoff(u v) × P(w | v).
P(w | v) is the stored bigram if there is one, else backoff(v) × P(w) × affinity(class v, class w).
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np

from keyboard_app.languages.lexicon import WordList
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import GAP, SIGNS

# What each of a byte's 256 values stands for. Likely words get the finest steps.
PROBABILITIES = np.exp(-18 * np.linspace(1, 0, 256) ** 1.5).astype(np.float32)
AFFINITIES = np.exp(np.linspace(-4, 4, 256)).astype(np.float32)
UNKNOWN = 2e-7  # P(w) for a word outside the model

_NAME_CLASS = 0
_LOG_AFFINITIES = np.log(AFFINITIES)
_PROBABILITY_LIST: list[float] = PROBABILITIES.tolist()


class LanguageModel:
    """`probability`, `distribution` and `before` are three views of the same P(w | u v)."""

    def __init__(
        self,
        arrays: dict[str, Array],
        words: WordList,
        unseen: Sequence[str],
        stand_ins: Mapping[str, str],
    ) -> None:
        """The signs that its text lacked are passed over (`unseen`), or read as another symbol."""
        self._arrays = arrays
        self.unigram = arrays["unigram"]
        self._size = len(self.unigram)
        self._classes = arrays["classes"].astype(np.intp)
        self._coded = arrays["coded_words"]
        self._bigrams, self._trigrams = (_Followers(arrays, name) for name in ("bigram", "trigram"))
        self._codes = np.full(self._size, -1, np.int32)
        self._codes[self._coded] = np.arange(len(self._coded))
        # Single values come out of a memoryview several times faster than out of an array.
        self._code_of, self._class_of = self._codes.data, arrays["classes"].data
        self._pair_starts, self._pair_codes = arrays["pair_starts"].data, arrays["pair_codes"].data
        self._unseen = tuple(map(SIGNS.index, unseen))
        self._stand_ins = {SIGNS.index(sign): words.find(w) or GAP for sign, w in stand_ins.items()}

    def covers(self, word: int) -> bool:
        """Whether it has n-grams. Any other word is taken for a name."""
        return word < self._size

    def history(self, context: Sequence[int]) -> tuple[int, int]:
        """The last two symbols that this model can use; GAP where it has nothing."""
        v = None
        for symbol in reversed(context):
            if symbol not in self._unseen:
                heard = self._stand_ins.get(symbol, symbol) if symbol < self._size else GAP
                if v is not None:
                    return heard, v
                v = heard
        return GAP, GAP if v is None else v

    def distribution(
        self, history: tuple[int, int], size: int, unknown: float = UNKNOWN, skip: bool = False
    ) -> Array:
        """P(w | history) for `size` words, where P(w) is `unknown` for those not covered.

        `skip` multiplies each by its class's affinity to the word two back. That ranks words
        better, but the result no longer sums to 1.
        """
        u, v = history
        arrays, classes = self._arrays, self._classes
        pair = self._pair(u, v)
        pair_backoff = 1.0 if pair is None else float(arrays["pair_backoff"][pair])
        affinity = AFFINITIES[arrays["skip_class"][classes[u]]] ** int(skip)
        by_class = AFFINITIES[arrays["next_class"][classes[v]]] * affinity
        by_class *= pair_backoff * arrays["bigram_backoff"][v]

        result = np.empty(size, np.float32)
        by_class.take(classes, out=result[: self._size], mode="clip")
        result[: self._size] *= self.unigram
        result[self._size :] = by_class[_NAME_CLASS] * unknown
        words, stored = self._bigrams.row(v)
        result[words] = stored * (affinity * pair_backoff).take(classes.take(words))
        if pair is not None:
            words, stored = self._trigrams.row(pair)
            result[words] = stored * affinity.take(classes.take(words))
        return result

    def lift(self, history: tuple[int, int], words: Array) -> Array:
        """How many times likelier the word two back makes each of the words, as `skip` has it."""
        u, v = history
        arrays, listed = self._arrays, np.minimum(words, self._size - 1)
        classes = np.where(words < self._size, self._classes.take(listed), _NAME_CLASS)
        result: Array = AFFINITIES.take(arrays["skip_class"][self._classes[u]].take(classes))
        if (pair := self._pair(u, v)) is not None:
            codes = np.where(words < self._size, self._codes.take(listed), -1)
            longer, shorter = self._trigrams.find_all(pair, codes), self._bigrams.find_all(v, codes)
            ratios = np.full_like(result, arrays["pair_backoff"][pair])
            result *= np.divide(longer, shorter, out=ratios, where=longer * shorter > 0)
        return result

    def probability(self, history: tuple[int, int], word: int) -> float:
        """P(word | history). FULL_STOP as the word is the end of the sentence."""
        u, v = history
        known, arrays, backoff = word < self._size, self._arrays, 1.0
        code = self._code_of[word] if known else -1
        if (pair := self._pair(u, v)) is not None:
            if stored := self._trigrams.find(pair, code):
                return stored
            backoff = arrays["pair_backoff"].item(pair)
        if stored := self._bigrams.find(v, code):
            return backoff * stored
        classes = self._class_of[v], self._class_of[word] if known else _NAME_CLASS
        affinity = AFFINITIES.item(arrays["next_class"].item(classes))
        unigram = self.unigram.item(word) if known else UNKNOWN
        return float(backoff * arrays["bigram_backoff"].item(v) * unigram * affinity)

    def histories(self, symbols: Array, places: Array) -> tuple[Array, Array]:
        """`history` for many places of one text, which starts with two GAPs."""
        is_seen = ~np.equal.outer(symbols, self._unseen).any(axis=1)
        heard = np.where(symbols < self._size, symbols, GAP)
        for sign, word in self._stand_ins.items():
            heard[symbols == sign] = word
        heard, at = heard[is_seen], is_seen.cumsum()[places] - 1
        return heard[at - 2], heard[at - 1]

    def probabilities(self, u: Array, v: Array, words: Array) -> Array:
        """`probability` for many at once, all of them covered."""
        arrays, codes = self._arrays, self._codes.take(words)
        result: Array = arrays["bigram_backoff"].take(v) * self.unigram.take(words)
        result *= np.exp(self.log_affinities("next", v, words))
        places, rows = _find_all(arrays["bigram_starts"], arrays["bigram_codes"], v, codes)
        result[places] = PROBABILITIES.take(arrays["bigram_levels"].take(rows))
        known, pairs = _find_all(arrays["pair_starts"], arrays["pair_codes"], u, self._codes[v])
        result[known] *= arrays["pair_backoff"].take(pairs)
        places, rows = _find_all(
            arrays["trigram_starts"], arrays["trigram_codes"], pairs, codes.take(known)
        )
        result[known.take(places)] = PROBABILITIES.take(arrays["trigram_levels"].take(rows))
        return result

    def log_affinities(self, distance: Literal["next", "skip"], first: Array, then: Array) -> Array:
        """How well the classes of words suit each other, side by side or one apart."""
        levels = self._arrays[f"{distance}_class"][self._classes[first], self._classes[then]]
        return np.asarray(_LOG_AFFINITIES.take(levels))

    def before(self, word: int) -> Array:
        """P(word | v) for every v."""
        arrays = self._arrays
        by_class = AFFINITIES[arrays["next_class"][:, self._classes[word]]] * self.unigram[word]
        result: Array = by_class.take(self._classes) * arrays["bigram_backoff"]
        if (code := self._code_of[word]) >= 0:
            rows = np.flatnonzero(arrays["bigram_codes"] == code).astype(np.uint32)
            owners = arrays["bigram_starts"].searchsorted(rows, "right") - 1
            result[owners] = PROBABILITIES[arrays["bigram_levels"][rows]]
        return result

    def _pair(self, u: int, v: int) -> int | None:
        code, end = self._code_of[v], self._pair_starts[u + 1]
        at = bisect_left(self._pair_codes, code, self._pair_starts[u], end)
        return at if at < end and self._pair_codes[at] == code else None


def _find_all(starts: Array, codes: Array, rows: Array, wanted: Array) -> tuple[Array, Array]:
    """Bisects many rows at once. Gives the searches that succeeded, and where."""
    at, end = starts.take(rows).astype(np.intp), starts.take(rows + 1).astype(np.intp)
    if not len(codes):
        return at[:0], at[:0]
    left = end - at
    for _ in range(int(left.max(initial=0)).bit_length()):
        half = left >> 1
        left -= half
        at += half * (codes.take(at + half, mode="clip") <= wanted)
    found = np.flatnonzero((at < end) & (codes.take(at, mode="clip") == wanted))
    return found, at.take(found)


class _Followers:
    """Rows of followers, each a sorted run of word codes with a level of probability."""

    def __init__(self, arrays: dict[str, Array], name: str) -> None:
        self._words = arrays["coded_words"]
        self._arrays = arrays[f"{name}_codes"], arrays[f"{name}_levels"]
        self._codes, self._levels = (array.data for array in self._arrays)
        self._starts = arrays[f"{name}_starts"].data

    def row(self, row: int) -> tuple[Array, Array]:
        codes, levels = (array[self._starts[row] : self._starts[row + 1]] for array in self._arrays)
        return self._words.take(codes), PROBABILITIES.take(levels)

    def find_all(self, row: int, wanted: Array) -> Array:
        codes, levels = (array[self._starts[row] : self._starts[row + 1]] for array in self._arrays)
        if not len(codes):
            return np.zeros(len(wanted), np.float32)
        at = codes.searchsorted(wanted.astype(codes.dtype))
        is_stored = codes.take(at, mode="clip") == wanted
        found: Array = PROBABILITIES.take(levels.take(at, mode="clip")) * is_stored
        return found

    def find(self, row: int, code: int) -> float:
        """0 if it is not stored."""
        end = self._starts[row + 1]
        at = bisect_left(self._codes, code, self._starts[row], end)
        return _PROBABILITY_LIST[self._levels[at]] if at < end and self._codes[at] == code else 0.0
