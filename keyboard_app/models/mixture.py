"""The distribution of the next word: general English, tilted to the user, under their n-grams.

recent(w) = (uses in this document + RECENT_PRIOR × personal(w)) / total
floor(w)  = base(w | u v) × (recent(w) / base(w))^TILT / Z
            + RECENT_SHARE × uses in this document / total

Each source's counts for each length of context then form a layer over everything below:
P(w) = (count(w) − DISCOUNT + (strength + DISCOUNT × distinct) × below(w)) / (total + strength)
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from keyboard_app.models.base import UNKNOWN
from keyboard_app.models.document import Document
from keyboard_app.models.followers import Context, Followers, Source, endings, values_at
from keyboard_app.models.knowledge import Knowledge
from keyboard_app.models.unigrams import TILT
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD, GAP, ORDER

# Found by coordinate search on keys saved and first guesses, over seven kinds of text.
RECENT_PRIOR = 450
RECENT_SHARE = 0.04
REPEAT = 0.1  # the word just typed is the most recent of all, yet seldom comes next
STRENGTHS = {  # by the context's length
    Source.CORPORA: (60, 10, 3, 2),
    Source.TYPED: (60, 10, 3, 2),
    Source.DOCUMENT: (30, 8, 4, 3),
}


@dataclass(frozen=True, slots=True)
class Layer:
    source: Source
    context: Context
    followers: Followers

    def weigh(self) -> tuple[Array, float]:
        """The probability that it gives each follower, and the share left for the layers below."""
        kept, all_kept, total = self.followers.discounted
        total += STRENGTHS[self.source][len(self.context) - 1]
        return kept / total, 1 - all_kept / total


def layers(
    knowledge: Knowledge, context: Context, document: Document | None = None, order: int = ORDER
) -> Iterator[Layer]:
    """Shortest context first. Their followers include punctuation."""
    in_document = document.followers(context, order) if document else iter(())
    for ending in endings(context, order):
        found = (
            (Source.CORPORA, knowledge.imported.followers(ending)),
            (Source.TYPED, knowledge.typed.followers(ending)),
            (Source.DOCUMENT, next(in_document, None)),
        )
        if not any(followers for _, followers in found):
            return
        yield from (Layer(source, ending, followers) for source, followers in found if followers)


class Distribution:
    """`probabilities` is by word, and sums to 1 over the words that may be offered."""

    def __init__(self, knowledge: Knowledge, document: Document, order: int = ORDER) -> None:
        self.document = document
        self._knowledge, self._unigrams = knowledge, knowledge.unigrams
        self.layers = [
            Layer(layer.source, layer.context, words)
            for layer in layers(knowledge, document.context, document, order)
            if (words := layer.followers.words)
        ]
        # From the top down, so that the long array is scaled once.
        self._amounts: list[Array] = []
        left = 1.0
        for layer in reversed(self.layers):
            amounts, below = layer.weigh()
            amounts *= self._unigrams.offerable.take(layer.followers.symbols)
            amounts *= left
            self._amounts.insert(0, amounts)
            left *= below
        self.probabilities = self._floor(order, 1 - sum(float(a.sum()) for a in self._amounts))
        for layer, amounts in zip(self.layers, self._amounts, strict=True):
            self.probabilities[layer.followers.symbols] += amounts

    def sources(self, words: Array) -> dict[Source, Array]:
        """What share of each word's probability came from where."""
        knowledge, unigrams, recent = self._knowledge, self._unigrams, self.document.recent
        total = np.maximum(self.probabilities[words].astype(np.float64), 1e-30)
        shares = {source: np.zeros(len(words)) for source in STRENGTHS}
        for layer, amounts in zip(self.layers, self._amounts, strict=True):
            shares[layer.source] += values_at(layer.followers.symbols, amounts, words) / total
        floor = np.maximum(1 - sum(shares.values()), 0)

        # What the tilt added to the floor is credited to the sources that caused it.
        scale = RECENT_PRIOR / unigrams.total
        causes = {
            Source.CORPORA: scale
            * unigrams.corpus_uses(_beyond(knowledge.imported.unigrams, words)),
            Source.TYPED: scale
            * values_at(knowledge.typed.unigrams.symbols, unigrams.typed_uses, words),
            Source.DOCUMENT: values_at(recent.symbols, recent.weights, words),
        }
        now = RECENT_PRIOR * unigrams.personal[words] + causes[Source.DOCUMENT]
        usual = _beyond(knowledge.base.frequency, words) * (RECENT_PRIOR + recent.weights.sum())
        uplift = floor * (1 - np.minimum(usual / np.maximum(now, 1e-30), 1) ** TILT)
        all_causes = np.maximum(sum(causes.values()), 1e-30)
        for source, cause in causes.items():
            shares[source] += uplift * cause / all_causes
        return {Source.GENERAL: np.maximum(1 - sum(shares.values()), 0), **shares}

    def _floor(self, order: int, mass: float) -> Array:
        base, unigrams, recent = self._knowledge.base, self._unigrams, self.document.recent
        words = recent.symbols
        uses = recent.weights * unigrams.offerable.take(words)
        tilt, tilted = unigrams.tilt, unigrams.tilted
        u, v = base.history(self.document.context)

        # Lending the two arrays this document's values saves copying them at every word.
        usual = tilt.take(words), tilted.take(words)
        general = unigrams.general.take(words)
        tilt[words] = boosted = (
            (unigrams.personal.take(words) + uses / RECENT_PRIOR) / general
        ) ** TILT
        tilted[words] = boosted * general
        try:
            floor = base.weighted((u if order > 2 else GAP, v if order > 1 else GAP), tilt, tilted)
        finally:
            tilt[words], tilted[words] = usual

        previous = self.document.context[-1]
        uses[words == previous] *= REPEAT
        floor[previous] *= REPEAT
        per_use = mass * RECENT_SHARE / (RECENT_PRIOR + float(uses.sum()))
        floor *= (mass - per_use * float(uses.sum())) / float(np.einsum("i->", floor))
        floor[words] += uses * per_use
        return floor


def likelihood(knowledge: Knowledge, context: Context, symbol: int, order: int = 3) -> float:
    """P(symbol | context) for one symbol, in microseconds: no tilt, and no open document."""
    base = knowledge.base
    probability = base.probability(base.history(context), symbol)
    if symbol >= FIRST_WORD:
        personal = float(knowledge.unigrams.personal[symbol])
        probability += RECENT_SHARE * (max(personal, UNKNOWN * 1e-3) - probability)
    for layer in layers(knowledge, context, order=order):
        amounts, below = layer.weigh()
        at = layer.followers.place(symbol)
        probability = probability * below + (0 if at is None else float(amounts[at]))
    return probability


def _beyond(values: Array, words: Array) -> Array:
    """Values by word, with 0 for the words past their end."""
    result = np.zeros(len(words))
    result[words < len(values)] = values[words[words < len(values)]]
    return result
