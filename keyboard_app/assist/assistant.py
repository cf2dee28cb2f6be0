"""The engine's side of the assist: asks the network, and keeps its answers."""

from collections.abc import Callable
from time import monotonic

import numpy as np

from keyboard_app.assist.interpolation import AssistedDistribution, capital_form
from keyboard_app.assist.messages import (
    Answer,
    FirstTokens,
    HowSpelt,
    NextToken,
    Question,
    WhatFollows,
)
from keyboard_app.assist.recent import RecentPages
from keyboard_app.assist.sample import sample_of
from keyboard_app.corpus.stream import Stream
from keyboard_app.models.mixture import Distribution
from keyboard_app.models.personal import PersonalModel
from keyboard_app.storage.arrays import Array

Ask = Callable[[Question], Answer | None]  # None: the answer will be given to `hear` later

_WORDS_PER_QUESTION = 5000  # listing them takes a few milliseconds, which a key may wait for
_ANSWERS_KEPT = 16  # so that backspacing into a word costs no pass


class Assistant:
    def __init__(self, model: PersonalModel, ask: Ask, corpus: Callable[[], Stream | None]) -> None:
        """`corpus` reads the one that best shows how the user writes."""
        self.key_time = 0.0  # when the text before the caret last changed, by `monotonic`
        self._model, self._ask, self._corpus = model, ask, corpus
        self._sample, self._recent = sample_of(corpus()), RecentPages()
        self._vocabulary = model.vocabulary
        self._first_tokens: Array = np.zeros((2, 2, 3, 0), np.int32)
        self._spelling: list[str] = []  # the words asked about, and not yet answered
        self._answers: dict[WhatFollows, Array] = {}
        self._page, self._typed = "", ""
        self._here = self._needed = self._guess = WhatFollows("")
        self._spell_new_words()

    def go_to(self, page: str, typed: str) -> None:
        """The calls below are about the word after `page`, of which `typed` is there."""
        self._spell_new_words()
        if (page, typed) != (self._page, self._typed):
            self._page, self._typed, self.key_time = page, typed, monotonic()
        self._here = WhatFollows(self._context_of(page))

    def interpolate(self, ngram: Distribution) -> AssistedDistribution | None:
        """None until the network has answered."""
        next_token = self._need(self._here)
        if next_token is None or not self._is_spelt():
            return None
        spaced = int(self._page.endswith(" "))
        tokens = self._first_tokens[spaced, :, :, : len(ngram.probabilities)]
        return AssistedDistribution(self._model, ngram, next_token, tokens)

    def tell_apart(
        self, assisted: AssistedDistribution, words: Array | None, scores: Array
    ) -> Array:
        """The scores of `words` (None: all), after a second pass if likely ones begin alike."""
        token = assisted.shared_token(words, scores)
        second = None if token is None else self._need(WhatFollows(self._here.context, token))
        if token is None or second is None:
            return scores
        factors = assisted.factors(token, second)
        return np.asarray(scores * (factors if words is None else factors.take(words)))

    def expect(self, page: str) -> None:
        """Have the network answer now for a place that the caret will probably come to."""
        guess = WhatFollows(self._context_of(page), is_guess=True)
        if self._here in self._answers and guess != self._guess and guess not in self._answers:
            self._guess = guess
            self._keep(self._ask(guess))

    def remember(self, passage: str) -> None:
        """Text that has just been learned."""
        self._recent.add(passage, self._page)

    def hear(self, answer: Answer) -> bool:
        """Take an answer that came later. True if it is what the last list was missing."""
        was_missing = not (self._is_spelt() and self._needed in self._answers)
        self._keep(answer)
        self._spell_new_words()
        return was_missing and self._is_spelt() and self._needed in self._answers

    def _context_of(self, page: str) -> str:
        # Words are spelt for the network with the straight apostrophe.
        return (self._sample + self._recent.before(page) + page).replace("’", "'")

    def _need(self, question: WhatFollows) -> Array | None:
        is_new, self._needed = question != self._needed, question
        if is_new and question not in self._answers:
            self._keep(self._ask(question))
        return self._answers.get(question)

    def _is_spelt(self) -> bool:
        return bool(self._first_tokens.shape[-1] >= len(self._model.lexicon))

    def _keep(self, answer: Answer | None) -> None:
        match answer:
            case NextToken(question, probabilities):
                self._answers[question] = probabilities
                if len(self._answers) > _ANSWERS_KEPT:
                    in_use = self._here, self._needed
                    del self._answers[next(old for old in self._answers if old not in in_use)]
            case FirstTokens(words, tokens) if words == self._spelling:
                self._first_tokens = np.concatenate([self._first_tokens, tokens], axis=-1)
                self._spelling = []

    def _spell_new_words(self) -> None:
        model, vocabulary = self._model, self._model.vocabulary
        if vocabulary is not self._vocabulary:  # the corpora have changed, or a word was forgotten
            self._vocabulary, self._spelling = vocabulary, []
            self._sample, self._recent = sample_of(self._corpus()), RecentPages()
            self._first_tokens = self._first_tokens[..., : len(model.lexicon)]
        while not self._spelling and (start := self._first_tokens.shape[-1]) < len(vocabulary):
            words = range(start, min(start + _WORDS_PER_QUESTION, len(vocabulary)))
            self._spelling = [vocabulary[word] for word in words]
            capital_forms = [capital_form(model, word) for word in words]
            self._keep(self._ask(HowSpelt(self._spelling, capital_forms)))
