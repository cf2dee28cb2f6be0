"""Estimates a trigram model from frequencies, a list of common pairs, and a little running text.

Each step is the prior of the next: word frequencies; times the affinity of word classes; raised
for the pairs that are common on the web; then the texts' bigrams, and last their trigrams.
"""

from dataclasses import dataclass

import numpy as np
from ngram_tables import Level, ngram_arrays, quantise
from scipy.sparse import coo_array, csr_array

from keyboard_app.languages.ngrams import AFFINITIES
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import COMMA, FULL_STOP, GAP, HYPHEN, NUMBER, START
from packing.classes import affinity
from packing.counts import Stream, count_pairs

SIGN_SHARES = {COMMA: 0.05, FULL_STOP: 0.05, START: 0.05, NUMBER: 0.015, HYPHEN: 0.005}
MAX_CODED = 65_000


@dataclass(frozen=True)
class Constants:
    class_power: float = 0.9  # how far classes are trusted
    skip_power: float = 0.5
    class_prior: float = 1.0
    threshold: float = 4e-7  # about how frequent a pair must be to be on the web's list
    chance_power: float = 0.1  # pairs that chance favours are further above it
    variant_power: float = 1.7  # and so are those that are listed in several cases
    listed_gain: float = 1.0
    discount: float = 0.7
    repeat_power: float = 0.85  # a text's repeated pairs say more about it than about the language
    topic_power: float = 0.8  # how far a text's favourite words are brought back to wordfreq's
    prior_count: float = 8.0
    prior_types: float = 4.0
    trigram_prior_count: float = 2.0
    trigram_prior_types: float = 3.0
    bigrams: int = 450_000
    trigrams: int = 110_000


def all_pairs(web: csr_array, streams: list[Stream], distance: int = 1) -> csr_array:
    """Each pair counts little more than once: rare pairs are what a class must stand in for."""
    counts = (count_pairs(*each.windows(0, distance), web.shape[0]) for each in streams)
    return sum((c.sqrt() * s.weight for c, s in zip(counts, streams, strict=True)), web)


