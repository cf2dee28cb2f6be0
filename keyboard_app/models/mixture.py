"""The distribution of the next word: the pack's model, tilted to the user, under their n-grams.

recent(w) = (uses in this document + recent_prior × personal(w)) / total
floor(w)  = pack(w | u v) × (recent(w) / pack(w))^tilt × spread(w) × topic(w) / Z
            + recent_share × uses in this document / total

The pack's everyday counts lie over that. Each source's counts for each length of context then form
a layer over everything below:
P(w) = (count(w) − DISCOUNT + (strength + DISCOUNT × distinct) × below(w)) / (total + strength)

Last, the words that the text brings to mind are favoured (associations.py).
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from keyboard_app.languages.ngrams import UNKNOWN
from keyboard_app.languages.topics import REACH
from keyboard_app.models.associations import associations
from keyboard_app.models.document import Document
from keyboard_app.models.everyday import EverydayLayer
from keyboard_app.models.followers import Context, Followers, Source, endings, values_at
from keyboard_app.models.personal import PersonalModel
from keyboard_app.models.unigrams import NEW_WORD
from keyboard_app.models.writing import LONGEST_MATCH
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD, GAP, ORDER

_LONGER = (6, 9)  # symbols
_NO_WORDS = np.zeros(0, np.intp), np.zeros(0, np.float32)
_OWN_SOURCES = (Source.CORPORA, Source.TYPED, Source.DOCUMENT)


@dataclass(frozen=True, slots=True)
class Layer:
    source: Source
    context: Context
    followers: Followers
    strength: float

    def weigh(self) -> tuple[Array, float]:
        """The probability that it gives each follower, and the share left for the layers below."""
        kept, all_kept, total = self.followers.discounted
        total += self.strength
        return kept / total, 1 - all_kept / total


def layers(
    model: PersonalModel, context: Context, document: Document | None = None, order: int = ORDER
) -> Iterator[Layer]:
    """Shortest context first. Their followers include punctuation."""
    tuned = model.interpolation
    in_document = document.followers(context, order) if document else iter(())
    for ending in endings(context, order):
        found = (
            (Source.CORPORA, model.imported.followers(ending)),
            (Source.TYPED, model.typed.followers(ending)),
            (Source.DOCUMENT, next(in_document, None)),
        )
        if not any(followers for _, followers in found):
            return
        for source, followers in found:
            if followers:
                is_open = source is Source.DOCUMENT
                strengths = tuned.document_strengths if is_open else tuned.profile_strengths
                yield Layer(source, ending, followers, strengths[len(ending) - 1])


def _longer_layers(model: PersonalModel, document: Document, shorter: list[Layer]) -> list[Layer]:
    """Where the longest n-grams leave a choice, what followed the matches that go further back."""
    longest = [layer for layer in shorter if len(layer.context) == ORDER - 1]
    if len({word for layer in longest for word in layer.followers.symbols[:2].tolist()}) < 2:
        return []
    context, found = tuple(document.leading(LONGEST_MATCH).tolist()), []
    for source, writing in model.writings().items():
        for length, followers in writing.followers(context, _LONGER):
            found.append(Layer(source, context[-length:], followers, model.interpolation.longer))
    return sorted(found, key=lambda layer: len(layer.context))


class Distribution:
    """`probabilities` is by word, and sums to 1 over the words that may be offered."""

    def __init__(self, model: PersonalModel, document: Document, order: int = ORDER) -> None:
        self.document = document
        self._model, self._unigrams = model, model.unigrams
        tuned, topics = model.interpolation, model.pack.topics
        self._history = model.ngrams.history(document.context)
        leading = document.leading(REACH)
        self._topic = topics.factors(leading, tuned.topic, tuned.topic_memory) if topics else None
        self.layers = [
            Layer(layer.source, layer.context, words, layer.strength)
            for layer in layers(model, document.context, document, order)
            if (words := layer.followers.words)
        ]
        if order == ORDER:
            self.layers += _longer_layers(model, document, self.layers)
        # From the top down, so that the long array is scaled once.
        self._amounts: list[Array] = []
        left = 1.0
        for layer in reversed(self.layers):
            amounts, below = layer.weigh()
            amounts *= self._unigrams.belongs.take(layer.followers.symbols)
            if len(layer.context) == 1 and order > 2:
                amounts = self._fitted(amounts, layer.followers.symbols)
            amounts *= left
            self._amounts.insert(0, amounts)
            left *= below
        mass = max(1 - sum(float(a.sum()) for a in self._amounts), left)  # against rounding
        self.everyday = EverydayLayer(model, document, self._own_uses())
        self._usual, mass = self.everyday.amounts(mass, self._unigrams.offerable, order)
        self.probabilities = self._floor(order, mass)
        for usual_words, amounts in self._usual:
            self.probabilities[usual_words] += amounts
        for layer, amounts in zip(self.layers, self._amounts, strict=True):
            self.probabilities[layer.followers.symbols] += amounts
        self._associated, self._growth = _NO_WORDS, 1.0
        if order == ORDER:
            self._favour_associated()

    def sources(self, words: Array) -> dict[Source, Array]:
        """What share of each word's probability came from where."""
        model, unigrams, recent = self._model, self._unigrams, self.document.recent
        tuned = model.interpolation
        factors = np.maximum(values_at(*self._associated, words), 1)
        total = np.maximum(self.probabilities[words] * np.float64(self._growth) / factors, 1e-30)
        shares = {source: np.zeros(len(words)) for source in _OWN_SOURCES}
        for layer, amounts in zip(self.layers, self._amounts, strict=True):
            shares[layer.source] += values_at(layer.followers.symbols, amounts, words) / total
        everyday = sum(values_at(*each, words) for each in self._usual) / total
        floor = np.maximum(1 - sum(shares.values()) - everyday, 0)

        # What the tilt added to the floor is credited to the sources that caused it.
        scale = tuned.recent_prior / unigrams.total
        causes = {
            Source.CORPORA: scale * unigrams.corpus_uses(_beyond(model.imported.unigrams, words)),
            Source.TYPED: scale
            * values_at(model.typed.unigrams.symbols, unigrams.typed_uses, words),
            Source.DOCUMENT: values_at(recent.symbols, recent.weights, words),
        }
        now = tuned.recent_prior * unigrams.personal[words] + causes[Source.DOCUMENT]
        usual = _beyond(model.lexicon.frequency, words) * (
            tuned.recent_prior + recent.weights.sum()
        )
        uplift = floor * (1 - np.minimum(usual / np.maximum(now, 1e-30), 1) ** tuned.tilt)
        all_causes = np.maximum(sum(causes.values()), 1e-30)
        for source, cause in causes.items():
            shares[source] += uplift * cause / all_causes
        shares = {source: share / factors for source, share in shares.items()}
        shares[Source.DOCUMENT] += 1 - 1 / factors  # its words brought these to mind
        return {Source.GENERAL: np.maximum(1 - sum(shares.values()), 0), **shares}

    def _favour_associated(self) -> None:
        words, factors = self._associated = associations(self._model, self.document)
        if len(words):
            plain = self.probabilities.take(words)
            self.probabilities[words] = favoured = plain * factors
            self._growth = 1 + float((favoured - plain).sum())
            self.probabilities *= 1 / self._growth

    def _fitted(self, amounts: Array, words: Array) -> Array:
        """The pack knows more of the place than a user's bigram does. The sum never grows."""
        fitted: Array = amounts * self._model.ngrams.lift(self._history, words)
        if self._topic is not None:
            is_listed = words < len(self._topic)
            topic = self._topic.take(words[is_listed])
            fitted[is_listed] *= topic**self._model.interpolation.bigram_topic
        fitted *= min(1, amounts.sum() / (fitted.sum() or 1))
        return fitted

    def _own_uses(self) -> list[float]:
        uses = [0.0] * (ORDER - 1)
        for layer in self.layers:
            if layer.source is not Source.DOCUMENT and len(layer.context) < ORDER:
                uses[len(layer.context) - 1] += layer.followers.discounted[2]
        return uses

    def _floor(self, order: int, mass: float) -> Array:
        pack, ngrams, tuned = self._model.pack, self._model.ngrams, self._model.interpolation
        unigrams, recent = self._unigrams, self.document.recent
        words = recent.symbols
        uses = recent.weights * unigrams.offerable.take(words)
        for at in map(recent.place, everyday.greetings if (everyday := pack.everyday) else ()):
            if at is not None:
                uses[at] = 0  # the "Dear" that opens a letter says nothing of the rest
        u, v = self._history
        history = u if order > 2 else GAP, v if order > 1 else GAP
        floor = ngrams.distribution(history, len(unigrams.tilt), NEW_WORD, skip=True)
        here = unigrams.personal.take(words) + uses / tuned.recent_prior
        boosted = floor.take(words) * (here / unigrams.general.take(words)) ** tuned.tilt
        boosted *= unigrams.spread.take(words)
        floor *= unigrams.tilt
        floor[words] = boosted
        if self._topic is not None:
            floor[: len(self._topic)] *= self._topic

        previous = self.document.context[-1]
        uses[words == previous] *= tuned.repeat
        floor[previous] *= tuned.repeat
        per_use = mass * tuned.recent_share / (tuned.recent_prior + float(uses.sum()))
        floor *= (mass - per_use * float(uses.sum())) / (float(np.einsum("i->", floor)) or 1)
        floor[words] += uses * per_use
        return floor


def likelihood(model: PersonalModel, context: Context, symbol: int, order: int = 3) -> float:
    """P(symbol | context) for one symbol, in microseconds: no tilt, and no open document."""
    probability = model.ngrams.probability(model.ngrams.history(context), symbol)
    if symbol >= FIRST_WORD:
        personal = float(model.unigrams.personal[symbol])
        share = model.interpolation.recent_share
        probability += share * (max(personal, UNKNOWN * 1e-3) - probability)
    for layer in layers(model, context, order=order):
        amounts, below = layer.weigh()
        at = layer.followers.place(symbol)
        probability = probability * below + (0 if at is None else float(amounts[at]))
    return probability


def _beyond(values: Array, words: Array) -> Array:
    """Values by word, with 0 for the words past their end."""
    result = np.zeros(len(words))
    result[words < len(values)] = values[words[words < len(values)]]
    return result
