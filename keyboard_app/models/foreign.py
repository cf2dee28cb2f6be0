"""One profile holds all of a user's languages. This finds the words that belong to the others."""

import numpy as np

from keyboard_app.languages.identifier import COLUMN, LanguageIdentifier
from keyboard_app.languages.lexicon import Lexicon
from keyboard_app.models.best import best
from keyboard_app.models.vocabulary import Vocabulary
from keyboard_app.storage.arrays import Array

_TELLING, _BY_LETTERS, _JUDGED = 400, 6000, 20_000  # of the most used words
_LEAST_SHARE, _LEAST_WORDS = 0.01, 3  # less is borrowing, and not writing in a language
_LEAD, _UNLISTED_LEAD = 3.0, 0.5  # nats
_NATIVE, _FOREIGN, _UNLESS_NAME = 1, 2, 3


class ForeignWords:
    def __init__(
        self, code: str, identifier: LanguageIdentifier, lexicon: Lexicon, vocabulary: Vocabulary
    ) -> None:
        self.languages: tuple[int, ...] = ()  # the others that the user writes, as columns
        self._own, self._identifier = COLUMN[code], identifier
        self._lexicon, self._vocabulary = lexicon, vocabulary
        self._homes: dict[int, int] = {}  # of the telling words
        self._verdicts: Array = np.zeros(0, np.int8)  # by word: 0 until it is judged

    def among(self, uses: Array, capital_share: Array) -> Array:
        """Of those that the user has used; both are by word. Names belong to every language."""
        telling = best(uses, _TELLING)
        languages = self._written(telling, uses[telling])
        if not languages:
            self.languages = ()
            return telling[:0]
        known = self._verdicts if languages == self.languages else self._verdicts[:0]
        self._verdicts = np.pad(known, (0, len(self._vocabulary) - len(known)))
        self.languages = languages
        words = best(uses, _JUDGED)
        for part, by_letters in (words[:_BY_LETTERS], True), (words[_BY_LETTERS:], False):
            if len(new := part[self._verdicts[part] == 0]):
                self._verdicts[new] = self._judge(new, by_letters)
        verdicts = self._verdicts[words]
        unless_name = (verdicts == _UNLESS_NAME) & (capital_share[words] <= 0.5)
        return np.asarray(words[(verdicts == _FOREIGN) | unless_name])

    def _written(self, words: Array, uses: Array) -> tuple[int, ...]:
        if new := [word for word in words.tolist() if word not in self._homes]:
            scores, is_common = self._identifier.evidence(self._texts(new), by_letters=False)
            is_foreign = is_common & (scores[:, self._own] <= -_LEAD)
            homes = np.where(is_foreign, scores.argmax(axis=1), self._own)
            self._homes.update(zip(new, homes.tolist(), strict=True))
        homes = np.fromiter(map(self._homes.__getitem__, words.tolist()), np.intp)
        # For a user of this language alone, a few borrowed words say nothing. One who has hardly
        # written it yet has only foreign words, however few.
        shares = np.bincount(homes, uses) / max(uses.sum(), 1)
        is_written = (shares >= _LEAST_SHARE) & (np.bincount(homes) >= _LEAST_WORDS) | (
            shares > 0.3
        )
        return tuple(
            column for column in np.flatnonzero(is_written).tolist() if column != self._own
        )

    def _judge(self, words: Array, by_letters: bool) -> Array:
        scores, is_common = self._identifier.evidence(self._texts(words.tolist()), by_letters)
        lead = scores[:, self.languages].max(axis=1) - scores[:, self._own]
        is_unlisted = words >= len(self._lexicon)
        conditions = [is_common & (lead >= _LEAD), is_unlisted & (lead >= _UNLISTED_LEAD)]
        return np.select(conditions, [_FOREIGN, _UNLESS_NAME], _NATIVE)

    def _texts(self, words: list[int]) -> list[str]:
        return list(map(self._vocabulary.__getitem__, words))