class Estimator:
    def __init__(
        self, frequency: Array, classes: Array, web: csr_array, streams: list[Stream], c: Constants
    ) -> None:
        self._classes, self._web, self._streams, self._c = classes, web, streams, c
        self._size = len(frequency)
        self._unigram = frequency * (1 - sum(SIGN_SHARES.values()) + SIGN_SHARES[START])
        self._unigram[list(SIGN_SHARES)] = list(SIGN_SHARES.values())
        self._next = self._affinity(all_pairs(web, streams), c.class_power)
        self._affinities = AFFINITIES[self._next].astype(np.float64)
        self._followers = self._unigram.copy()  # what the run-time model spreads its back-off over
        self._followers[[START, COMMA]] = 0
        self._row_sums = self._affinities @ np.bincount(classes, self._followers)

    def arrays(self) -> dict[str, Array]:
        skips = all_pairs(self._web * 0, self._streams, 2)
        arrays = {
            "unigram": self._unigram.astype(np.float32),
            "classes": self._classes.astype(np.uint16),
            "next_class": self._next,
            "skip_class": self._affinity(skips, self._c.skip_power),
        }
        bigrams, trigrams = self._trigrams(self._bigrams())
        return arrays | ngram_arrays(arrays | {"words": self._unigram}, bigrams, trigrams)

    def _affinity(self, pairs: csr_array, power: float) -> Array:
        levels = quantise(affinity(pairs, self._classes, self._c.class_prior) ** power, AFFINITIES)
        return levels & 0xFC | 2  # coarser steps lose nothing, and compress better

    def _by_class(self, left: Array, right: Array) -> Array:
        """P(right | left), from their classes alone."""
        before = self._classes[left]
        weight = self._affinities[before, self._classes[right]] / self._row_sums[before]
        return self._followers[right] * weight

    def _bigrams(self) -> Level:
        c, size = self._c, self._size
        web = self._web.tocoo()
        chance = self._unigram[web.row] * self._by_class(web.row, web.col)
        joint = c.threshold * (chance / c.threshold) ** c.chance_power * web.data**c.variant_power
        raised = (joint + c.listed_gain * chance) / self._unigram[web.row]
        whole = 1 + np.bincount(web.row, raised, size)

        keys, counts, types = self._text_counts(0, 1)
        left, right = np.divmod(keys, size)
        prior = c.prior_count + c.prior_types * np.bincount(left, types, size)
        total = prior + np.bincount(left, counts, size)
        backoff = prior / total / whole
        from_web = count_pairs(web.row, web.col, size, raised * backoff[web.row])
        extra = coo_array(from_web + count_pairs(left, right, size, counts / total[left]))
        left, right = extra.row.astype(np.int64), extra.col.astype(np.int64)
        backed_off = backoff[left] * self._by_class(left, right)
        probability = extra.data + backed_off
        gain = (self._unigram[left] + 1e-3 * (left == GAP)) * probability
        gain *= np.log(probability / backed_off)
        kept = _best(gain * self._is_coded(right), c.bigrams)
        return Level(np.column_stack([left, right])[kept], probability[kept], np.ones(len(kept)))

    def _is_coded(self, words: Array) -> Array:
        return self._unigram[words] > np.sort(self._unigram)[::-1][: MAX_CODED + 1][-1]

    def _text_counts(self, *offsets: int) -> tuple[Array, Array, Array]:
        """Each n-gram as one number; its discounted count; and the weight of its texts."""
        c, parts = self._c, []
        for stream in self._streams:
            columns = stream.windows(*offsets)
            keys = np.ravel_multi_index(columns, [self._size] * len(offsets))
            keys, counts = np.unique(keys[columns[-1] != COMMA], return_counts=True)
            seen = np.bincount(stream.symbols, minlength=self._size)
            topical = (self._unigram * len(stream.symbols) + 2) / (seen + 2)
            counts = (counts**c.repeat_power - c.discount) * stream.weight
            counts *= np.minimum(topical[keys % self._size], 2) ** c.topic_power
            parts.append((keys, counts, np.full(len(keys), c.discount * stream.weight)))
        keys, counts, types = map(np.concatenate, zip(*parts, strict=True))
        keys, row = np.unique(keys, return_inverse=True)
        return keys, np.bincount(row, counts), np.bincount(row, types)

    def _trigrams(self, bigrams: Level) -> tuple[Level, Level]:
        """And the bigrams again, with their back-off weights. Both ends must be stored bigrams."""
        c, size = self._c, self._size
        stored = bigrams.words @ [size, 1]
        keys, counts, types = self._text_counts(0, 1, 2)
        context, ending = _rows(stored, keys // size), _rows(stored, keys % size**2)
        keys, counts, types, context, ending = (
            column[context >= 0] for column in (keys, counts, types, context, ending)
        )
        prior = c.trigram_prior_count + c.trigram_prior_types * np.bincount(context, types)
        total = prior + np.bincount(context, counts)
        lower = bigrams.probability[ending]
        backed_off = lower * (prior / total)[context]
        probability = counts / total[context] + backed_off
        reach = (self._unigram[bigrams.words[:, 0]] * bigrams.probability)[context]
        gain = reach * probability * np.log(probability / lower)
        kept = _best(gain * (ending >= 0) * (keys // size**2 != GAP), c.trigrams)
        left_over, unseen = (
            1 - np.bincount(context[kept], each[kept], len(stored)) for each in (probability, lower)
        )
        words = np.column_stack(np.unravel_index(keys[kept], [size] * 3))
        return (
            Level(bigrams.words, bigrams.probability, left_over / unseen),
            Level(words, probability[kept], np.ones(len(kept))),
        )


def _best(gain: Array, most: int) -> Array:
    rows = np.argsort(-gain, kind="stable")[:most]
    return np.sort(rows[gain[rows] > 0])


def _rows(keys: Array, wanted: Array) -> Array:
    """-1 for those that are missing."""
    rows = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[rows] == wanted, rows, -1)
