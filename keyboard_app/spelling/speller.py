"""Spelling as the engine sees it. Its parts load when first needed, so that launching is quick."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from keyboard_app.models.knowledge import Knowledge
from keyboard_app.spelling.language import ENGLISH, LanguageIdentifier
from keyboard_app.spelling.misspelling import Misspelling
from keyboard_app.storage.arrays import Array

if TYPE_CHECKING:
    from keyboard_app.spelling.checker import Checker
    from keyboard_app.spelling.lexicon import Lexicon
    from keyboard_app.spelling.verdicts import Judge

__all__ = ["Misspelling", "Speller"]

# A slip is looked for only when the words that do start with the letters are this unlikely.
_UNLIKELY_START = {1: 0, 2: 1e-6, 3: 1e-4}  # by the number of letters
_UNLIKELY_LONG_START = 1e-3
_SLIP_SHARE = 0.1  # so that likely completions keep their places


class Speller:
    def __init__(self, knowledge: Knowledge) -> None:
        self.languages = LanguageIdentifier()
        self._knowledge = knowledge
        self._ignored: set[str] = set()

    def check(self, text: str, caret: int | None = None) -> list[Misspelling]:
        return self._checker.check(text, caret)

    def ignore(self, word: str) -> None:
        self._ignored.add(word)

    def is_foreign(self, paragraph: str) -> bool:
        return self.languages.identify(paragraph) not in (None, ENGLISH)

    def is_probable_misspelling(self, form: str) -> bool:
        """For a word as written, whatever stands around it."""
        return self._judge.is_probable_misspelling(form)

    def slips(self, prefix: str, probabilities: Array, exact: Array) -> tuple[Array, Array]:
        """Words that do not start with `prefix` but may be meant: P(word) × P(prefix | word)."""
        unlikely = _UNLIKELY_START.get(len(prefix), _UNLIKELY_LONG_START)
        if not unlikely or exact.sum() >= unlikely or not prefix.isascii():
            return np.zeros(0, np.intp), np.zeros(0, np.float32)
        words, costs = self._lexicon.starting_like(prefix, probabilities)
        return words, probabilities[words] * np.exp(-costs) * _SLIP_SHARE

    @cached_property
    def _lexicon(self) -> "Lexicon":
        from keyboard_app.spelling.lexicon import Lexicon

        return Lexicon(self._knowledge)

    @cached_property
    def _judge(self) -> "Judge":
        from keyboard_app.spelling.verdicts import Judge

        return Judge(self._knowledge, self._lexicon, self._ignored)

    @cached_property
    def _checker(self) -> "Checker":
        from keyboard_app.spelling.checker import Checker

        return Checker(self._knowledge, self._lexicon, self._judge, self.is_foreign)
