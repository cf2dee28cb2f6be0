"""What was meant: candidates ranked by P(typed | word) and by the words on both sides."""

import math
from dataclasses import dataclass

import numpy as np

from keyboard_app.models.followers import Context
from keyboard_app.models.mixture import likelihood
from keyboard_app.models.personal import PersonalModel
from keyboard_app.spelling.candidates import CandidateFinder, splits
from keyboard_app.spelling.non_words import NonWordDetector
from keyboard_app.spelling.real_words import REACH, Place
from keyboard_app.text.case import match_case
from keyboard_app.text.harm import MEANT, Sentence, harm_lists
from keyboard_app.text.possessives import is_well_formed, without_possessive
from keyboard_app.text.symbols import FIRST_WORD, GAP
from keyboard_app.text.tokens import fold, normalise

MOST = 6
_POSSESSIVE = 2.0  # nats, between a word and its possessive
_WEIGHED_IN_CONTEXT = 14
_RAREST = 2e-8
_HOPELESS = 9.0  # nats behind the best

Candidate = tuple[float, tuple[int, ...]]  # a cost, and one word or two
# Symbols. A word outside the lexicon is held as text, since its number may change.
Surroundings = tuple[int | str, ...]


@dataclass(frozen=True)
class CorrectionWeights:
    context: float = 0.8
    second_word: float = 0.8
    lone: float = 0.48  # of log P(word), where there are no neighbours
    uncapitalised_name: float = 2.8


class Corrector:
    def __init__(
        self, model: PersonalModel, finder: CandidateFinder, non_words: NonWordDetector
    ) -> None:
        self._model, self._finder, self._non_words = model, finder, non_words
        self._weights = model.pack.tuned(CorrectionWeights)

    def correct(self, form: str, around: Surroundings, finished: bool = True) -> list[str]:
        """Corrections for the middle of five symbols, best first and cased like `form`."""
        stem = without_possessive(normalise(form))
        find = self._model.vocabulary.find
        window = [find(each) or GAP if isinstance(each, str) else each for each in around]
        place = Place.around(window, REACH, self._model.ngrams.covers)
        candidates = self._candidates(stem, finished)
        if stem != normalise(form):  # "it's" for "ti's", and "Mary's" for "Mray's"
            whole = self._ranked(self._candidates(form, finished), place)
            owners = self._ranked(candidates, place)
            scored = [(score, self.written(words, form)) for score, words in whole]
            scored += [
                (s - _POSSESSIVE, self.written(words, stem) + form[-2:]) for s, words in owners
            ]
            texts = [text for _, text in sorted(scored, reverse=True) if is_well_formed(text)]
        else:
            texts = [self.written(words, form) for _, words in self._ranked(candidates, place)]
        blocked = self._model.user.lists.blocked
        texts = [text for text in dict.fromkeys(texts) if fold(text) not in blocked]
        return self._without_harm(texts, form, window)[:MOST]

    def _without_harm(self, texts: list[str], form: str, window: list[int]) -> list[str]:
        """A word of harm stays if it is the likeliest, or starts as typed. It never pads a list."""
        words = [self._model.vocabulary[s] if s >= FIRST_WORD else "" for s in window]
        sentence = Sentence(
            harm_lists(self._model.pack.code), " ".join(words[:REACH]), " ".join(words[REACH + 1 :])
        )
        return texts[:1] + [
            text
            for text in texts[1:]
            if fold(text).startswith(fold(form)[:MEANT])
            or not any(map(sentence.is_harmful, fold(text).split()))
        ]

    def written(self, words: tuple[int, ...], typed: str) -> str:
        text = " ".join(map(self._model.usual_form, words))
        return match_case(text, typed if typed.isupper() else typed[:1] + "’" * ("’" in typed))

    def _candidates(self, form: str, finished: bool) -> list[Candidate]:
        model, typed = self._model, fold(form)
        unigrams = model.unigrams
        if finished:
            words, costs = self._finder.near(typed)
        else:
            words, costs = self._finder.starting_like(typed, unigrams.personal)
        if form.islower():
            costs = costs + self._weights.uncapitalised_name * unigrams.capital_share[words]
        rough = costs - self._weights.lone * np.log(unigrams.personal[words] + _RAREST)
        order = rough.argsort(kind="stable")
        order = order[unigrams.offerable[words[order]]]
        found: list[Candidate] = [
            (float(costs[at]), (int(words[at]),))
            for at in order[:_WEIGHED_IN_CONTEXT].tolist()
            if self._may_offer(int(words[at]), typed)
        ]
        for term, cost in self._finder.terms_near(typed) if finished else ():
            if self._may_offer(number := model.vocabulary.add(term), typed):
                found.append((cost, (number,)))
        space = self._finder.channel.missing_space
        pairs = splits(typed, model.lexicon)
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
            chance = max(float(self._model.unigrams.personal[words[0]]), _RAREST)
            second = sum(self._log_chance(words[:1], word) for word in words[1:])
            return self._weights.lone * (math.log(chance) + second)
        chances = place.scores(self._log_chance, *words)
        near = len(words) + 1
        return self._weights.context * (
            sum(chances[:near]) + self._weights.second_word * sum(chances[near:])
        )

    def _log_chance(self, context: Context, symbol: int) -> float:
        return math.log(likelihood(self._model, context, symbol) + 1e-30)

    def _may_offer(self, word: int, typed: str) -> bool:
        text = self._model.vocabulary[word]
        if text == typed or not self._model.unigrams.offerable[word]:
            return False
        if Sentence(harm_lists(self._model.pack.code), "").is_obscene(
            text
        ) and not self._model.times_typed(word):
            return False
        is_general = word in self._model.lexicon
        return is_general or not self._non_words.is_probable_misspelling(
            self._model.usual_form(word)
        )
