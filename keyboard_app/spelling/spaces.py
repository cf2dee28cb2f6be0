"""Spaces in the wrong place: "be cause", "g oing", "thef eedback" and "tired.Then"."""

import math
from collections.abc import Iterator

import numpy as np

from keyboard_app.languages.lexicon import Flag
from keyboard_app.models.personal import PersonalModel
from keyboard_app.spelling.corrections import Corrector
from keyboard_app.spelling.misspelling import Fix
from keyboard_app.spelling.prose import Prose
from keyboard_app.storage.arrays import Array
from keyboard_app.text.case import match_case
from keyboard_app.text.symbols import FIRST_WORD, GAP, SIGNS, START
from keyboard_app.text.tokens import fold

# Nats by which one word must beat two real ones: with no context, and in its place.
_SUSPECT, _SPLIT, _SPLIT_COMPOUND = 1.0, 4.0, 8.0
_COMPOUND_PART, _FUNCTION_WORD = 3, 1e-3  # letters; the frequency of "with" or "some"
_OPENS_OFTEN, _LIKE_A_DOMAIN = 2e-3, ("it", "in", "is", "so", "my", "no", "to", "at", "as", "do")
_COMMON, _COMMON_NAME = 1e-4, 1e-5
_MOVED, _MOVING, _USUAL = 2, 1.5, 1e-6  # letters that a space may be off by; nats; frequency
_ENDERS = [SIGNS.index(mark) for mark in ".!?"]


class Spaces:
    def __init__(self, model: PersonalModel, corrector: Corrector, extra_space: float) -> None:
        self._lexicon, self._ngrams = model.lexicon, model.ngrams
        self._corrector, self._extra_space = corrector, extra_space

    def runs_on(self, first: str, second: str) -> bool:
        """Whether they are prose with a space missing, and not "os.Open" or "example.it"."""
        word = self._lexicon.words.find(fold(second)) or GAP
        if word < FIRST_WORD or len(first) < 2 or not first[1:].islower():
            return False
        opens_often = self._ngrams.probability((GAP, START), word) > _OPENS_OFTEN
        if second.islower():
            return opens_often and second not in _LIKE_A_DOMAIN
        is_name = self._lexicon.capital_share[word] > 0.5
        is_common = self._lexicon.frequency[word] > (_COMMON_NAME if is_name else _COMMON)
        is_plain = second[1:] == second[1:].lower()
        return is_plain and (opens_often or (is_common and first.islower() and len(first) > 2))

    def unspaced(self, prose: Prose) -> Iterator[Fix]:
        """From a sentence's last mark to the end of the word that touches it."""
        for at in np.flatnonzero(np.equal.outer(prose.array, _ENDERS).any(axis=1)).tolist():
            last = at + 1 + (prose.symbols[at + 1] == START)
            first, mark, second = (prose.tokens[place] for place in (at - 1, at, last))
            is_tight = first.end == mark.start and mark.end == second.start
            are_words = min(prose.symbols[at - 1], prose.symbols[last]) >= FIRST_WORD
            if is_tight and are_words and self.runs_on(first.text, second.text):
                text = f"{mark.text} {match_case(second.text, '', capital=True)}"
                yield Fix(at, last, [text], f"A space is missing after “{mark.text}”.")

    def around_misspelling(self, prose: Prose, at: int) -> Fix | None:
        """With a neighbour, if that explains the word better than any correction of it alone."""
        found = [
            (self._corrector.fit(words, *prose.around(first, first + 1)) - cost, first, words)
            for first in (at - 1, at)
            if _is_spaced_pair(prose, first)
            for cost, words in self._respaced(prose.word(first), prose.word(first + 1))
        ]
        if not found:
            return None
        score, first, words = max(found)
        other = first if first < at else first + 1
        if prose.is_listed[other] and score < self._corrector.best_with(prose, at, other):
            return None
        return self._fix(prose, first, words, misplaced=False)

    def split_words(self, prose: Prose) -> Iterator[Fix]:
        """Those whose halves are both words."""
        places = prose.pairs[prose.is_listed[prose.pairs] & prose.is_listed[prose.pairs + 1]]
        joined = self.joined(prose.array[places], prose.array[places + 1])
        for at, word in zip(places[joined > 0].tolist(), joined[joined > 0].tolist(), strict=True):
            halves = prose.symbols[at], prose.symbols[at + 1]
            if self._gain(*halves, word) > _SUSPECT and _is_spaced_pair(prose, at):
                around, fit = prose.around(at, at + 1), self._corrector.general_fit
                if fit((word,), *around) - fit(halves, *around) > self._bar(*halves):
                    yield self._fix(prose, at, (word,), misplaced=True)

    def joined(self, first: Array, second: Array) -> Array:
        """The word of the dictionary that each pair spells, or 0."""
        words = self._lexicon.words
        found = words.find_all(np.strings.add(words.packed[first], words.packed[second]))
        return np.asarray(found * (found >= 0) * (self._lexicon.flags[found] & Flag.DICTIONARY))

    def is_split(self, first: int, second: int, word: int) -> bool:
        """Whatever stands around them."""
        return self._gain(first, second, word) > self._bar(first, second)

    def _gain(self, first: int, second: int, word: int) -> float:
        unigram = self._ngrams.unigram
        apart = unigram.item(first) * self._ngrams.probability((GAP, first), second)
        return math.log(unigram.item(word) / apart)

    def _bar(self, *halves: int) -> float:
        """Higher for "web site" and "health care", which many write apart on purpose."""
        lexicon = self._lexicon
        is_compound = all(
            len(lexicon.words[half]) >= _COMPOUND_PART and lexicon.frequency[half] < _FUNCTION_WORD
            for half in halves
        )
        return _SPLIT_COMPOUND if is_compound else _SPLIT

    def _respaced(self, first: str, second: str) -> Iterator[tuple[float, tuple[int, ...]]]:
        find, letters = self._lexicon.words.find, first + second
        if word := find(letters):
            yield self._extra_space, (word,)
        for cut in range(max(len(first) - _MOVED, 1), min(len(first) + _MOVED + 1, len(letters))):
            one, two = find(letters[:cut]) or GAP, find(letters[cut:]) or GAP
            if cut != len(first) and min(self._lexicon.frequency[[one, two]]) > _USUAL:
                yield (self._extra_space + _MOVING) * abs(cut - len(first)), (one, two)

    def _fix(self, prose: Prose, at: int, words: tuple[int, ...], misplaced: bool) -> Fix:
        text = self._corrector.written(words, prose.tokens[at].text + prose.tokens[at + 1].text)
        reason = "The space is in the wrong place." if words[1:] else f"“{text}” is one word."
        texts = [text] if self._corrector.may_offer_all(words) else []
        return Fix(at, at + 1, texts, reason, misplaced=misplaced, waits=misplaced)


def _is_spaced_pair(prose: Prose, at: int) -> bool:
    """Two words and one space. A capital on the second shows that it was meant apart."""
    first, second = prose.tokens[at].text, prose.tokens[at + 1].text
    return (
        min(prose.symbols[at : at + 2]) >= FIRST_WORD
        and prose.gap_after(at) == " "
        and ((first[1:] + second).islower() or (first + second).isupper())
        and not (prose.touches(at) or prose.touches(at + 1))
    )
