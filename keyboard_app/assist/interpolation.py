"""Turns the network's next token into a distribution over words, with the n-gram model's help.

A token's probability is shared among the spellings that begin with it, in proportion to the n-gram
model's probability for each. So a word that may not be offered, which has 0 there, has 0 here.

score(w) = network(w) × tilt(w) + NGRAM_WEIGHT × ngram(w) + MATCH_WEIGHT × matches(w)
tilt(w)  = (personal(w) / general(w))^TILT, times ON_THE_PAGE for a word that is

where matches(w) is what the user's own contexts of two words or more give w.

Where likely words begin with the same token, a second pass shares that token out by their second.
"""

import numpy as np

from keyboard_app.assist.messages import WORD_END, spellings
from keyboard_app.languages.ngrams import UNKNOWN
from keyboard_app.models.followers import Source
from keyboard_app.models.mixture import Distribution
from keyboard_app.models.personal import NEVER_LOWER, PersonalModel, Votes
from keyboard_app.storage.arrays import Array

TILT = 0.15
ON_THE_PAGE = 1.35
NGRAM_WEIGHT = 0.035
MATCH_WEIGHT = 0.4
_NO_WORD_EXPECTED = 0.05  # where a word is less likely than this, its guesses count for less
_WORTH_A_PASS = 0.04  # of the list's probability, in longer words that begin with one token
_NEGLIGIBLE = 2e-3
_SECOND_WEIGHT = 0.85  # the rest stays shared as the n-grams say
_CASE_WEIGHT = 0.9  # below 1, so that a spelling with every vote, such as McIvor, keeps it
_ODD_CASE = 0.05  # the least chance that a word has, or lacks, a capital
_TITLE_SHARE = 0.8  # of the uses with a capital
_TINY = np.float32(1e-30)


def capital_form(model: PersonalModel, word: int) -> str:
    return model.lexicon.capital_forms[word] if word in model.lexicon else ""


class AssistedDistribution:
    """What the network and the n-gram model together expect at one place in a text."""

    def __init__(
        self, model: PersonalModel, ngram: Distribution, next_token: Array, tokens: Array
    ) -> None:
        """`tokens` is by first or second, spelling and word, and may lack the newest words."""
        self._model, (self._first, self._second) = model, tokens
        self._factors: dict[int, Array] = {}
        known, first = tokens.shape[-1], self._first.astype(np.intp)  # or each use converts it
        self._by_spelling = np.zeros((3, len(ngram.probabilities)), np.float32)
        prior = _spelling_prior(model, ngram)[:, :known]
        claimed = np.bincount(first.ravel(), prior.ravel(), len(next_token))
        per_claim = next_token / (claimed.astype(np.float32) + _TINY)
        np.multiply(per_claim.take(first), prior, out=self._by_spelling[:, :known])

        self._network = self._by_spelling.sum(axis=0)
        self._network /= self._network.sum() + _NO_WORD_EXPECTED  # given that a word comes next
        self._network *= _tilt(model, len(self._network))
        self._network[ngram.document.recent.symbols] *= ON_THE_PAGE
        self.probabilities: Array = self._network + NGRAM_WEIGHT * ngram.probabilities
        _add_matches(model, ngram, self.probabilities)
        total = self.probabilities.sum()
        self.probabilities /= total
        self._network /= total

    def shared_token(self, words: Array | None, scores: Array) -> int | None:
        """The first token that leaves most in doubt among `words`, if that is worth a pass."""
        total = float(scores.sum())
        places = np.flatnonzero(scores > total * _NEGLIGIBLE)
        likely = places if words is None else words[places]
        is_spelt = likely < self._first.shape[1]
        places, likely = places[is_spelt], likely[is_spelt]
        doubt = self._parts(likely) * scores[places] * (self._second[:, likely] != WORD_END)
        by_token = np.bincount(self._first[:, likely].ravel(), doubt.ravel(), 1)
        return int(by_token.argmax()) if by_token.max() > total * _WORTH_A_PASS else None

    def factors(self, token: int, second_token: Array) -> Array:
        """How each word's probability changes, given what follows that first token."""
        if token not in self._factors:
            forms, words = np.nonzero(self._first == token)
            before, seconds = self._by_spelling[forms, words], self._second[forms, words]
            alike = np.unique(seconds, return_inverse=True)[1]
            claimed = np.bincount(alike, before)[alike] + _TINY
            ratios = second_token[seconds] * before.sum() / claimed
            parts = self._parts(words)[forms, np.arange(len(words))]
            factors = self._factors[token] = np.ones(len(self.probabilities), np.float32)
            np.add.at(factors, words, _SECOND_WEIGHT * parts * (ratios - 1))
        return self._factors[token]

    def _parts(self, words: Array) -> Array:
        """The share of each word's probability that the network gave to each spelling."""
        forms = self._by_spelling.take(words, axis=1)
        return np.asarray(forms / (forms.sum(axis=0) + _TINY) * self.network_share(words))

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
    left = MATCH_WEIGHT
    for layer in reversed(ngram.layers):
        amounts, below = layer.weigh()
        if len(layer.context) > 1 and layer.source is not Source.DOCUMENT:
            words = layer.followers.symbols
            scores[words] += left * amounts * model.unigrams.offerable.take(words)
        left *= below
