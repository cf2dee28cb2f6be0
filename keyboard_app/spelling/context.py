"""How well a word fits between its neighbours."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from keyboard_app.models.followers import Context
from keyboard_app.text.symbols import FIRST_WORD, FULL_STOP

REACH = 2  # symbols on each side: the base model is a trigram model

Score = Callable[[Context, int], float]  # of a symbol after a context


class Place(NamedTuple):
    left: Context
    right: Context  # words, and perhaps the sentence's end

    @classmethod
    def around(cls, symbols: Sequence[int], at: int, known: int) -> "Place":
        """The right side stops at a mark, or at a word numbered `known` or higher."""
        right = []
        for symbol in symbols[at + 1 : at + 1 + REACH]:
            if FIRST_WORD <= symbol < known or symbol == FULL_STOP:
                right.append(symbol)
            if not FIRST_WORD <= symbol < known:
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
