"""What was meant: candidates ranked by P(typed | word) and by the words on both sides."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from keyboard_app.languages.lexicon import Flag
from keyboard_app.models.followers import Context
from keyboard_app.models.mixture import likelihood
from keyboard_app.models.personal import PersonalModel
from keyboard_app.spelling.candidates import CandidateFinder, splits
from keyboard_app.spelling.non_words import NonWordDetector
from keyboard_app.spelling.prose import Prose, Surroundings
from keyboard_app.spelling.real_words import class_fit
from keyboard_app.spelling.unlisted import compounds, elided, rare_forms
from keyboard_app.text.case import match_case
from keyboard_app.text.harm import MEANT, Sentence, harm_lists
from keyboard_app.text.possessives import is_well_formed, without_possessive
from keyboard_app.text.symbols import FIRST_WORD, FULL_STOP, GAP
from keyboard_app.text.tokens import fold, normalise, unaccented

MOST = 6
_POSSESSIVE = 2.0  # nats, between a word and its possessive
_REGULARISED = 3.0  # nats, for "teached"
_WEIGHED_IN_CONTEXT = 20
_SET_PHRASE = 12  # P(second | first) / P(second)
_RAREST = 2e-8
_HOPELESS = 12.0  # nats behind the best

Words = tuple[int, ...]  # one, or two
Candidate = tuple[float, Words]  # with its cost
Score = Callable[[Context, int], float]  # of a symbol after a context


@dataclass(frozen=True)
class CorrectionWeights:
    """Beside −log P(typed | word), whose weight is 1."""

    context: float = 0.95
    second_word: float = 0.6
    next_class: float = 0.4
    skip_class: float = 2.1
    lone: float = 0.68  # of log P(word), where there are no neighbours
    uncapitalised_name: float = 4.3
    rarer_variety: float = 1.4  # for a British spelling, until the user has chosen
    two_words: float = 1.7  # against them; but for them in a set phrase: "alot", "infront"
    short_word: float = 1.0  # people seldom misspell those of three letters or fewer
    foreign_letter: float = 0.55  # for each typed letter that the word lacks
    accents_only: float = 5.0  # many writers leave all of them out
    other_ending: float = 0.6


class Place(NamedTuple):
    left: Context
    right: Context  # words that have n-grams, and perhaps the sentence's end

    @property
    def is_lone(self) -> bool:
        return not self.right and self.left[-1] < FIRST_WORD

    def scores(self, score: Score, words: Words) -> list[float]:
        """For each of the words when put here, and then each symbol to their right."""
        context, scores = self.left, []
        for symbol in (*words, *self.right):
            scores.append(score(context, symbol))
            context = (context[-1], symbol)
        return scores


class Corrector:
    def __init__(
        self, model: PersonalModel, finder: CandidateFinder, non_words: NonWordDetector
    ) -> None:
        self._model, self._finder, self._non_words = model, finder, non_words
        self._weights = model.pack.tuned(CorrectionWeights)

    def correct(
        self, form: str, left: Surroundings, right: Surroundings, finished: bool = True
    ) -> list[str]:
        """Best first, and cased like `form`."""
        stem, place = without_possessive(normalise(form)), self._place(left, right)
        whole = self._ranked(self._candidates(form, finished), place)
        scored = [(score, self.written(words, form)) for score, words in whole]
        if stem != normalise(form):  # "it's" for "ti's", and "Mary's" for "Mray's"
            owners = self._ranked(self._candidates(stem, finished), place)
            scored += [
                (s - _POSSESSIVE, self.written(words, stem) + form[-2:]) for s, words in owners
            ]
            scored = sorted((each for each in scored if is_well_formed(each[1])), reverse=True)
        if finished and (unlisted := list(self._unlisted(form, place))):
            scored = sorted(scored + unlisted, key=lambda each: -each[0])
            scored = [each for each in scored if each[0] > scored[0][0] - _HOPELESS]
        blocked = self._model.user.lists.blocked
        texts = [t for t in dict.fromkeys(text for _, text in scored) if fold(t) not in blocked]
        return self._without_harm(texts, form, place)[:MOST]

    def written(self, words: Words, typed: str) -> str:
        text = " ".join(map(self._model.usual_form, words))
        return match_case(text, typed if typed.isupper() else typed[:1] + "’" * ("’" in typed))

    def fit(self, words: Words, left: Surroundings, right: Surroundings) -> float:
        return self._fit(words, self._place(left, right))

    def general_fit(self, words: Words, left: Surroundings, right: Surroundings) -> float:
        """By the pack's n-grams alone, since the user's may hold this very mistake."""
        ngrams = self._model.ngrams

        def score(context: Context, symbol: int) -> float:
            return math.log(ngrams.probability(ngrams.history(context), symbol))

        return sum(self._place(left, right).scores(score, words))

    def best_with(self, prose: Prose, at: int, neighbour: int) -> float:
        """How well a correction of the word at `at` does, together with a word beside it."""
        costs = {words: cost for cost, words in self._candidates(prose.tokens[at].text, True)}
        place, other = (
            self._place(*prose.around(*sorted((at, neighbour)))),
            prose.symbols[neighbour],
        )
        pairs = (((other, *w) if neighbour < at else (*w, other), c) for w, c in costs.items())
        return max((self._fit(words, place) - cost for words, cost in pairs), default=-math.inf)

    def may_offer_all(self, words: Words) -> bool:
        return all(map(self._may_offer, words))

    def _place(self, left: Surroundings, right: Surroundings) -> Place:
        find, following = self._model.vocabulary.find, []
        for symbol in right:
            if isinstance(symbol, int) and (symbol >= FIRST_WORD or symbol == FULL_STOP):
                following.append(symbol)
            if isinstance(symbol, str) or symbol < FIRST_WORD:
                break
        before = (find(each) or GAP if isinstance(each, str) else each for each in left)
        return Place(tuple(before), tuple(following))

    def _without_harm(self, texts: list[str], form: str, place: Place) -> list[str]:
        """A word of harm stays if it is the likeliest, or starts as typed. It never pads a list."""
        sentence = Sentence(harm_lists(self._model.pack.code), *map(self._text_of, place))
        return texts[:1] + [
            text
            for text in texts[1:]
            if fold(text).startswith(fold(form)[:MEANT])
            or not any(map(sentence.is_harmful, fold(text).split()))
        ]

    def _text_of(self, symbols: Sequence[int]) -> str:
        return " ".join(self._model.vocabulary[s] if s >= FIRST_WORD else "" for s in symbols)

    def _candidates(self, form: str, finished: bool) -> list[Candidate]:
        model, typed, weights = self._model, fold(form), self._weights
        unigrams, flags = model.unigrams, model.lexicon.flags
        if finished:
            words, costs = self._finder.near(typed)
        else:
            words, costs = self._finder.starting_like(typed, unigrams.personal)
        if form.islower():
            costs = costs + weights.uncapitalised_name * unigrams.capital_share[words]
        if model.variety & Flag.AMERICAN:
            is_british = (flags.take(words, mode="clip") & Flag.AMERICAN == 0) & (
                words < len(flags)
            )
            costs = costs + weights.rarer_variety * is_british
        rough = costs - weights.lone * np.log(unigrams.personal[words] + _RAREST)
        order = rough.argsort(kind="stable")
        order = order[unigrams.offerable[words[order]]][:_WEIGHED_IN_CONTEXT]
        order = order[rough[order] < rough[order[:1]].min(initial=np.inf) + _HOPELESS]
        found = [(costs.item(at), (words.item(at),)) for at in order.tolist()]
        return [
            (cost + self._handicap(typed, text, finished), words)
            for cost, words in found + (self._unindexed(typed) if finished else [])
            if (text := self._text_of(words)) != typed
        ]

    def _handicap(self, typed: str, meant: str, finished: bool) -> float:
        """What shows in the two words as wholes, and so escapes an edit distance."""
        weights, typed, meant = self._weights, unaccented(typed), unaccented(meant)
        return (
            weights.short_word * (len(meant) <= 3)
            - weights.accents_only * (unaccented(typed) == unaccented(meant))
            + weights.foreign_letter * len(set(typed).difference(meant))
            + weights.other_ending * (finished and typed[-1:] != meant[-1:])
        )

    def _unlisted(self, form: str, place: Place) -> Iterator[tuple[float, str]]:
        model, typed = self._model, fold(form)

        def near(part: str) -> list[Candidate]:
            return self._candidates(part.title() if form != typed else part, True)

        for cost, words, text in chain(
            elided(typed, model.pack, near, model.usual_form),
            compounds(typed, model.pack, near),
            rare_forms(typed, model.pack),
        ):
            words = words or (model.vocabulary.add(text),)
            if self.may_offer_all(words) and fold(text) != typed:
                cased = match_case(text, form if form.isupper() else form[:1] + "’" * ("’" in form))
                yield self._fit(words, place) - cost, cased

    def _unindexed(self, typed: str) -> list[Candidate]:
        """Rare terms, irregular forms, and two words with no space between them."""
        model, tables = self._model, self._finder.tables
        return [
            *((c, (model.vocabulary.add(term),)) for term, c in self._finder.terms_near(typed)),
            *((_REGULARISED, (word,)) for word in tables.irregular_forms(typed)),
            *((self._run_together(*pair), pair) for pair in splits(typed, model.lexicon)),
        ]

    def _run_together(self, first: int, second: int) -> float:
        ngrams = self._model.ngrams
        lift = ngrams.probability((GAP, first), second) / ngrams.unigram.item(second)
        cost = self._finder.tables.channel.slips.missing_space
        return cost + self._weights.two_words * (1 if lift < _SET_PHRASE else -1)

    def _ranked(self, candidates: list[Candidate], place: Place) -> list[Candidate]:
        suited = self._by_class([words for _, words in candidates], place)
        scores = (self._fit(words, place) - cost for cost, words in candidates)
        scored = [(s + more, w) for s, more, (_, w) in zip(scores, suited, candidates, strict=True)]
        scored.sort(reverse=True)
        # Vetting takes longer than scoring, so it comes last.
        best = list(islice((each for each in scored if self.may_offer_all(each[1])), MOST + 1))
        return [each for each in best if each[0] > best[0][0] - _HOPELESS]

    def _by_class(self, candidates: list[Words], place: Place) -> list[float]:
        ngrams, weights = self._model.ngrams, self._weights
        if place.is_lone or not candidates:
            return [0.0] * len(candidates)
        middle = [
            GAP if words[1:] or not ngrams.covers(words[0]) else words[0] for words in candidates
        ]
        around = (*ngrams.history(place.left), GAP, *place.right, GAP, GAP)[:5]
        windows = np.array(around)[:, None].repeat(len(middle), axis=1)
        windows[2] = middle
        fits = class_fit(ngrams, windows, weights.next_class, weights.skip_class)
        return list((fits * (windows[2] != GAP)).tolist())

    def _fit(self, words: Words, place: Place) -> float:
        if place.is_lone:
            chance = max(float(self._model.unigrams.personal[words[0]]), _RAREST)
            second = sum(self._log_chance(words[:1], word) for word in words[1:])
            return self._weights.lone * (math.log(chance) + second)
        chances = place.scores(self._log_chance, words)
        near = len(words) + 1
        return self._weights.context * (
            sum(chances[:near]) + self._weights.second_word * sum(chances[near:])
        )

    def _log_chance(self, context: Context, symbol: int) -> float:
        return math.log(likelihood(self._model, context, symbol) + 1e-30)

    def _may_offer(self, word: int) -> bool:
        model = self._model
        if not model.unigrams.offerable[word]:
            return False
        is_obscene = Sentence(harm_lists(model.pack.code), "").is_obscene(model.vocabulary[word])
        if is_obscene and not model.times_typed(word):
            return False
        is_general = word in model.lexicon
        return is_general or not self._non_words.is_probable_misspelling(model.usual_form(word))
