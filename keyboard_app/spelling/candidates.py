"""The words that might have been meant: the lexicon's, and the user's own."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from keyboard_app.languages.lexicon import Lexicon, pack
from keyboard_app.models.best import best
from keyboard_app.models.personal import PersonalModel
from keyboard_app.spelling.channel import Channel
from keyboard_app.spelling.index import Entry, WordIndex, describe
from keyboard_app.spelling.letter_pairs import LetterPairs
from keyboard_app.spelling.sounds import letters_of
from keyboard_app.spelling.tables import Tables
from keyboard_app.storage.arrays import Array

_OWN_WORDS = 2000  # the most used; indexing more would make a key wait
_DICTIONARY_USES = 20
_FREQUENCY_PER_USE, _HIGHEST_FREQUENCY = 1e-6, 2e-5
_NEAREST, _NEAREST_OWN = 120, 8
_LOOKING_ALIKE, _SOUNDING_ALIKE = 44, 16  # for a word that is still being typed
_SHORT_WORD = 3e-4  # the frequency of "up" and "a", as against "ab" and "q"
# Off the cost of a start that sounds right, since one cause explains all its slips.
_BY_EAR, _MOST_BY_EAR = 0.4, 3.0
_OTHER_START, _OTHER_START_BY_EAR = 8.0, 1.0
_LEAST_BY_EAR = 3  # letters


class Priced(NamedTuple):
    words: Array
    costs: Array
    frequency: Array

    @classmethod
    def of(cls, typed: str, index: WordIndex, channel: Channel, count: int) -> "Priced":
        """The words of the index that `typed` may be a misspelling of."""
        places = index.near(typed, count)
        costs = channel.costs(typed, *index.columns(places))
        places, costs = places[costs > 1e-3], costs[costs > 1e-3]  # not the word itself
        return cls(index.numbers[places], costs, index.frequency[places])


def splits(typed: str, lexicon: Lexicon) -> list[tuple[int, int]]:
    """Each way to read it as two words with the space left out."""
    cuts = range(1, len(typed) - 1)
    parts = [part for at in cuts for part in (typed[:at], typed[at:])]
    numbers = lexicon.words.find_all(pack(parts)).tolist()
    words = [
        number if number >= 0 and (len(part) > 2 or lexicon.frequency[number] > _SHORT_WORD) else 0
        for part, number in zip(parts, numbers, strict=True)
    ]
    return [pair for pair in zip(words[::2], words[1::2], strict=True) if all(pair)]


@dataclass(frozen=True, eq=False)
class OwnWords:
    """The learned, imported and added words that the lexicon lacks."""

    words: list[str]
    index: WordIndex
    general_pairs: LetterPairs

    @cached_property
    def pairs(self) -> LetterPairs:
        return self.general_pairs + LetterPairs.of(self.words)


class CandidateFinder:
    def __init__(self, model: PersonalModel) -> None:
        self.tables = Tables(model.pack)
        self.near_listed = lru_cache(maxsize=256)(self._near_listed)  # judged, then corrected
        self._model = model
        self._entry = lru_cache(maxsize=2 * _OWN_WORDS)(lambda w: Entry.of(w, self.tables.sounds))
        self._own: OwnWords | None = None
        self._own_revision = -1
        self._own_key: object = None

    @property
    def own(self) -> OwnWords:
        """The same object for as long as the words and their weights are the same."""
        model = self._model
        if self._own is None or self._own_revision != model.revision:
            numbers, frequency = self._most_used()
            key = (model.vocabulary, numbers.tobytes(), frequency.tobytes())
            if self._own is None or key != self._own_key:
                words = [model.vocabulary[number] for number in numbers.tolist()]
                index = self._index(words, numbers, frequency)
                self._own = OwnWords(words, index, self.tables.pairs)
            self._own_revision, self._own_key = model.revision, key
        return self._own

    def near(self, typed: str) -> tuple[Array, Array]:
        """Words that `typed` may be a misspelling of, and the cost of each."""
        found = [self.near_listed(typed), *([self.near_own(typed)] if self.own.words else [])]
        words, costs, _ = map(np.concatenate, zip(*found, strict=True))
        return words, costs

    def near_own(self, typed: str) -> Priced:
        return Priced.of(typed, self.own.index, self.tables.channel, _NEAREST_OWN)

    def terms_near(self, typed: str) -> list[tuple[str, float]]:
        """Rare terms that start like `typed` and are one slip from it, with the cost of each."""
        terms, channel = self.tables.terms, self.tables.channel
        letters = set(typed)
        words = [
            word
            for word in map(bytes.decode, terms.packed[slice(*terms.span(typed[:3]))].tolist())
            if abs(len(word) - len(typed)) <= 1 and len(letters.symmetric_difference(word)) <= 2
        ]
        if not words:
            return []
        places = np.arange(len(words))
        costs = channel.costs(typed, *self._index(words, places, places).columns(places)).tolist()
        return [each for each in zip(words, costs, strict=True) if each[1] <= channel.slips.wrong]

    def starting_like(self, typed: str, probabilities: Array) -> tuple[Array, Array]:
        """Words that `typed` may be a faulty start of, and the cost of each."""

        def search(index: WordIndex) -> tuple[Array, Array]:
            by_eye = index.starting_like(typed, probabilities, _LOOKING_ALIKE)
            if len(typed) < _LEAST_BY_EAR:
                return by_eye[:0], by_eye
            return index.sounding_like(typed, probabilities, _SOUNDING_ALIKE), by_eye

        return self._priced_starts(typed, search)

    def sounding_like(self, typed: str, probabilities: Array, least: float) -> tuple[Array, Array]:
        """The same by sound alone, among words more probable than `least`. It is much quicker."""

        def search(index: WordIndex) -> tuple[Array, Array]:
            by_ear = index.sounding_like(typed, probabilities, _SOUNDING_ALIKE, least)
            return by_ear, by_ear[:0]

        return self._priced_starts(typed, search)

    def _priced_starts(
        self, typed: str, search: Callable[[WordIndex], tuple[Array, Array]]
    ) -> tuple[Array, Array]:
        words, costs = [np.zeros(0, np.intp)], [np.zeros(0, np.float32)]
        channel = self.tables.channel
        for index in (self.tables.index, *([self.own.index] if self.own.words else [])):
            by_ear, by_eye = search(index)
            if places := [*dict.fromkeys(by_ear.tolist() + by_eye.tolist())]:
                letters, sounds = index.columns(np.array(places))
                found = channel.costs(typed, letters, sounds, finished=False)
                heard = len(set(by_ear.tolist()))
                found[:heard] -= np.minimum(found[:heard] * _BY_EAR, _MOST_BY_EAR)
                # A few letters are one slip from many words, so the first of them counts for more.
                other_start = letters[0] != letters_of(typed)[0]
                found[:heard] += _OTHER_START_BY_EAR * other_start[:heard]
                found[heard:] += _OTHER_START * other_start[heard:] / (1 + (len(typed) > 2))
                is_other = found > 1e-3  # the rest start with the very letters
                words.append(index.numbers.take(places)[is_other])
                costs.append(found[is_other])
        return np.concatenate(words), np.concatenate(costs)

    def _near_listed(self, typed: str) -> Priced:
        return Priced.of(typed, self.tables.index, self.tables.channel, _NEAREST)

    def _index(self, words: list[str], numbers: Array, frequency: Array) -> WordIndex:
        entries = list(map(self._entry, words))
        return WordIndex(numbers, frequency, describe(entries), self.tables.sounds)

    def _most_used(self) -> tuple[Array, Array]:
        """Their numbers and frequencies. Typed and added words come before imported ones."""
        model, first = self._model, len(self._model.lexicon)
        uses = model.uses()
        chosen = model.vocabulary.add_all(list(model.user.lists.dictionary))
        uses[chosen] += _DICTIONARY_USES
        rank = uses.astype(np.float32)
        rank[chosen] = rank[model.typed.unigrams.symbols] = rank.max() + 1
        rank *= model.unigrams.offerable[: len(uses)]
        used = first + np.sort(best(rank[first:], _OWN_WORDS))
        return used, np.minimum(uses[used] * _FREQUENCY_PER_USE, _HIGHEST_FREQUENCY)
