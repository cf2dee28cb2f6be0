"""Frequency tables of n-grams. They never span punctuation, a number or a line break."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal

import numpy as np

from keyboard_app.models.counting import count_levels
from keyboard_app.models.vocabulary import Vocabulary
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD, GAP, SIGNS, Forms
from keyboard_app.text.tokens import fold

Sort = Literal["commonest", "rarest", "a-z", "z-a"]


@dataclass(frozen=True)
class Row:
    text: str
    count: int
    share: float


@dataclass(frozen=True)
class Neighbours:
    before: list[Row]
    after: list[Row]


@dataclass(frozen=True)
class FrequencyTable:
    labels: Sequence[str]  # by symbol, sorted
    ngrams: Array  # a row of symbols each, sorted, and so in the order of the alphabet
    counts: Array
    separator: str = " "

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def total(self) -> int:
        return int(self.counts.sum())

    def rows(
        self, search: str = "", sort: Sort = "commonest", limit: int | None = None
    ) -> list[Row]:
        chosen = np.flatnonzero(self._matching(search))
        if sort in ("commonest", "rarest"):
            counts = self.counts[chosen]
            chosen = chosen[np.argsort(counts if sort == "rarest" else -counts, kind="stable")]
        chosen = (chosen[::-1] if sort == "z-a" else chosen)[:limit]
        return self._rows(self.ngrams[chosen], self.counts[chosen], self.total)

    def neighbours(self, word: str, limit: int | None = None) -> Neighbours:
        """In a table of bigrams, what comes before and after a word, commonest first."""
        is_word = np.array([label == fold(word.strip()) for label in self.labels], np.bool_)

        def beside(side: int) -> list[Row]:
            chosen = np.flatnonzero(is_word[self.ngrams[:, 1 - side]])
            total = int(self.counts[chosen].sum())
            chosen = chosen[np.argsort(-self.counts[chosen], kind="stable")][:limit]
            return self._rows(self.ngrams[chosen, side : side + 1], self.counts[chosen], total)

        return Neighbours(beside(0), beside(1))

    def _matching(self, search: str) -> Array:
        """Rows with consecutive words that begin as the search's do, or with its characters."""
        terms = fold(search).split() if self.separator else list(search.lower())
        fits = [
            np.array([x.lower().startswith(term) for x in self.labels], np.bool_) for term in terms
        ]
        matching = np.zeros(len(self), np.bool_)
        for start in range(self.ngrams.shape[1] - len(terms) + 1):
            here = np.ones(len(self), np.bool_)
            for column, fit in enumerate(fits, start):
                here &= fit[self.ngrams[:, column]]
            matching |= here
        return matching

    def _rows(self, ngrams: Array, counts: Array, total: int) -> list[Row]:
        return [
            Row(self.separator.join(self.labels[symbol] for symbol in ngram), count, count / total)
            for ngram, count in zip(ngrams.tolist(), counts.tolist(), strict=True)
        ]


def of_text(text: str, n: int) -> FrequencyTable:
    forms = Forms()
    symbols = forms.encoder().encode(text)
    return of_symbols(list(forms), symbols, n)


def of_symbols(forms: Sequence[str], symbols: Array, n: int) -> FrequencyTable:
    labels, places = _alphabetise([fold(form) for form in forms])
    return FrequencyTable(labels, *_count(places[symbols], n))


def of_characters(text: str, n: int) -> FrequencyTable:
    lines = "\n".join(text.splitlines()).encode("utf-32-le", errors="replace")
    codes = np.frombuffer(lines, "<u4")
    present = np.bincount(codes, minlength=ord("\n") + 1) > 0
    places = present.cumsum(dtype=np.int32) - 1 + FIRST_WORD
    places[ord("\n")] = GAP
    labels = [*SIGNS, *map(chr, np.flatnonzero(present).tolist())]
    return FrequencyTable(labels, *_count(places[codes], n), separator="")


def of_counts(
    vocabulary: Vocabulary, batches: Iterable[tuple[Array, Array]], n: int
) -> FrequencyTable:
    """From n-grams that are counted already."""
    empty = np.zeros((0, n), np.intp), np.zeros(0, np.intp)
    ngrams, counts = map(np.concatenate, zip(empty, *batches, strict=True))
    used = np.zeros(len(vocabulary), np.bool_)
    used[ngrams] = used[:FIRST_WORD] = True
    labels, places = _alphabetise([vocabulary[word] for word in np.flatnonzero(used).tolist()])
    rows = places[(used.cumsum() - 1)[ngrams]]
    whole = np.flatnonzero((rows != GAP).all(axis=1))
    whole = whole[np.lexsort(rows[whole].T[::-1])]
    return FrequencyTable(labels, rows[whole], counts[whole])


def _alphabetise(words: Sequence[str]) -> tuple[list[str], Array]:
    """The distinct words in order, and each one's place there. Every sign becomes a gap."""
    labels = [*SIGNS, *sorted(set(words[FIRST_WORD:]))]
    number = {label: at for at, label in enumerate(labels)}
    places = np.fromiter(map(number.__getitem__, words), np.int32)
    places[:FIRST_WORD] = GAP
    return labels, places


def _count(symbols: Array, n: int) -> tuple[Array, Array]:
    if n == 1:
        counts = np.bincount(symbols[symbols != GAP])
        return np.flatnonzero(counts)[:, None], counts[counts > 0]
    level = next(islice(count_levels(symbols), n - 2, None))
    whole = level.symbols != GAP
    places = level.places[whole]
    return np.column_stack([symbols[places + at] for at in range(n)]), level.counts[whole]
