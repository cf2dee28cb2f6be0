"""Character bigrams: which letters follow which, in folded words with their edges marked."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from string import ascii_lowercase

EDGE = " "
RARE = 3e-5  # of all pairs: in the shipped lexicon, a pair that fewer than 27 words hold
_SMOOTHING = 0.1  # added to every count


def pairs_in(word: str, finished: bool = True) -> list[str]:
    return [first + second for first, second in pairwise(EDGE + word + EDGE * finished)]


@dataclass(frozen=True)
class LetterPairs:
    counts: Counter[str]

    @classmethod
    def of(cls, words: Iterable[str]) -> "LetterPairs":
        return cls(Counter(pair for word in words for pair in pairs_in(word)))

    def __add__(self, other: "LetterPairs") -> "LetterPairs":
        return LetterPairs(self.counts + other.counts)

    def probability(self, pair: str) -> float:
        """P(second letter | first letter)."""
        followers = len(ascii_lowercase + EDGE)
        return (self.counts[pair] + _SMOOTHING) / (self._totals[pair[0]] + _SMOOTHING * followers)

    def surprise(self, word: str) -> float:
        """−log P(word), when words are made up letter by letter."""
        return -sum(math.log(self.probability(pair)) for pair in pairs_in(word))

    def implausible(self, word: str, finished: bool = True) -> list[str]:
        """Never one with an apostrophe: few words hold "'v", but those few are everywhere."""
        least = RARE * self._totals.total()
        pairs = pairs_in(word, finished)
        return [pair for pair in pairs if self.counts[pair] <= least and "'" not in pair]

    def likelier(self, pair: str, word: str) -> str:
        """The pair, with the second letter that fits best between its neighbours in `word`."""
        following = (EDGE + word).partition(pair)[2][:1]

        def fit(letter: str) -> float:
            onward = self.probability(letter + following) if following else 1
            return self.probability(pair[0] + letter) * onward

        return pair[0] + max(ascii_lowercase.replace(pair[1], ""), key=fit)

    @cached_property
    def _totals(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for pair, count in self.counts.items():
            totals[pair[0]] += count
        return totals
