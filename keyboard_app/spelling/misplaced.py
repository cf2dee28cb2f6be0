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
from keyboard_app.text.harm import Sentence, harm_lists

# In nats. Found by logistic regression on marked errors against edited prose.
BAR = -1.5
_WARY = 2.5  # more, for what the model has seldom met: capitals, hyphens, possessives
_SUITED_WEIGHT, _MOST_SUITED = 0.25, 4.0  # a rival that suits a neighbour, beyond being less odd
# Rivals that would need more than these are not worth the time.
_BEST_FIT, _BEST_RIGHT_FIT, _BEST_REST = 9.0, 7.5, 4.0
_LONE_DOUBT, _COMMON = 2.0, 3e-5  # for each nat of rarity, with no neighbours to speak for a word
_ONE_SIDED = 1.2  # against a rival that no following word speaks for
_HABIT = 3  # uses of a phrase; fewer may be this very mistake, learned as it was typed


class Doubter:
    def __init__(self, knowledge: Knowledge, tables: Tables) -> None:
        self._knowledge, self._base = knowledge, knowledge.base
        self._rivals = lru_cache(maxsize=5_000)(tables.rivals)
        self._fit = lru_cache(maxsize=30_000)(self._log_lift)
        self.evidence = lru_cache(maxsize=5_000)(self._weigh)

    def better_words(self, window: Context, wary: bool) -> list[int]:
        """For the middle of five symbols, best first. Nearly always none."""
        evidence = self.evidence(window)
        if not evidence or self._is_habit(window):
            return []
        offerable, bar = self._knowledge.unigrams.offerable, BAR + _WARY * wary
        better = [rival for lead, rival in evidence if lead > bar and offerable[rival]]
        # A word that is spelt right shows no wish for a word of harm.
        left = " ".join(self._base.words[s] for s in window[:REACH] if s < self._base.size)
        sentence = Sentence(harm_lists(), left)
        return [word for word in better if not sentence.is_harmful(self._base.words[word])]

    def _weigh(self, window: Context) -> list[tuple[float, int]]:
        """Each rival's lead over the word, where it passes the bar."""
        word = window[REACH]
        if not (rivals := self._rivals(word)):
            return []
        place = Place.around(window, REACH, self._base.size)
        if place.is_lone:
            doubt = _LONE_DOUBT * max(math.log(_COMMON / self._base.frequency[word]), 0)
            return [(doubt - cost, rival) for rival, cost in rivals if doubt - cost > BAR]
        # The words on each side rule out nearly all rivals, so the one beyond is seldom looked at.
        fit, left, following = self._fit, place.left, place.right[:1]
        own = fit(left, word) + (fit((left[-1], word), *following) if following else _ONE_SIDED)
        evidence = []
        for rival, cost in rivals:  # the cheapest first
            needed = own + cost + BAR
            if needed > _BEST_FIT:
                break
            fits = [fit(left, rival)]
            if fits[0] + _BEST_RIGHT_FIT < needed:
                continue
            if following:
                fits.append(fit((left[-1], rival), *following))
            if sum(fits) + _BEST_REST < needed:
                continue
            lead = sum(fits) + _SUITED_WEIGHT * sum(min(f, _MOST_SUITED) for f in fits) - own - cost
            for beyond in place.right[1:]:
                lead += fit((rival, *following), beyond) - fit((word, *following), beyond)
            if lead > BAR:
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
        chance = self._base.probability(self._base.history(context), symbol)
        return math.log(chance / self._base.unigram.item(symbol))
