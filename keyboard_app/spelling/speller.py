"""Spelling as the engine sees it. Its parts load when first needed, so that launching is quick."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from keyboard_app.models.learning import Passage
from keyboard_app.models.personal import PersonalModel
from keyboard_app.spelling.misspelling import Misspelling
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD
from keyboard_app.text.tokens import unaccented

if TYPE_CHECKING:
    from keyboard_app.spelling.candidates import CandidateFinder
    from keyboard_app.spelling.checker import Checker
    from keyboard_app.spelling.non_words import NonWordDetector

__all__ = ["Misspelling", "Speller"]

# A search for slips costs several times a plain suggestion, so it waits until the words that do
# start with the letters are very unlikely, or few and unlikely: about one key in fifty.
_VERY_UNLIKELY, _UNLIKELY, _FEW = 1e-6, 1e-3, 8
_SO_SO, _OUTWEIGHS = 2e-5, 8  # a search by sound alone is quick, so it starts sooner
_SLIP_SHARE = 0.1  # so that likely completions keep their places
_APOSTROPHE_SKIPPED = 0.3
_NEGLIGIBLE = 3e-3  # beside the exact completions; an empty place is less distracting
_FAR, _FAR_AHEAD = 6.0, 3.0  # a word that is more than one slip away must outweigh them all
_CROWDING, _KEPT_PLACES = 2, 3  # further slips come after this many exact completions
_NO_WORDS = np.zeros(0, np.intp)


class Speller:
    def __init__(self, model: PersonalModel) -> None:
        self._model, self._is_warm = model, False
        self._contraction = re.compile(f"(?:{'|'.join(model.pack.spelling.contractions)})$")

    def check(self, text: str, caret: int | None = None, before: str = "") -> list[Misspelling]:
        return self._checker.check(text, caret, before)

    def without_errors(self, passage: Passage) -> Passage:
        """As it is to be learned, or taken back."""
        from keyboard_app.spelling.unlearned import without_errors

        is_checked = self._model.pack.is_checked
        return without_errors(passage, self._model, self._checker) if is_checked else passage

    def is_wrong_after(self, previous: int, word: int) -> bool:
        """Whether a rule of grammar would mark the two."""
        lexicon = self._model.lexicon
        is_listed = previous >= FIRST_WORD and previous in lexicon and word in lexicon
        return (
            is_listed
            and self._model.pack.is_checked
            and self._checker.grammar.is_wrong_pair(previous, word)
        )

    def catch_up(self) -> None:
        """Index newly learned words now, so that no key has to wait for it."""
        if "_finder" in vars(self):
            _ = self._finder.own

    def warm_up(self) -> None:
        """The first search for slips builds its indexes, which no key should wait for."""
        if not self._is_warm and self._model.pack.is_checked:
            self._is_warm = True
            self._finder.starting_like("abc", self._model.unigrams.personal)

    def is_probable_misspelling(self, form: str) -> bool:
        """For a word as written, whatever stands around it."""
        return self._model.pack.is_checked and self._non_words.is_probable_misspelling(form)

    def slips(self, prefix: str, probabilities: Array, exact: Array) -> tuple[Array, Array]:
        """Words that do not start with `prefix` but may be meant: P(word) × P(prefix | word)."""
        if len(prefix) < 2 or not unaccented(prefix).isascii() or not self._model.pack.is_checked:
            return _NO_WORDS, exact[:0]
        likelihood = float(exact.sum())
        if likelihood < (_UNLIKELY if len(exact) < _FEW and len(prefix) > 2 else _VERY_UNLIKELY):
            words, costs = self._finder.starting_like(prefix, probabilities)
        elif len(words := self._with_apostrophe(prefix)) or likelihood > _SO_SO or len(prefix) < 3:
            return words, probabilities[words] * _APOSTROPHE_SKIPPED
        else:
            words, costs = self._finder.sounding_like(
                prefix, probabilities, likelihood * _OUTWEIGHS
            )
        scores = probabilities[words] * np.exp(-costs) * _SLIP_SHARE
        worth_a_place = scores > likelihood * np.where(costs < _FAR, _NEGLIGIBLE, _FAR_AHEAD)
        words, scores = words[worth_a_place], scores[worth_a_place]
        if len(words) and likelihood and any(w.startswith(prefix) for w in self._finder.own.words):
            scores *= min(
                _SLIP_SHARE * exact.max() / scores.max(), 1
            )  # the user's word comes first
        if len(words) > _CROWDING and likelihood:
            lesser, kept = scores.argsort()[:-_CROWDING], np.sort(exact[exact > 0])[-_KEPT_PLACES:]
            scores[lesser] *= min(kept[0] / scores[lesser].max() / 2, 1)
        return words, scores

    def _with_apostrophe(self, typed: str) -> Array:
        """Leaving it out, as in "cant", is too common a slip to wait for the full search."""
        if ending := self._contraction.search(typed):
            word = self._model.lexicon.words.find(f"{typed[: ending.start()]}'{ending[0]}")
            if word is not None:
                return np.array([word])
        return _NO_WORDS

    @cached_property
    def _finder(self) -> "CandidateFinder":
        from keyboard_app.spelling.candidates import CandidateFinder

        return CandidateFinder(self._model)

    @cached_property
    def _non_words(self) -> "NonWordDetector":
        from keyboard_app.spelling.non_words import NonWordDetector

        return NonWordDetector(self._model, self._finder)

    @cached_property
    def _checker(self) -> "Checker":
        from keyboard_app.spelling.checker import Checker

        return Checker(self._model, self._finder, self._non_words)
