"""Real words in the wrong place: "a letter form my bank".

A word is doubted when one of its rivals makes the trigrams around it likelier by more than the
rival's cost, which holds all that does not depend on the place and is worked out beforehand.
"""

import math
from functools import lru_cache

from keyboard_app.models.followers import Context
from keyboard_app.models.knowledge import Knowledge
from keyboard_app.spelling.context import REACH, Place
from keyboard_app.spelling.tables import Tables

# In nats. Found by logistic regression on marked errors against edited prose.
BAR = -1.5
_WARY = 2.5  # more, for what the model has seldom met: capitals, hyphens, possessives
_SUITED_WEIGHT, _MOST_SUITED = 0.25, 4.0  # a rival that suits a neighbour, beyond being less odd
_BEST_FIT, _BEST_RIGHT_FIT = 14.0, 11.0  # rivals that would need more are not worth the time
_LONE_DOUBT, _COMMON = 2.0, 3e-5  # for each nat of rarity, with no neighbours to speak for a word
_ONE_SIDED = 1.2  # against a rival that no following word speaks for
_HABIT = 3  # uses of a phrase; fewer may be this very mistake, learned as it was typed


class Doubter:
    def __init__(self, knowledge: Knowledge, tables: Tables) -> None:
        self._knowledge, self._base = knowledge, knowledge.base
        self._rivals = lru_cache(maxsize=5_000)(tables.rivals)
        self._history = lru_cache(maxsize=2_000)(self._base.history)
        self._fit = lru_cache(maxsize=30_000)(self._log_lift)
        self.evidence = lru_cache(maxsize=5_000)(self._weigh)

    def better_words(self, window: Context, wary: bool) -> list[int]:
        """For the middle of five symbols, best first. Nearly always none."""
        evidence = self.evidence(window)
        if not evidence or self._is_habit(window):
            return []
        offerable, bar = self._knowledge.unigrams.offerable, BAR + _WARY * wary
        return [rival for lead, rival in evidence if lead > bar and offerable[rival]]

    def _weigh(self, window: Context) -> list[tuple[float, int]]:
        """Each rival's lead over the word, where it passes the bar."""
        word = window[REACH]
        if not (rivals := self._rivals(word)):
            return []
        place = Place.around(window, REACH, self._base.size)
        if place.is_lone:
            doubt = _LONE_DOUBT * max(math.log(_COMMON / self._base.frequency[word]), 0)
            return [(doubt - cost, rival) for rival, cost in rivals if doubt - cost > BAR]
        own = sum(place.scores(self._fit, word)) + _ONE_SIDED * (not place.right)
        evidence = []
        for rival, cost in rivals:  # the cheapest first
            needed = own + cost + BAR
            if needed > _BEST_FIT:
                break
            fits = place.scores(self._fit, rival)
            left = next(fits)
            if left + _BEST_RIGHT_FIT < needed:
                continue
            right = list(fits)
            suits = sum(min(fit, _MOST_SUITED) for fit in (left, *right[:1]))
            if (lead := left + sum(right) + _SUITED_WEIGHT * suits - own - cost) > BAR:
                evidence.append((lead, rival))
        return sorted(evidence, reverse=True)

    def _is_habit(self, window: Context) -> bool:
        _, previous, word, following, _ = window
        uses = 0
        for source in (self._knowledge.typed, self._knowledge.imported):
            followers = source.followers((previous, word))
            if followers and (at := followers.place(following)) is not None:
                uses += int(followers.counts[at])
        return uses >= _HABIT

    def _log_lift(self, context: Context, symbol: int) -> float:
        """log P(symbol | context) / P(symbol)."""
        chance = self._base.probability(self._history(context), symbol)
        return math.log(chance / self._base.unigram.item(symbol))
