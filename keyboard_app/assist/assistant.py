"""The engine's side of the assist: asks the network, and keeps its answers."""

from collections.abc import Callable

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
_ANSWERS_KEPT = 8  # so that backspacing into a word costs no pass


class Assistant:
    def __init__(self, model: PersonalModel, ask: Ask, corpus: Callable[[], Stream | None]) -> None:
        """`corpus` reads the one that best shows how the user writes."""
        self._model, self._ask, self._corpus = model, ask, corpus
        self._sample = sample_of(corpus())
        self._vocabulary = model.vocabulary
        self._first_tokens: Array = np.zeros((2, 3, 0), np.intp)
        self._spelling: list[str] = []  # the words asked about, and not yet answered
        self._answers: dict[str, Array] = {}
        self._recent = RecentPages()
        self._page, self._context, self._guess = "", "", ""  # the last asked about
        self._spell_new_words()

    def interpolate(self, page: str, ngram: Distribution) -> AssistedDistribution | None:
        """For the word after `page`. None until the network has answered."""
        self._spell_new_words()
        context = self._context_of(page)
        is_new, self._page, self._context = context != self._context, page, context
        if is_new and context not in self._answers:
            self._keep(self._ask(WhatFollows(context)))
        if not self._can_answer():
            return None
        first_tokens = self._first_tokens[int(context.endswith(" ")), :, : len(ngram.probabilities)]
        return AssistedDistribution(self._model, ngram, self._answers[context], first_tokens)

    def expect(self, page: str) -> None:
        """Have the network answer now for a place that the caret will probably come to."""
        context = self._context_of(page)
        if self._can_answer() and context != self._guess and context not in self._answers:
            self._guess = context
            self._keep(self._ask(WhatFollows(context, is_guess=True)))

    def remember(self, passage: str) -> None:
        """Text that has just been learned."""
        self._recent.add(passage, self._page)

    def hear(self, answer: Answer) -> bool:
        """Take an answer that came later. True if it is what the last `interpolate` was missing."""
        was_missing = not self._can_answer()
        self._keep(answer)
        self._spell_new_words()
        return was_missing and self._can_answer()

    def _context_of(self, page: str) -> str:
        return self._sample + self._recent.before(page) + page

    def _can_answer(self) -> bool:
        is_spelt = self._first_tokens.shape[2] >= len(self._model.lexicon)
        return is_spelt and self._context in self._answers

    def _keep(self, answer: Answer | None) -> None:
        match answer:
            case NextToken(context, probabilities):
                self._answers[context] = probabilities
                if len(self._answers) > _ANSWERS_KEPT:
                    del self._answers[next(old for old in self._answers if old != self._context)]
            case FirstTokens(words, tokens) if words == self._spelling:
                self._first_tokens = np.concatenate([self._first_tokens, tokens], axis=2)
                self._spelling = []

    def _spell_new_words(self) -> None:
        model, vocabulary = self._model, self._model.vocabulary
        if vocabulary is not self._vocabulary:  # the corpora have changed, or a word was forgotten
            self._vocabulary, self._spelling = vocabulary, []
            self._sample, self._recent = sample_of(self._corpus()), RecentPages()
            self._first_tokens = self._first_tokens[:, :, : len(model.lexicon)]
        while not self._spelling and (start := self._first_tokens.shape[2]) < len(vocabulary):
            words = range(start, min(start + _WORDS_PER_QUESTION, len(vocabulary)))
            self._spelling = [vocabulary[word] for word in words]
            capital_forms = [capital_form(model, word) for word in words]
            self._keep(self._ask(HowSpelt(self._spelling, capital_forms)))
