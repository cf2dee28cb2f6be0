"""The shipped model of general English: a back-off trigram model, smoothed by word classes.

P(w | u v) is the stored trigram if there is one, else backoff(u v) × P(w | v).
P(w | v) is the stored bigram if there is one, else backoff(v) × P(w) × affinity(class v, class w).
"""

from bisect import bisect_left
from collections.abc import Sequence
from enum import IntFlag

import numpy as np

from keyboard_app.models.wordlist import WordList
from keyboard_app.storage.arrays import Array, load_arrays, shipped
from keyboard_app.text import symbols
from keyboard_app.text.symbols import COMMA, GAP, NUMBER, SIGNS

# What each of a byte's 256 values stands for. Likely words get the finest steps.
PROBABILITIES = np.exp(-18 * np.linspace(1, 0, 256) ** 1.5).astype(np.float32)
AFFINITIES = np.exp(np.linspace(-4, 4, 256)).astype(np.float32)
UNKNOWN = 2e-7  # P(w) for a word outside the model

_UNHEARD = (symbols.OTHER_MARK, symbols.HYPHEN, symbols.FULL_STOP)  # the model comes from speech
_NAME_CLASS = 0


class Flag(IntFlag):
    DICTIONARY = 1  # in the word list; the others are names and new words, known from usage
    AMERICAN = 2
    BRITISH = 4
    OBSCENE = 8


class BaseModel:
    def __init__(self) -> None:
        self._arrays = arrays = load_arrays(shipped("english"))
        self.words = WordList(arrays["words"])
        self.capital_forms = WordList(arrays["capital_forms"])
        self.capital_share = arrays["capital_share"]
        self.flags = arrays["flags"]
        self.unigram = arrays["unigram"]  # the n-grams' own
        self.frequency = arrays["frequency"]  # the best estimate for written text
        self.fingerprint = WordList(arrays["fingerprint"])[0]  # of the words' numbering
        self.size = len(self.words)
        self._classes = arrays["classes"].astype(np.intp)
        self._coded = arrays["coded_words"]
        # Single values come out of a memoryview several times faster than out of an array.
        self._cells = {n: a.data for n, a in arrays.items() if a.dtype.char in "BHIlqLf"}
        self._stand_ins = {SIGNS.index(":"): COMMA, SIGNS.index(";"): COMMA}
        self._stand_ins[NUMBER] = self.words.find("twenty") or GAP

    def history(self, context: Sequence[int]) -> tuple[int, int]:
        """The last two symbols that this model can use; GAP where it has nothing."""
        heard = [GAP, GAP, *(symbol for symbol in context if symbol not in _UNHEARD)]
        u, v = (self._stand_ins.get(s, s) if s < self.size else GAP for s in heard[-2:])
        return u, v

    def weighted(self, history: tuple[int, int], weights: Array, unigram: Array) -> Array:
        """P(w | history) × weights[w], for every w, where `unigram` is P(w) × weights[w].

        The arrays may be longer than the model: the words beyond it are taken for names.
        """
        u, v = history
        arrays, classes = self._arrays, self._classes
        pair = self._pair(u, v)
        pair_backoff = 1.0 if pair is None else float(arrays["pair_backoff"][pair])
        skip = AFFINITIES[arrays["skip_class"][classes[u]]]
        by_class = AFFINITIES[arrays["next_class"][classes[v]]] * skip
        by_class *= pair_backoff * arrays["bigram_backoff"][v]

        result = np.empty_like(unigram)
        by_class.take(classes, out=result[: self.size], mode="clip")
        result[self.size :] = by_class[_NAME_CLASS]
        result *= unigram
        words, stored = self._row("bigram", v)
        result[words] = (
            stored * (skip * pair_backoff).take(classes.take(words)) * weights.take(words)
        )
        if pair is not None:
            words, stored = self._row("trigram", pair)
            result[words] = stored * skip.take(classes.take(words)) * weights.take(words)
        return result

    def probability(self, history: tuple[int, int], word: int) -> float:
        """P(word | history). FULL_STOP as the word is the end of the sentence."""
        u, v = history
        code, backoff = self._code(word), 1.0
        if (pair := self._pair(u, v)) is not None:
            if (stored := self._stored("trigram", pair, code)) is not None:
                return stored
            backoff = float(self._arrays["pair_backoff"][pair])
        if (stored := self._stored("bigram", v, code)) is not None:
            return backoff * stored
        cells = self._cells
        known = word < self.size
        level = cells["next_class"][
            cells["classes"][v], cells["classes"][word] if known else _NAME_CLASS
        ]
        unigram = cells["unigram"][word] if known else UNKNOWN
        return backoff * cells["bigram_backoff"][v] * unigram * float(AFFINITIES[level])

    def before(self, word: int) -> Array:
        """P(word | v) for every v."""
        arrays = self._arrays
        by_class = AFFINITIES[arrays["next_class"][:, self._classes[word]]] * self.unigram[word]
        result: Array = by_class.take(self._classes) * arrays["bigram_backoff"]
        if (code := self._code(word)) is not None:
            rows = np.flatnonzero(arrays["bigram_codes"] == code).astype(np.uint32)
            owners = arrays["bigram_starts"].searchsorted(rows, "right") - 1
            result[owners] = PROBABILITIES[arrays["bigram_levels"][rows]]
        return result

    def _code(self, word: int) -> int | None:
        return _find(self._cells["coded_words"], word, 0, len(self._coded))

    def _pair(self, u: int, v: int) -> int | None:
        starts = self._cells["pair_starts"]
        return _find(self._cells["pair_codes"], self._code(v), starts[u], starts[u + 1])

    def _row(self, table: str, row: int) -> tuple[Array, Array]:
        starts = self._cells[f"{table}_starts"]
        rows = slice(starts[row], starts[row + 1])
        words = self._coded.take(self._arrays[f"{table}_codes"][rows])
        return words, PROBABILITIES.take(self._arrays[f"{table}_levels"][rows])

    def _stored(self, table: str, row: int, code: int | None) -> float | None:
        cells = self._cells
        starts = cells[f"{table}_starts"]
        at = _find(cells[f"{table}_codes"], code, starts[row], starts[row + 1])
        return None if at is None else float(PROBABILITIES[cells[f"{table}_levels"][at]])


def _find(values: Sequence[int], value: int | None, start: int, end: int) -> int | None:
    if value is None:
        return None
    at = bisect_left(values, value, start, end)
    return at if at < end and values[at] == value else None
