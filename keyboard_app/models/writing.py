"""The user's own text in order, and the places in it that read as the text at the caret does."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np

from keyboard_app.models.followers import Followers
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD, GAP

LONGEST_MATCH = 24  # symbols
MOST_MATCHES = 100
_FADING = 0.15  # the n-th newest match counts 1 / (1 + n × this)
_MOST_PLACES = 20_000  # of one word; the newest
_LATEST_USES, _UNSEEN_USES, _WORDS_KEPT = 12, 1.5, 256
_NEAR = np.r_[-4:0, 1:11]


class FormList(Protocol):
    def __getitem__(self, number: int, /) -> str: ...


class Match(NamedTuple):
    writing: "Writing"
    place: int  # of the last symbol that matches
    length: int


@dataclass(frozen=True, eq=False)
class Writing:
    text: Array  # numbers of forms, oldest first
    symbols: Array  # by form, in the vocabulary's numbers
    forms: FormList
    index: Callable[[int], Array] | None = None  # a word's places; a short text needs none
    # Not an lru_cache, whose circle would keep each outdated text until a full collection.
    _near: dict[int, Array] = field(default_factory=dict, init=False)

    def matches(self, context: Sequence[int]) -> list[Match]:
        """The longest that end in the context's last symbol, newest first."""
        places = self._places(context[-1])[-_MOST_PLACES:]
        earlier = np.array(context[-2 : -LONGEST_MATCH - 1 : -1], np.int32)
        for back, symbol in enumerate(earlier.tolist(), 1):
            if len(places) <= MOST_MATCHES:
                break
            agrees = self._symbols_at(places - back) == symbol
            if np.count_nonzero(agrees) < MOST_MATCHES:
                places = np.sort(np.append(places[agrees], places[~agrees][-MOST_MATCHES // 2 :]))
                break
            places = places[agrees]
        places = places[: -3 * MOST_MATCHES // 2 - 1 : -1]
        before = self._symbols_at(places[:, None] - np.arange(1, len(earlier) + 1))
        lengths = 1 + ((before == earlier) & (earlier != GAP)).cumprod(axis=1).sum(axis=1)
        return [Match(self, *each) for each in zip(places.tolist(), lengths.tolist(), strict=True)]

    def followers(
        self, context: Sequence[int], lengths: Sequence[int]
    ) -> Iterator[tuple[int, Followers]]:
        """The words after the matches of at least each length, and after the longest."""
        matches = [match for match in self.matches(context) if match.length >= lengths[0]]
        ahead = [(match.length, self.after(match.place)[0]) for match in matches]
        longest = max((length for length, word in ahead if word >= FIRST_WORD), default=0)
        for least in sorted({min(length, longest) for length in (*lengths, longest)} - {0}):
            words = [word for length, word in ahead if length >= least and word >= FIRST_WORD]
            symbols, which, counts = np.unique(words, return_inverse=True, return_counts=True)
            weights = np.bincount(which, 1 / (1 + _FADING * np.arange(len(words))))
            yield least, Followers(symbols, counts, weights * (len(words) / weights.sum()))

    def companions(self, word: int) -> tuple[Array, float]:
        """The symbols near a word's latest uses, and the share of each in all that goes with it."""
        if (near := self._near.get(word)) is None:
            if len(self._near) >= _WORDS_KEPT:
                self._near.clear()
            places = self._places(word)[-_LATEST_USES:]
            near = self._near[word] = self._symbols_at((places[:, None] + _NEAR).ravel())
        return near, 1 / (len(near) + len(_NEAR) * _UNSEEN_USES)

    def after(self, place: int) -> tuple[int, int]:
        """The next symbol and its form's number."""
        if place + 1 == len(self.text):
            return GAP, 0
        form = self.text.item(place + 1)
        return self.symbols.item(form), form

    def _places(self, word: int) -> Array:
        if self.index:
            return self.index(word)
        found = [(self.text == form).nonzero()[0] for form in (self.symbols == word).nonzero()[0]]
        return np.sort(np.concatenate(found)) if found else np.zeros(0, np.intp)

    def _symbols_at(self, places: Array) -> Array:
        return self.symbols.take(self.text.take(places, mode="clip"))
