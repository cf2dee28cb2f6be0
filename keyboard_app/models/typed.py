"""Reads the user's typed counts from the profile, in the vocabulary's numbers."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from keyboard_app.models.followers import Context, Followers
from keyboard_app.models.learning import CAPITALS, UNIGRAMS, context_key, read_entries
from keyboard_app.models.recency import ENTRY
from keyboard_app.models.vocabulary import Vocabulary
from keyboard_app.storage.arrays import Array
from keyboard_app.storage.database import Database
from keyboard_app.text.symbols import FIRST_WORD, GAP


class TypedCounts:
    def __init__(self, database: Database, vocabulary: Vocabulary) -> None:
        self._database, self._vocabulary = database, vocabulary
        self._read_all_words()
        self.followers = lru_cache(maxsize=2048)(self._followers)
        self.forms = lru_cache(maxsize=2048)(self._forms)
        self.refresh()

    def refresh(self) -> None:
        self.followers.cache_clear()
        self.forms.cache_clear()
        self._read_new_words()
        [(stored,)] = self._database.query("SELECT count(*) FROM words")
        if stored < np.count_nonzero(self._from_profile[FIRST_WORD + 1 :] != GAP):
            self._read_all_words()  # the last use of one was taken back
        self.unigrams = self._decode(read_entries(self._database, UNIGRAMS))
        self.capitals = self._decode(read_entries(self._database, CAPITALS))

    def ngrams(self, order: int) -> Iterator[tuple[Array, Array]]:
        """Every n-gram of one length, in batches: rows of symbols, and their counts."""
        last = 0
        while rows := self._database.query(
            """SELECT rowid, context, entries FROM followers
               WHERE rowid > ? AND length(context) = ? ORDER BY rowid LIMIT 20000""",
            last,
            4 * (order - 1),
        ):
            row_ids, keys, packed = zip(*rows, strict=True)
            last = row_ids[-1]
            entries = np.frombuffer(b"".join(packed), ENTRY)
            contexts = np.frombuffer(b"".join(keys), "<u4").reshape(len(keys), order - 1)
            contexts = contexts.repeat([len(p) // ENTRY.itemsize for p in packed], axis=0)
            yield self._renumber(np.column_stack([contexts, entries["symbol"]])), entries["count"]

    def _followers(self, context: Context) -> Followers | None:
        known = self._to_profile
        numbers = tuple(int(known[symbol]) if symbol < len(known) else -1 for symbol in context)
        if -1 in numbers:
            return None
        packed = read_entries(self._database, context_key(numbers))
        return self._decode(packed) if packed else None

    def _forms(self, word: str) -> list[tuple[str, int, int]]:
        """Each way the word was written: how often inside a sentence, and how often first."""
        return self._database.query("SELECT form, inside, first FROM forms WHERE word = ?", word)

    def _decode(self, packed: bytes) -> Followers:
        entries = np.frombuffer(packed, ENTRY)
        symbols = self._renumber(entries["symbol"])
        order = symbols.argsort()
        return Followers(symbols[order], entries["count"][order], entries["weight"][order])

    def _renumber(self, numbers: Array) -> Array:
        if numbers.size and numbers.max() >= len(self._from_profile):
            self._read_new_words()  # another process has just learned one
        return self._from_profile.take(np.where(numbers < len(self._from_profile), numbers, GAP))

    def _read_all_words(self) -> None:
        self._from_profile: Array = np.arange(FIRST_WORD + 1)
        self._to_profile: Array = np.arange(FIRST_WORD)
        self._read_new_words()

    def _read_new_words(self) -> None:
        # Two long strings cross into Python far faster than a row for each word.
        [(rows, words)] = self._database.query(
            "SELECT group_concat(id, ' '), group_concat(word, ' ') FROM words WHERE id >= ?",
            len(self._from_profile) - FIRST_WORD,
        )
        if words is None:
            return
        numbers = np.fromstring(rows, np.intp, sep=" ") + FIRST_WORD
        symbols = self._vocabulary.add_all(words.split(" "))
        self._from_profile = _extended(self._from_profile, numbers.max() + 1, GAP)
        self._from_profile[numbers] = symbols
        self._to_profile = _extended(self._to_profile, len(self._vocabulary), -1)
        self._to_profile[symbols] = numbers


def _extended(array: Array, length: int, fill: int) -> Array:
    return np.concatenate([array, np.full(length - len(array), fill)])
