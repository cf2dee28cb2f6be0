"""Real words in the wrong place: "a letter form my bank".

A word is doubted when one of its confusion set makes the trigrams around it likelier by more than
that other's cost, which holds all that does not depend on the place and is worked out beforehand.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from keyboard_app.models.followers import Context
from keyboard_app.models.personal import PersonalModel
from keyboard_app.spelling.tables import Tables
from keyboard_app.text.harm import Sentence, harm_lists
from keyboard_app.text.symbols import FIRST_WORD, FULL_STOP

REACH = 2  # symbols on each side: the pack's model is a trigram model
_SUITED_WEIGHT, _MOST_SUITED = 0.25, 4.0  # another that suits a neighbour, beyond being less odd
# Others that would need more than these are not worth the time.
_BEST_FIT, _BEST_RIGHT_FIT, _BEST_REST = 9.0, 7.5, 4.0
_LONE_DOUBT, _COMMON = 2.0, 3e-5  # for each nat of rarity, with no neighbours to speak for a word
_ONE_SIDED = 1.2  # against another that no following word speaks for
_HABIT = 3  # uses of a phrase; fewer may be this very mistake, learned as it was typed

Score = Callable[[Context, int], float]  # of a symbol after a context


class Place(NamedTuple):
    left: Context
    right: Context  # words, and perhaps the sentence's end

    @classmethod
    def around(cls, symbols: Sequence[int], at: int, covers: Callable[[int], bool]) -> "Place":
        """The right side stops at a mark, or at a word that has no n-grams."""
        right = []
        for symbol in symbols[at + 1 : at + 1 + REACH]:
            is_word = symbol >= FIRST_WORD and covers(symbol)
            if is_word or symbol == FULL_STOP:
                right.append(symbol)
            if not is_word:
                break
        return cls(tuple(symbols[max(at - REACH, 0) : at]), tuple(right))

    @property
    def is_lone(self) -> bool:
        return not self.right and self.left[-1] < FIRST_WORD

    def scores(self, score: Score, *words: int) -> list[float]:
        """For each of the words when put here, and then each symbol to their right."""
        context, scores = self.left, []
        for symbol in (*words, *self.right):
            scores.append(score(context, symbol))
            context = (context[-1], symbol)
        return scores


@dataclass(frozen=True)
class RealWordBars:
    usual: float = -1.5  # nats
    wary: float = 2.5  # more, for what the model has seldom met: capitals, hyphens, possessives


class RealWordDetector:
    def __init__(self, model: PersonalModel, tables: Tables) -> None:
        self._model, self._ngrams, self._bars = model, model.ngrams, model.pack.tuned(RealWordBars)
        self._confusion_set = lru_cache(maxsize=5_000)(tables.confusion_set)
        self._fit = lru_cache(maxsize=30_000)(self._log_lift)
        self.evidence = lru_cache(maxsize=5_000)(self._weigh)

    def better_words(self, window: Context, wary: bool) -> list[int]:
        """For the middle of five symbols, best first. Nearly always none."""
        evidence = self.evidence(window)
        if not evidence or self._is_habit(window):
            return []
        offerable, bar = self._model.unigrams.offerable, self._bars.usual + self._bars.wary * wary
        better = [other for lead, other in evidence if lead > bar and offerable[other]]
        # A word that is spelt right shows no wish for a word of harm.
        lexicon = self._model.lexicon
        left = " ".join(lexicon.words[s] for s in window[:REACH] if s in lexicon)
        sentence = Sentence(harm_lists(self._model.pack.code), left)
        return [word for word in better if not sentence.is_harmful(lexicon.words[word])]

    def _weigh(self, window: Context) -> list[tuple[float, int]]:
        """Each other word's lead over the word, where it passes the bar."""
        word, bar = window[REACH], self._bars.usual
        if not (others := self._confusion_set(word)):
            return []
        place = Place.around(window, REACH, self._ngrams.covers)
        if place.is_lone:
            doubt = _LONE_DOUBT * max(math.log(_COMMON / self._model.lexicon.frequency[word]), 0)
            return [(doubt - cost, other) for other, cost in others if doubt - cost > bar]
        # The words on each side rule out nearly all others, so the one beyond is seldom looked at.
        fit, left, following = self._fit, place.left, place.right[:1]
        own = fit(left, word) + (fit((left[-1], word), *following) if following else _ONE_SIDED)
        evidence = []
        for other, cost in others:  # the cheapest first
            needed = own + cost + bar
            if needed > _BEST_FIT:
                break
            fits = [fit(left, other)]
            if fits[0] + _BEST_RIGHT_FIT < needed:
                continue
            if following:
                fits.append(fit((left[-1], other), *following))
            if sum(fits) + _BEST_REST < needed:
                continue
            lead = sum(fits) + _SUITED_WEIGHT * sum(min(f, _MOST_SUITED) for f in fits) - own - cost
            for beyond in place.right[1:]:
                lead += fit((other, *following), beyond) - fit((word, *following), beyond)
            if lead > bar:
                evidence.append((lead, other))
        return sorted(evidence, reverse=True)

    def _is_habit(self, window: Context) -> bool:
        _, previous, word, following, _ = window
        uses = 0
        for source in (self._model.typed, self._model.imported):
            followers = source.followers((previous, word))
            if followers and (at := followers.place(following)) is not None:
                uses += int(followers.counts[at])
        return uses >= _HABIT

    def _log_lift(self, context: Context, symbol: int) -> float:
        """log P(symbol | context) / P(symbol)."""
        chance = self._ngrams.probability(self._ngrams.history(context), symbol)
        return math.log(chance / self._ngrams.unigram.item(symbol))
