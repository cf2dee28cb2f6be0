"""Which of the words that fit their place badly are underlined, and with what corrections."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from keyboard_app.models.followers import Context
from keyboard_app.models.personal import PersonalModel
from keyboard_app.spelling.prose import REACH, Prose
from keyboard_app.spelling.real_words import RealWordDetector
from keyboard_app.text.harm import Sentence, harm_lists
from keyboard_app.text.possessives import without_possessive
from keyboard_app.text.symbols import NUMBER

_BRAND = re.compile(r"[a-z][A-Z]")  # WiFi: newer than the n-grams, which cannot judge it
_COMMONEST_NAME = 5e-4  # "I" and "I'm" have capitals too
_CONTRACTION = 3e-5  # "who's" is more frequent than this, and "friend's" less
_HABIT = 3  # uses of a phrase; fewer may be this very mistake, learned as it was typed
_NEARBY, _MOST_NEARBY = 20, 4  # symbols on each side; misspellings among them
_ALSO_LIKELY = 2.0  # behind the bar: no reason for a mark, but worth offering once there is one
_POOR_SPELLER = 2  # misspellings nearby
_REMEMBERED = 2000


def is_name(prose: Prose, at: int) -> bool:
    lexicon, symbol = prose.lexicon, prose.symbols[at]
    if symbol not in lexicon:
        return prose.tokens[at].text[0].isupper()
    return bool(lexicon.capital_share[symbol] > 0.5 and lexicon.frequency[symbol] < _COMMONEST_NAME)


class Doubts:
    def __init__(self, model: PersonalModel, detector: RealWordDetector) -> None:
        self._model, self._detector, self._weights = model, detector, detector.weights
        # A mark must not vanish because the misspellings near it have been put right.
        self._errors_near: dict[Context, int] = {}

    def find(
        self, prose: Prose, settled: Collection[int], misspelt: Sequence[int]
    ) -> dict[int, list[int]]:
        """Better words by place, the best first. `settled` places need no second opinion."""
        is_open = prose.is_listed.copy()
        is_open[list(settled)] = False
        if not is_open.any():
            return {}
        least = self._weights.bar - self._easier(_MOST_NEARBY)
        found = self._detector.leads(prose.array, np.flatnonzero(is_open), least - _ALSO_LIKELY)
        leads: dict[int, list[tuple[int, float]]] = defaultdict(list)
        for at, other, lead in zip(*(each.tolist() for each in found), strict=True):
            if lead > least or at in leads:
                leads[at].append((other, lead))
        doubted: dict[int, list[int]] = {}
        for at, others in leads.items():
            # A wrong word makes its neighbours look wrong too. The likeliest error comes first.
            if at - 1 in doubted or at + 1 in doubted:
                continue
            bar = self._bar(prose, at, others[0][0], misspelt)
            if others[0][1] > bar and (better := self._offered(prose, at, others, bar)):
                doubted[at] = better
                self._remember(prose, at, misspelt)
        return doubted

    def _bar(self, prose: Prose, at: int, other: int, misspelt: Sequence[int]) -> float:
        lexicon, word, token = prose.lexicon, prose.symbols[at], prose.tokens[at]
        has_capital = token.text[0].isupper()
        if (has_capital and is_name(prose, at)) or _BRAND.search(lexicon.capital_forms[word]):
            return math.inf
        rules, text = self._model.pack.spelling, prose.word(at)
        if text in rules.short_forms or not (text.isascii() or rules.accents):
            return math.inf
        is_owner = without_possessive(token.text) != token.text
        wary = (
            (has_capital and not token.opens_sentence)
            or prose.touches(at)
            or NUMBER in prose.symbols[at - REACH : at]  # the model reads every number as a plural
            or (is_owner and lexicon.frequency[word] < _CONTRACTION)
        )
        errors = self._count_errors(prose, at, misspelt)
        # Three words seldom show the tense, and only poor spellers often drop its ending.
        if errors < _POOR_SPELLER and lexicon.words[other].removeprefix(text) in rules.past_endings:
            return self._weights.bar + self._weights.wary
        return self._weights.bar + self._weights.wary * wary - self._easier(errors)

    def _easier(self, errors: int) -> float:
        """Who has just misspelt some words is likelier to have mistaken this one too."""
        return self._weights.among_errors * math.log1p(min(errors, _MOST_NEARBY))

    def _count_errors(self, prose: Prose, at: int, misspelt: Sequence[int]) -> int:
        near = misspelt[bisect_left(misspelt, at - _NEARBY) : bisect_left(misspelt, at + _NEARBY)]
        count = sum(prose.is_one_paragraph(*sorted((at, other))) for other in near)
        return max(count, self._errors_near.get(prose.symbols[at : at + 2], 0))

    def _remember(self, prose: Prose, at: int, misspelt: Sequence[int]) -> None:
        if errors := self._count_errors(prose, at, misspelt):
            if len(self._errors_near) > _REMEMBERED:
                self._errors_near.clear()
            self._errors_near[prose.symbols[at : at + 2]] = errors

    def _offered(
        self, prose: Prose, at: int, others: list[tuple[int, float]], bar: float
    ) -> list[int]:
        if self._is_habit(prose.symbols[at - 1 : at + 2]):
            return []
        # A word that is spelt right shows no wish for a word of harm.
        left = " ".join(map(prose.word, range(at - REACH, at)))
        sentence, words = Sentence(harm_lists(self._model.pack.code), left), prose.lexicon.words
        kept = [
            (other, lead)
            for other, lead in others
            if self._model.unigrams.offerable[other] and not sentence.is_harmful(words[other])
        ]
        return [other for other, _ in kept] if kept and kept[0][1] > bar else []

    def _is_habit(self, phrase: Context) -> bool:
        uses = 0
        for source in (self._model.typed, self._model.imported):
            followers = source.followers(phrase[:2])
            if followers and (at := followers.place(phrase[2])) is not None:
                uses += int(followers.counts[at])
        return uses >= _HABIT
