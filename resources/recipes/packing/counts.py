"""The sources' word sequences, in the lexicon's numbering."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import COMMA, FULL_STOP, GAP, OTHER_MARK, SIGNS, START
from keyboard_app.text.tokens import fold
from packing.evidence import Text

# As each pack.toml says under [model].
_STAND_INS = {":": COMMA, ";": COMMA, "!": FULL_STOP, "?": FULL_STOP}


@dataclass(frozen=True)
class Stream:
    symbols: Array
    weight: float
    is_prose: bool  # definitions and manuals begin their clauses as no writer does

    def windows(self, *offsets: int) -> tuple[Array, ...]:
        """The symbols at these distances from each place, where they lie within a sentence."""
        length = len(self.symbols) - offsets[-1]
        whole = [self.symbols[at : at + length] for at in range(offsets[-1] + 1)]
        keep = np.all([column != START for column in whole[1:]], axis=0)
        keep &= (whole[-1] != GAP) & (whole[0] != FULL_STOP)
        if not self.is_prose:
            keep &= (whole[0] != START) & (whole[-2] != COMMA)
        return tuple(whole[at][keep] for at in offsets)


def stream(text: Text, numbers: dict[str, int], is_prose: bool) -> Stream:
    known = numbers | _STAND_INS
    renumber = np.array([known.get(fold(form), GAP) for form in text.forms])
    symbols = renumber[text.symbols]
    return Stream(symbols[symbols != OTHER_MARK], text.weight, is_prose)


def count_pairs(left: Array, right: Array, size: int, weights: Array | None = None) -> csr_array:
    weights = np.ones(len(left)) if weights is None else weights
    return csr_array((weights, (left, right)), shape=(size, size))


def web_pairs(pairs: list[list[str]], numbers: dict[str, int], capitalised: Array) -> csr_array:
    """Each way of writing a pair counts once; a half if its capitals suggest a menu or heading."""
    words = {word: number for word, number in numbers.items() if word not in SIGNS}
    rows = np.array(
        [
            (words[fold(left)], words[fold(right)], right.islower())
            for left, right in pairs
            if fold(left) in words and fold(right) in words
        ]
    )
    left, right, is_lower = rows.T
    return count_pairs(left, right, len(numbers), np.where(is_lower | capitalised[right], 1, 0.4))
