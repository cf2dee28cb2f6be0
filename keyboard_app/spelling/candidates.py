"""The words that might have been meant: the lexicon's, and the user's own."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from keyboard_app.languages.lexicon import Lexicon, pack
from keyboard_app.models.personal import PersonalModel
from keyboard_app.spelling.channel import Channel
from keyboard_app.spelling.index import Matches, WordIndex, describe
from keyboard_app.spelling.letter_pairs import LetterPairs
from keyboard_app.spelling.tables import Tables
from keyboard_app.storage.arrays import Array

_OWN_WORDS = 2000  # the most used; indexing more would make a key wait
_DICTIONARY_USES = 20
_FREQUENCY_PER_USE, _HIGHEST_FREQUENCY = 1e-6, 2e-5
_NEAREST, _NEAREST_OWN = 80, 6
_SHORT_WORD = 3e-4  # the frequency of "up" and "a", as against "ab" and "q"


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
        self.tables, self.channel = Tables(model.pack), model.pack.tuned(Channel)
        self._model = model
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
                index = WordIndex(numbers, pack(words), frequency, **describe(words))
                self._own = OwnWords(words, index, self.tables.pairs)
            self._own_revision, self._own_key = model.revision, key
        return self._own

    def near(self, typed: str) -> tuple[Array, Array]:
        """Words that `typed` may be a misspelling of, and the cost of each."""
        matches = self.tables.index.near(typed, _NEAREST)
        if self.own.words:
            matches += self.own.index.near(typed, _NEAREST_OWN)
        return self._priced(typed, matches, finished=True)

    def terms_near(self, typed: str) -> list[tuple[str, float]]:
        """Rare terms that start like `typed` and are one slip from it, with the cost of each."""
        terms = self.tables.terms
        packed = terms.packed[slice(*terms.span(typed[:3]))]
        packed = packed[np.abs(np.strings.str_len(packed) - len(typed)) <= 1]
        costs = self.channel.costs(typed, packed, np.zeros(len(packed), np.bool_))
        return [
            (packed[at].decode(), costs[at]) for at in np.flatnonzero(costs <= self.channel.wrong)
        ]

    def starting_like(self, typed: str, probabilities: Array) -> tuple[Array, Array]:
        """Words that `typed` may be a faulty start of, and the cost of each."""
        matches = self.tables.index.starting_like(typed, probabilities, _NEAREST)
        if self.own.words:
            matches += self.own.index.starting_like(typed, probabilities, _NEAREST_OWN)
        return self._priced(typed, matches, finished=False)

    def _priced(self, typed: str, matches: Matches, finished: bool) -> tuple[Array, Array]:
        return matches.numbers, self.channel.costs(typed, matches.packed, matches.alike, finished)

    def _most_used(self) -> tuple[Array, Array]:
        """Their numbers and frequencies. Typed and added words come before imported ones."""
        model, first = self._model, len(self._model.lexicon)
        uses = model.uses()
        chosen = model.vocabulary.add_all(list(model.user.lists.dictionary))
        uses[chosen] += _DICTIONARY_USES
        used = first + np.flatnonzero(uses[first:] * model.unigrams.offerable[first : len(uses)])
        if len(used) > _OWN_WORDS:
            rank = uses.copy()
            rank[chosen] = rank[model.typed.unigrams.symbols] = uses.max() + 1
            used = np.sort(used[np.argpartition(-rank[used], _OWN_WORDS)[:_OWN_WORDS]])
        return used, np.minimum(uses[used] * _FREQUENCY_PER_USE, _HIGHEST_FREQUENCY)
