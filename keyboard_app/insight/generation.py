"""Samples a sentence from the model, one word or mark at a time."""

from collections.abc import Iterator

import numpy as np

from keyboard_app.errors import KeyboardError
from keyboard_app.models.document import Document
from keyboard_app.models.mixture import Distribution, layers, likelihood
from keyboard_app.prediction.suggester import Position, Suggester
from keyboard_app.storage.arrays import Array
from keyboard_app.text.caret import REACH_BEFORE, tail
from keyboard_app.text.symbols import FIRST_WORD, FULL_STOP, SIGNS, START

MAX_WORDS = 30
_MARKS = [SIGNS.index(mark) for mark in ",.!?"]


class Generator:
    def __init__(self, suggester: Suggester, order: int, seed: int | None, personal: bool) -> None:
        self._model, self._suggester = suggester.model, suggester
        self._order, self._personal = order, personal
        self._random = np.random.default_rng(seed)

    def sentence(self, before: str) -> str:
        """The text that finishes the sentence at the end of `before`."""
        before, text = tail(before, REACH_BEFORE), ""
        for _ in range(MAX_WORDS):
            spacer = " " if (before + text)[-1:].strip() else ""
            document = self._model.reader.read(before + text + spacer)
            if document is None:
                break
            distribution = Distribution(self._model, document, self._order)
            restraint = self._suggester.restraint(
                document, document.context, before + text + spacer
            )
            position = Position(distribution, distribution.probabilities, restraint)
            symbol = self._draw(position, may_punctuate=text[-1:] not in ("", ","))
            if symbol >= FIRST_WORD:
                text += spacer + self._suggester.written(position, symbol)
            elif SIGNS[symbol] == ",":
                text += ","
            else:
                return text + SIGNS[symbol]
        return text.removesuffix(",") + "…"

    def _draw(self, position: Position, may_punctuate: bool) -> int:
        choices = (
            self._own(position.distribution.document) if self._personal else self._any(position)
        )
        for weights in choices:
            marks = weights[_MARKS] * may_punctuate
            weights[:FIRST_WORD] = 0
            weights[FIRST_WORD:] *= self._model.unigrams.offerable[FIRST_WORD : len(weights)]
            weights[_MARKS] = marks
            while (total := weights.sum()) > 0:
                symbol = int(self._random.choice(len(weights), p=weights / total))
                if symbol < FIRST_WORD or self._suggester.may_offer(position, symbol):
                    return symbol
                weights[symbol] = 0
        raise KeyboardError("There is no text of yours yet: type or import some first.")

    def _any(self, position: Position) -> Iterator[Array]:
        context = (
            position.distribution.document.context[1 - self._order :] if self._order > 1 else ()
        )
        marks = [likelihood(self._model, context, mark, self._order) for mark in _MARKS]
        _, probabilities = self._suggester.candidates(position, "")
        weights = probabilities.astype(np.float64) * max(1 - sum(marks), 0.01)
        weights[_MARKS] = marks
        yield weights

    def _own(self, document: Document) -> Iterator[Array]:
        """The user's raw counts after the longest context, then after ever shorter ones."""
        model = self._model
        found = list(layers(model, document.context, order=self._order))
        for length in range(self._order - 1, 0, -1):
            weights = np.zeros(len(model.vocabulary))
            for layer in found:
                if len(layer.context) == length:
                    weights[layer.followers.symbols] += layer.followers.counts
            weights[FULL_STOP] += weights[START]  # a line's end is a sentence's too
            yield weights
        weights = model.uses()
        weights[FULL_STOP] = weights.sum() * model.ngrams.unigram[FULL_STOP]
        yield weights
