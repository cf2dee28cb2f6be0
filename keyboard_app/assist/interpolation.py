"""Turns the network's next token into a distribution over words, with the n-gram model's help.

A token's probability is shared among the spellings that begin with it, in proportion to the n-gram
model's probability for each. So a word that may not be offered, which has 0 there, has 0 here.

score(w) = network(w) × (personal(w) / general(w))^TILT + NGRAM_WEIGHT × ngram(w) + matches(w)

where matches(w) is what the user's own contexts of two words or more give w.
"""

import numpy as np

from keyboard_app.assist.messages import spellings
from keyboard_app.languages.ngrams import UNKNOWN
from keyboard_app.models.followers import Source
from keyboard_app.models.mixture import Distribution
from keyboard_app.models.personal import NEVER_LOWER, PersonalModel, Votes
from keyboard_app.storage.arrays import Array

TILT = 0.2
NGRAM_WEIGHT = 0.12
_CASE_WEIGHT = 0.9  # below 1, so that a spelling with every vote, such as McIvor, keeps it
_ODD_CASE = 0.05  # the least chance that a word has, or lacks, a capital
_TITLE_SHARE = 0.8  # of the uses with a capital
_TINY = np.float32(1e-30)


def capital_form(model: PersonalModel, word: int) -> str:
    return model.lexicon.capital_forms[word] if word in model.lexicon else ""


class AssistedDistribution:
    """What the network and the n-gram model together expect at one place in a text."""

    def __init__(
        self, model: PersonalModel, ngram: Distribution, next_token: Array, first_tokens: Array
    ) -> None:
        """`first_tokens` is by spelling and word, and may lack the newest words."""
        self._model = model
        known = first_tokens.shape[1]
        self._by_spelling = np.zeros((3, len(ngram.probabilities)), np.float32)
        prior = _spelling_prior(model, ngram)[:, :known]
        claimed = np.bincount(first_tokens.ravel(), prior.ravel(), len(next_token))
        per_claim = next_token / (claimed.astype(np.float32) + _TINY)
        np.multiply(per_claim.take(first_tokens), prior, out=self._by_spelling[:, :known])

        self._network = self._by_spelling.sum(axis=0)
        self._network /= self._network.sum() + _TINY  # given that a word comes next
        self._network *= _tilt(model, len(self._network))
        self.probabilities: Array = self._network + NGRAM_WEIGHT * ngram.probabilities
        _add_matches(model, ngram, self.probabilities)
        total = self.probabilities.sum()
        self.probabilities /= total
        self._network /= total

    def network_share(self, words: Array) -> Array:
        return np.asarray(self._network[words] / (self.probabilities[words] + _TINY), np.float64)

    def capital_share(self, words: Array) -> Array:
        """The chance that each word has a capital here."""
        lower, title, other = self._by_spelling.take(words, axis=1)
        return np.asarray((title + other) / (lower + title + other + _TINY))

    def weigh(self, word: int, votes: Votes) -> Votes:
        """The votes for each spelling of a word, with the network's added."""
        forms = spellings(self._model.vocabulary[word], capital_form(self._model, word))
        shares = self._by_spelling[:, word] / (self._by_spelling[:, word].sum() + _TINY)
        weighed, total = dict(votes), sum(votes.values())
        lexicon = self._model.lexicon
        if word in lexicon and lexicon.capital_share[word] > NEVER_LOWER:
            shares[0] = 0  # the network would copy a writer's "london"
        for form, share in zip(forms, shares.tolist(), strict=True):
            weighed[form] = weighed.get(form, 0) + _CASE_WEIGHT * total * share
        return weighed


def _spelling_prior(model: PersonalModel, ngram: Distribution) -> Array:
    """The n-gram model's P(spelling, word)."""
    words = ngram.probabilities
    if ngram.document.opens_sentence:
        capitals = words * (1 - _ODD_CASE)
    else:
        usual = model.unigrams.capital_share[: len(words)]
        capitals = words * (usual * (1 - 2 * _ODD_CASE) + _ODD_CASE)
    return np.stack([words - capitals, capitals * _TITLE_SHARE, capitals * (1 - _TITLE_SHARE)])


def _tilt(model: PersonalModel, size: int) -> Array:
    """The network knows the page, but not which words this user favours."""
    general = np.full(size, UNKNOWN, np.float32)
    general[: len(model.lexicon)] += model.lexicon.frequency
    ratio = (model.unigrams.personal[:size] + UNKNOWN) / general
    return np.asarray(np.exp(TILT * np.log(ratio)))  # several times faster than a power


def _add_matches(model: PersonalModel, ngram: Distribution, scores: Array) -> None:
    left = 1.0
    for layer in reversed(ngram.layers):
        amounts, below = layer.weigh()
        if len(layer.context) > 1 and layer.source is not Source.DOCUMENT:
            words = layer.followers.symbols
            scores[words] += left * amounts * model.unigrams.offerable.take(words)
        left *= below
