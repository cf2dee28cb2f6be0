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

# A search for slips costs several times a plain suggestion, so it waits until the words that do
# start with the letters are very unlikely, or few and unlikely: about one key in fifty.
_VERY_UNLIKELY, _UNLIKELY, _FEW = 1e-6, 1e-3, 8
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
        limit = _UNLIKELY if len(exact) < _FEW and len(prefix) > 2 else _VERY_UNLIKELY
        if len(prefix) < 2 or exact.sum() >= limit or not prefix.isascii():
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
