"""Real words in the wrong place: "a letter form my bank".

A word is doubted when one of its confusion set fits the trigrams around it better by more than
that other's cost, which holds all that does not depend on the place and is worked out beforehand.
A lead is the log-odds that the other was meant. All of a text's words are weighed at once.
"""

from dataclasses import dataclass

import numpy as np

from keyboard_app.languages.ngrams import LanguageModel
from keyboard_app.languages.pack import Pack
from keyboard_app.spelling.tables import Tables
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD, FULL_STOP, GAP, START

_MOST_SUITED = 4.0  # nats of fit with one neighbour
_BEST_FIT = 7.0  # other words that would need to gain more are not worth the time
_LONE_DOUBT, _COMMON = 1.2, 3e-5  # for each nat of rarity, with no sentence to speak for a word


@dataclass(frozen=True)
class RealWordWeights:
    """The terms of a doubt's log odds. resources/recipes/tune.py refits them on marked errors."""

    fit: float = 0.58  # of log P(symbol | the two before) / P(symbol), for three symbols
    suited: float = 0.15  # more, for another that suits a neighbour, beyond being less odd
    odd: float = 0.2  # more, for the written word's worst fit
    next_class: float = 0.42
    skip_class: float = 1.24
    bar: float = -1.5
    wary: float = 1.0  # more, for what the model has seldom met: capitals, hyphens, possessives
    among_errors: float = 0.8  # less, times log(1 + the misspellings nearby)


class RealWordDetector:
    def __init__(self, pack: Pack, tables: Tables) -> None:
        self.weights = pack.tuned(RealWordWeights)
        self._lexicon, self._ngrams, self._tables = pack.lexicon, pack.ngrams, tables

    def leads(self, symbols: Array, places: Array, least: float) -> tuple[Array, Array, Array]:
        """Places, the words that may be meant there, and their leads; the highest first.

        The symbols are padded, and the words at `places` are in the lexicon.
        """
        words = symbols[places]
        u, v = self._ngrams.histories(symbols, places)
        x = self._following(symbols[places + 1])
        y = np.where(x >= FIRST_WORD, self._following(symbols[places + 2]), GAP)
        owners, others, leads = self.compare(np.array([u, v, words, x, y]), least)
        order = np.argsort(-leads, kind="stable")
        return places[owners[order]], others[order], leads[order]

    def compare(self, windows: Array, least: float) -> tuple[Array, Array, Array]:
        """For columns of five symbols, with GAP for those not known: a column, a word, a lead."""
        owners, others, costs = self._tables.confusion_sets(windows[2])
        if not len(owners):
            return owners, others, costs
        weights, fits = self.weights, self._fits(windows)
        own = weights.fit * fits.sum(axis=0) + self._by_class(windows)
        own += weights.odd * np.minimum(fits[:2].min(axis=0), 0)
        is_lone = (windows[1] < FIRST_WORD) & (windows[3] == GAP)
        if is_lone.any():
            rarity = np.log(_COMMON / self._lexicon.frequency[windows[2, is_lone]]).clip(min=0)
            own[is_lone] = np.where(windows[1, is_lone] == START, -_LONE_DOUBT * rarity, np.inf)
        changed = windows.take(owners, axis=1)
        changed[2] = others
        has_context = ~is_lone[owners]
        leads = self._by_class(changed) * has_context - own[owners] - costs
        hopeful = np.flatnonzero(leads + _BEST_FIT > least)
        fits = self._fits(changed.take(hopeful, axis=1)) * has_context[hopeful]
        leads = leads[hopeful] + weights.fit * fits.sum(axis=0)
        leads += weights.suited * np.minimum(fits[:2], _MOST_SUITED).sum(axis=0)
        ahead = hopeful[leads > least]
        return owners[ahead], others[ahead], leads[leads > least]

    def _following(self, symbols: Array) -> Array:
        """Only a word that has n-grams, or the sentence's end, speaks for the word before it."""
        is_word = (symbols >= FIRST_WORD) & (symbols < len(self._lexicon))
        return np.where(is_word | (symbols == FULL_STOP), symbols, GAP)

    def _fits(self, windows: Array) -> Array:
        """[0 to 2, column]: for the middle word and the two symbols after it."""
        known = windows[2:] != GAP
        u, v, symbols = (windows[at : at + 3][known] for at in range(3))
        fits = np.zeros(known.shape, np.float32)
        chances = self._ngrams.probabilities(u, v, symbols)
        fits[known] = np.log(chances / self._ngrams.unigram.take(symbols))
        return fits

    def _by_class(self, windows: Array) -> Array:
        return class_fit(self._ngrams, windows, self.weights.next_class, self.weights.skip_class)


def class_fit(ngrams: LanguageModel, windows: Array, beside: float, apart: float) -> Array:
    """How well each middle word's class suits those beside it, and those two away."""
    near = ngrams.log_affinities("next", windows[1:3], windows[2:4])
    far = ngrams.log_affinities("skip", windows[0:3:2], windows[2:5:2])
    near[1] *= windows[3] != GAP
    far[1] *= windows[4] != GAP
    return np.asarray((beside * near + apart * far).sum(axis=0))
