"""Spelling as the engine sees it. Its parts load when first needed, so that launching is quick."""

import re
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
_APOSTROPHE_SKIPPED = 0.3
_NEGLIGIBLE = 1e-4  # beside the exact completions; an empty place is less distracting
_CONTRACTION = re.compile(r"(?:ll|ve|re|[dmst])$")
_NO_WORDS = np.zeros(0, np.intp)


class Speller:
    def __init__(self, knowledge: Knowledge) -> None:
        self.languages = LanguageIdentifier()
        self._knowledge = knowledge
        self._ignored: set[str] = set()

    def check(self, text: str, caret: int | None = None) -> list[Misspelling]:
        return self._checker.check(text, caret)

    def ignore(self, word: str) -> None:
        self._ignored.add(word)

    def catch_up(self) -> None:
        """Index newly learned words now, so that no key has to wait for it."""
        if "_lexicon" in vars(self):
            _ = self._lexicon.own

    def is_foreign(self, paragraph: str) -> bool:
        return self.languages.identify(paragraph) not in (None, ENGLISH)

    def is_probable_misspelling(self, form: str) -> bool:
        """For a word as written, whatever stands around it."""
        return self._judge.is_probable_misspelling(form)

    def slips(self, prefix: str, probabilities: Array, exact: Array) -> tuple[Array, Array]:
        """Words that do not start with `prefix` but may be meant: P(word) × P(prefix | word)."""
        if len(prefix) < 2 or not prefix.isascii():
            return _NO_WORDS, exact[:0]
        likelihood = float(exact.sum())
        if likelihood >= (_UNLIKELY if len(exact) < _FEW and len(prefix) > 2 else _VERY_UNLIKELY):
            words = self._with_apostrophe(prefix)
            return words, probabilities[words] * _APOSTROPHE_SKIPPED
        words, costs = self._lexicon.starting_like(prefix, probabilities)
        scores = probabilities[words] * np.exp(-costs) * _SLIP_SHARE
        worth_a_place = scores > likelihood * _NEGLIGIBLE
        return words[worth_a_place], scores[worth_a_place]

    def _with_apostrophe(self, typed: str) -> Array:
        """Leaving it out, as in "cant", is too common a slip to wait for the full search."""
        if ending := _CONTRACTION.search(typed):
            word = self._knowledge.base.words.find(f"{typed[: ending.start()]}'{ending[0]}")
            if word is not None:
                return np.array([word])
        return _NO_WORDS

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
