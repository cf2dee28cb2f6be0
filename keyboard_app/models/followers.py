"""What has followed one context, in one source."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from keyboard_app.models.best import best
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD, GAP, ORDER

Context = tuple[int, ...]

DISCOUNT = 0.85  # taken from each count, and left to the shorter contexts
_MOST_WORDS = 3000


class Source(StrEnum):
    GENERAL = "general language"
    TYPED = "your typing"
    CORPORA = "your corpora"
    DOCUMENT = "this document"
    ASSIST = "neural assist"


@dataclass(frozen=True)
class Followers:
    symbols: Array  # sorted, so the signs come first
    counts: Array
    weights: Array  # the counts, with recent uses worth more than old ones
    omitted: int = 0  # uses of the symbols that were too rare to keep

    def __len__(self) -> int:
        return len(self.symbols)

    @cached_property
    def discounted(self) -> tuple[Array, float, float]:
        """Each weight less the discount; the sum of those; and the sum of the weights."""
        kept = np.maximum(self.weights - DISCOUNT, self.weights * (1 - DISCOUNT))
        return kept, float(kept.sum()), float(self.weights.sum()) + self.omitted

    @cached_property
    def words(self) -> "Followers":
        """Without the signs. Of a great many, the rare are left to the shorter contexts."""
        first = self.symbols.searchsorted(FIRST_WORD)
        symbols, counts, weights = self.symbols[first:], self.counts[first:], self.weights[first:]
        if len(symbols) <= _MOST_WORDS:
            return Followers(symbols, counts, weights)
        kept = np.sort(best(weights, _MOST_WORDS))
        omitted = int(counts.sum() - counts[kept].sum())
        return Followers(symbols[kept], counts[kept], weights[kept], omitted)

    def place(self, symbol: int) -> int | None:
        at = int(self.symbols.searchsorted(symbol))
        return at if at < len(self.symbols) and self.symbols[at] == symbol else None


def endings(context: Context, order: int = ORDER) -> list[Context]:
    """The context's last symbol, last two, and so on, back to a gap."""
    result = []
    for length in range(1, min(order - 1, len(context)) + 1):
        if context[-length] == GAP:
            break
        result.append(context[-length:])
    return result


def values_at(words: Array, values: Array, wanted: Array) -> Array:
    """The value of each wanted word, or 0. `words` is sorted."""
    if not len(words):
        return np.zeros(len(wanted))
    at = np.minimum(words.searchsorted(wanted), len(words) - 1)
    return np.where(words[at] == wanted, values[at], 0)
