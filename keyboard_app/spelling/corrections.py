"""What was meant: candidates ranked by P(typed | word) and by the words on both sides."""

import math

import numpy as np

from keyboard_app.models.followers import Context
from keyboard_app.models.forms import usual_form
from keyboard_app.models.knowledge import Knowledge
from keyboard_app.models.mixture import likelihood
from keyboard_app.spelling.context import REACH, Place
from keyboard_app.spelling.lexicon import Lexicon, splits
from keyboard_app.spelling.verdicts import Judge, stem_of
from keyboard_app.text.case import match_case
from keyboard_app.text.harm import MEANT, Sentence, harm_lists
from keyboard_app.text.symbols import FIRST_WORD, GAP
from keyboard_app.text.tokens import fold, normalise

MOST = 6
# Fitted together with the costs in channel.py.
_CONTEXT_WEIGHT, _SECOND_WORD_WEIGHT = 0.8, 0.8
_LONE_WEIGHT = 0.48  # of log P(word), where there are no neighbours
_UNCAPITALISED_NAME = 2.8
_POSSESSIVE = 2.0  # nats, between a word and its possessive
_WEIGHED_IN_CONTEXT = 14
_RAREST = 2e-8
_HOPELESS = 9.0  # nats behind the best

Candidate = tuple[float, tuple[int, ...]]  # a cost, and one word or two
# Symbols. A word outside the base model is held as text, since its number may change.
Surroundings = tuple[int | str, ...]


def _is_written_so(text: str) -> bool:
    """Not "it's's" or "friends's"; but "James's" is."""
    return fold(text).count("'") < 2 and not (text.islower() and fold(text).endswith("s's"))


class Corrector:
    def __init__(self, knowledge: Knowledge, lexicon: Lexicon, judge: Judge) -> None:
        self._knowledge, self._lexicon, self._judge = knowledge, lexicon, judge

    def correct(self, form: str, around: Surroundings, finished: bool = True) -> list[str]:
        """Corrections for the middle of five symbols, best first and cased like `form`."""
        stem = stem_of(form)
        find = self._knowledge.vocabulary.find
        window = [find(each) or GAP if isinstance(each, str) else each for each in around]
        place = Place.around(window, REACH, self._knowledge.base.size)
        candidates = self._candidates(stem, finished)
        if stem != normalise(form):  # "it's" for "ti's", and "Mary's" for "Mray's"
            whole = self._ranked(self._candidates(form, finished), place)
            owners = self._ranked(candidates, place)
            scored = [(score, self.written(words, form)) for score, words in whole]
            scored += [
                (s - _POSSESSIVE, self.written(words, stem) + form[-2:]) for s, words in owners
            ]
            texts = [text for _, text in sorted(scored, reverse=True) if _is_written_so(text)]
        else:
            texts = [self.written(words, form) for _, words in self._ranked(candidates, place)]
        blocked = self._knowledge.lists.blocked
        texts = [text for text in dict.fromkeys(texts) if fold(text) not in blocked]
        return self._without_harm(texts, form, window)[:MOST]

    def _without_harm(self, texts: list[str], form: str, window: list[int]) -> list[str]:
        """A word of harm stays if it is the likeliest, or starts as typed. It never pads a list."""
        words = [self._knowledge.vocabulary[s] if s >= FIRST_WORD else "" for s in window]
        sentence = Sentence(harm_lists(), " ".join(words[:REACH]), " ".join(words[REACH + 1 :]))
        return texts[:1] + [
            text
            for text in texts[1:]
            if fold(text).startswith(fold(form)[:MEANT])
            or not any(map(sentence.is_harmful, fold(text).split()))
        ]

    def written(self, words: tuple[int, ...], typed: str) -> str:
        text = " ".join(map(self._usual_form, words))
        return match_case(text, typed if typed.isupper() else typed[:1] + "’" * ("’" in typed))

    def _candidates(self, form: str, finished: bool) -> list[Candidate]:
        knowledge, typed = self._knowledge, fold(form)
        unigrams = knowledge.unigrams
        if finished:
            words, costs = self._lexicon.near(typed)
        else:
            words, costs = self._lexicon.starting_like(typed, unigrams.personal)
        if form.islower():
            costs = costs + _UNCAPITALISED_NAME * unigrams.capital_share[words]
        rough = costs - _LONE_WEIGHT * np.log(unigrams.personal[words] + _RAREST)
        order = rough.argsort(kind="stable")
        order = order[unigrams.offerable[words[order]]]
        found: list[Candidate] = [
            (float(costs[at]), (int(words[at]),))
            for at in order[:_WEIGHED_IN_CONTEXT].tolist()
            if self._may_offer(int(words[at]), typed)
        ]
        for term, cost in self._lexicon.terms_near(typed) if finished else ():
            if self._may_offer(number := knowledge.vocabulary.add(term), typed):
                found.append((cost, (number,)))
        space = self._lexicon.channel.missing_space
        pairs = splits(typed, knowledge.base)
        return found + [
            (space, pair) for pair in pairs if all(self._may_offer(word, typed) for word in pair)
        ]

    def _ranked(self, candidates: list[Candidate], place: Place) -> list[Candidate]:
        scored = sorted(
            ((self._fit(words, place) - cost, words) for cost, words in candidates), reverse=True
        )
        return [each for each in scored if each[0] > scored[0][0] - _HOPELESS]

    def _fit(self, words: tuple[int, ...], place: Place) -> float:
        if place.is_lone:
            chance = max(float(self._knowledge.unigrams.personal[words[0]]), _RAREST)
            second = sum(self._log_chance(words[:1], word) for word in words[1:])
            return _LONE_WEIGHT * (math.log(chance) + second)
        chances = place.scores(self._log_chance, *words)
        near = len(words) + 1
        return _CONTEXT_WEIGHT * (sum(chances[:near]) + _SECOND_WORD_WEIGHT * sum(chances[near:]))

    def _log_chance(self, context: Context, symbol: int) -> float:
        return math.log(likelihood(self._knowledge, context, symbol) + 1e-30)

    def _may_offer(self, word: int, typed: str) -> bool:
        text = self._knowledge.vocabulary[word]
        if text == typed or not self._knowledge.unigrams.offerable[word]:
            return False
        if Sentence(harm_lists(), "").is_obscene(text) and not self._knowledge.times_typed(word):
            return False
        is_general = word < self._knowledge.base.size
        return is_general or not self._judge.is_probable_misspelling(self._usual_form(word))

    def _usual_form(self, word: int) -> str:
        return usual_form(self._knowledge, word)
