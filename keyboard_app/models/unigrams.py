"""How often this user uses each word. Worked out when the profile changes, not at each key."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from keyboard_app.languages.pack import BLANK, Pack
from keyboard_app.models.foreign import ForeignWords
from keyboard_app.models.imported import ImportedCounts
from keyboard_app.models.typed import TypedCounts
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD

DISCOUNT = 0.5
NEW_WORD = 4e-6  # the pack's P(w) for a word that only the user has
CORPUS_WORDS = 40_000  # corpora count for at most this many, so that typing still tells
CAPITAL_PRIOR_USES = 2
_FOREIGN = 0.01  # what a use counts for, of a word from another of the user's languages


@dataclass(frozen=True)
class Interpolation:
    """How far the user's words count against the pack's. mixture.py has the formulas."""

    prior_words: float = 4000  # the pack's frequencies count for this many of the user's own words
    tilt: float = 0.8
    recent_prior: float = 450
    recent_share: float = 0.05
    repeat: float = 0.1  # the word just typed is the most recent of all, yet seldom comes next
    topic: float = 14  # how far words of the same topic as the last ones are favoured
    bigram_topic: float = 0.3  # the power of that which falls on the user's bigrams
    topic_memory: float = 11  # words that tell of it
    profile_strengths: Sequence[float] = (60, 10, 3, 2)  # by the context's length
    longer: float = 2  # the strength of contexts beyond those
    document_strengths: Sequence[float] = (30, 8, 4, 3)


class Unigrams:
    """Arrays by word. A word that must not be offered has 0 in all but `general`."""

    def __init__(
        self,
        pack: Pack,
        typed: TypedCounts,
        imported: ImportedCounts,
        dictionary: Array,
        offerable: Array,
        foreign: ForeignWords,
    ) -> None:
        self.offerable = offerable
        self._lexicon, self._typed, self._imported = pack.lexicon, typed, imported
        tuned = pack.tuned(Interpolation)
        self.general = self._padded(pack.ngrams.unigram, NEW_WORD)
        self.general[:FIRST_WORD] = 1  # a sign that the n-grams lack has 0

        weights = typed.unigrams.weights
        self.typed_uses = weights - DISCOUNT * np.minimum(weights, 1)
        self.corpus_scale = CORPUS_WORDS / max(float(imported.unigrams.sum()), CORPUS_WORDS)
        self.capital_share = self._capital_share()
        uses = np.zeros(len(offerable), np.float32)
        uses[: len(imported.unigrams)] = self.corpus_uses(imported.unigrams)
        uses[typed.unigrams.symbols] += self.typed_uses
        # What the user's counts are worth here: 0 for a word that must not be offered.
        self.belongs = offerable.astype(np.float32)
        strangers = foreign.among(uses, self.capital_share)
        self.belongs[strangers] *= 0 if pack.code == BLANK else _FOREIGN
        uses[strangers] *= self.belongs[strangers]
        uses[: len(pack.lexicon)] += pack.lexicon.frequency * tuned.prior_words
        uses[dictionary] += DISCOUNT / 10
        uses *= offerable
        self.total = max(float(uses.sum()), tuned.prior_words / 2)  # a blank pack adds none

        self.personal: Array = uses / np.float32(self.total)
        self.tilt: Array = (self.personal / self.general) ** np.float32(tuned.tilt)
        self.spread = self._padded(imported.spread, 1)
        self.tilt *= self.spread

    def corpus_uses(self, counts: Array) -> Array:
        return np.maximum(counts - DISCOUNT, 0) * self.corpus_scale

    def _capital_share(self) -> Array:
        """How often each word has a capital inside a sentence."""
        capitals = self._padded(self._lexicon.capital_share, 0.5) * CAPITAL_PRIOR_USES
        uses = np.full_like(capitals, CAPITAL_PRIOR_USES)
        capitals[: len(self._imported.capitals)] += self._imported.capitals
        uses[: len(self._imported.unigrams)] += self._imported.unigrams
        capitals[self._typed.capitals.symbols] += self._typed.capitals.counts
        uses[self._typed.unigrams.symbols] += self._typed.unigrams.counts
        share: Array = np.minimum(capitals / uses, 1)
        return share

    def _padded(self, values: Array, fill: float) -> Array:
        result = np.empty(len(self.offerable), np.float32)
        result[: len(values)] = values
        result[len(values) :] = fill
        return result
