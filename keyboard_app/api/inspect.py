"""`engine.inspect`: what the model predicts and why. Nothing here changes what it knows."""

import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import islice

import numpy as np

from keyboard_app.api.corpora import Corpora
from keyboard_app.api.languages import Languages
from keyboard_app.errors import KeyboardError
from keyboard_app.insight import tables
from keyboard_app.insight.blocks import Block, recurring_blocks
from keyboard_app.insight.evidence import Evidence, evidence
from keyboard_app.insight.generation import Generator
from keyboard_app.insight.similar import SimilarWord, similar_words
from keyboard_app.insight.tables import FrequencyTable
from keyboard_app.models.best import best_first
from keyboard_app.models.followers import Source
from keyboard_app.models.mixture import Distribution
from keyboard_app.prediction.suggester import Suggester
from keyboard_app.text.caret import REACH_BEFORE, word_before
from keyboard_app.text.symbols import ORDER
from keyboard_app.text.tokens import Kind, fold, scan

UNSEEN = 1e-9  # what a word scores at least, so that one unknown word does not zero a sentence
_LETTER_VOTERS = 200


@dataclass(frozen=True)
class Prediction:
    text: str
    probability: float
    sources: dict[Source, float]  # sums to the probability


@dataclass(frozen=True)
class Explanation:
    evidence: list[Evidence]
    orders: list[float]  # P(word | the words before) from the unigram model up, before any letter


@dataclass(frozen=True)
class Score:
    words: list[tuple[str, float]]  # each with its probability after those before it
    log10_probability: float  # by the chain rule
    perplexity: float

    @classmethod
    def of(cls, words: list[tuple[str, float]]) -> "Score":
        total = sum(math.log10(probability) for _, probability in words)
        return cls(words, total, 10 ** (-total / len(words)) if words else 1.0)


class Inspect:
    def __init__(self, languages: Languages, corpora: Corpora) -> None:
        self._languages, self._corpora = languages, corpora

    def predictions(self, before: str, count: int = 20, after: str = "") -> list[Prediction]:
        """What `suggest` gives, with each probability split by where it came from."""
        suggester = self._languages.suggester(before, after)
        ranking = suggester.rank(before, count, after)
        if not ranking or not ranking.words:
            return []
        split = ranking.position.sources(np.array(ranking.words))
        probabilities = np.array([[each.probability] for each in ranking.suggestions])
        rows = (np.column_stack(list(split.values())) * probabilities).tolist()
        return [
            Prediction(each.text, each.probability, dict(zip(split, row, strict=True)))
            for each, row in zip(ranking.suggestions, rows, strict=True)
        ]

    def explain(self, word: str, before: str, after: str = "") -> Explanation:
        suggester = self._languages.suggester(before, after)
        model = suggester.model
        position = suggester.position(before, after)
        number = model.vocabulary.find(fold(word))
        if position is None or number is None or number >= len(position.probabilities):
            return Explanation([], [0.0] * ORDER)
        full = position.distribution
        lower = [Distribution(model, full.document, order) for order in range(1, ORDER)]
        orders = [float(each.probabilities[number]) for each in (*lower, full)]
        return Explanation(evidence(model, full, number, word), orders)

    def score(self, text: str, before: str = "") -> Score:
        whole, words = before[-REACH_BEFORE:] + text, []
        suggester = self._languages.suggester(whole + " ")
        for token in scan(whole):
            if token.kind is Kind.WORD and token.start >= len(whole) - len(text):
                context = whole[max(token.start - REACH_BEFORE, 0) : token.start]
                words.append((token.text, _probability(suggester, token.text, context)))
        return Score.of(words)

    def generate(
        self, before: str = "", order: int = ORDER, seed: int | None = None, personal: bool = False
    ) -> str:
        """A sentence, or the rest of one. `personal` draws on the user's own text alone."""
        suggester = self._languages.suggester(before)
        generator = Generator(suggester, _checked(order), seed, personal)
        return generator.sentence(before)

    def similar(self, word: str, count: int = 20, before: str = "") -> list[SimilarWord]:
        """The words that are used most like it. `before` only helps to tell the language."""
        model = self._languages.suggester(f"{before} {word} ").model
        return list(islice(similar_words(model, fold(word.strip())), max(count, 0)))

    def blocks(self, count: int = 3) -> list[Block]:
        """Text that recurs in what was typed or imported, and could be an abbreviation."""
        return recurring_blocks(self._languages.suggester().model, count)

    def ngrams(self, text: str, n: int, chars: bool = False) -> FrequencyTable:
        return (tables.of_characters if chars else tables.of_text)(text, _checked(n))

    def typed_ngrams(self, n: int) -> FrequencyTable:
        model = self._languages.suggester().model
        batches = model.typed.ngrams(_checked(n))
        return tables.of_counts(model.vocabulary, batches, n)

    def corpus_ngrams(self, name: str, n: int) -> FrequencyTable:
        stream = self._corpora.stream(name)
        return tables.of_symbols(stream.forms, stream.symbols, _checked(n))

    def next_letters(self, before: str) -> dict[str, float]:
        """The chance of each next key, from the likeliest words. A space ends the word."""
        suggester = self._languages.suggester(before)
        position, typed = suggester.position(before), fold(word_before(before))
        if position is None:
            return {}
        candidates, scores = suggester.candidates(position, typed)
        letters: dict[str, float] = defaultdict(float)
        for number, score in islice(best_first(candidates, scores, _LETTER_VOTERS), _LETTER_VOTERS):
            word = suggester.model.vocabulary[number]
            if word == typed or (
                word.startswith(typed) and position.restraint.allows(number, typed)
            ):
                letters[word[len(typed) : len(typed) + 1] or " "] += score
        total = sum(letters.values())
        return {letter: score / total for letter, score in letters.items()}


def _probability(suggester: Suggester, word: str, before: str) -> float:
    position = suggester.position(before)
    number = suggester.model.vocabulary.find(fold(word))
    if position is None or number is None or number >= len(position.probabilities):
        return UNSEEN
    return max(float(position.probabilities[number]), UNSEEN)


def _checked(order: int) -> int:
    if not 1 <= order <= ORDER:
        raise KeyboardError(f"The order must be from 1 to {ORDER}, not {order}.")
    return order
