"""Keeps the errors that checking finds out of what is learned.

Their words are counted, but not as neighbours: "should of" leaves no trace on what follows
"should". Each pair is judged alone, so that taking text back undoes exactly what learning it did,
however the text was cut into calls.
"""

from dataclasses import replace

import numpy as np

from keyboard_app.models.learning import Passage
from keyboard_app.models.personal import PersonalModel
from keyboard_app.spelling.capitals import without_stray_capitals
from keyboard_app.spelling.checker import Checker
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD, GAP, SIGNS
from keyboard_app.text.tokens import fold

_ONE_SIDED = 0.6  # more than the bar for a mark, since the word's other side is not looked at


def without_errors(passage: Passage, model: PersonalModel, checker: Checker) -> Passage:
    forms = [without_stray_capitals(form, model) for form in passage.forms]
    find, allowed = model.lexicon.words.find, model.user.lists.dictionary
    folded = (fold(forms[symbol]) for symbol in passage.symbols)
    words = np.array([0 if word in allowed else find(word) or 0 for word in folded], np.intp)
    places = np.flatnonzero(np.minimum(words[:-1], words[1:]) >= FIRST_WORD)
    breaks = places[_are_wrong(words[places], words[places + 1], checker)] + 1
    return replace(
        passage,
        forms=forms,
        symbols=np.insert(np.array(passage.symbols, np.intp), breaks, GAP).tolist(),
        inside=np.insert(np.array(passage.inside, np.bool_), breaks, True).tolist(),
        detailed=np.insert(np.array(passage.detailed, object), breaks, SIGNS[GAP]).tolist(),
        first=passage.first + int((breaks < passage.first).sum()),
    )


def _are_wrong(first: Array, second: Array, checker: Checker) -> Array:
    grammar, spaces, real_words = checker.grammar, checker.spaces, checker.real_words
    pairs = zip(first.tolist(), second.tolist(), spaces.joined(first, second).tolist(), strict=True)
    wrong = np.array(
        [
            grammar.is_wrong_pair(one, two) or (whole > 0 and spaces.is_split(one, two, whole))
            for one, two, whole in pairs
        ],
        np.bool_,
    )
    gap = np.full_like(first, GAP)
    windows = np.hstack([[gap, first, second, gap, gap], [gap, gap, first, second, gap]])
    doubted, _, _ = real_words.compare(windows, real_words.weights.bar + _ONE_SIDED)
    wrong[doubted % max(len(first), 1)] = True
    return wrong
