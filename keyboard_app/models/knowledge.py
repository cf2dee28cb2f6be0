"""Everything the engine knows, kept in step with the profile on disk."""

from collections.abc import Callable

import numpy as np

from keyboard_app.models.base import BaseModel, Flag
from keyboard_app.models.document import DocumentReader
from keyboard_app.models.imported import ImportedCounts
from keyboard_app.models.typed import TypedCounts
from keyboard_app.models.unigrams import Unigrams
from keyboard_app.models.vocabulary import Vocabulary
from keyboard_app.storage.arrays import Array
from keyboard_app.storage.database import Database
from keyboard_app.storage.lists import read_lists, read_settings
from keyboard_app.text.possessives import with_possessive
from keyboard_app.text.symbols import FIRST_WORD

_VARIETIES = {"american": Flag.AMERICAN, "british": Flag.BRITISH}


class Knowledge:
    """Its parts are replaced when the profile changes, so hold this object and not them."""

    def __init__(
        self, database: Database, base: BaseModel, open_corpora: Callable[[], ImportedCounts]
    ) -> None:
        self.base = base
        self.revision = 0
        self.forgotten: set[str] = set()  # not to be offered from the open document
        self.leaving: set[str] = set()  # being forgotten by another process
        self._database, self._open_corpora = database, open_corpora
        self._version = database.version()
        self._stamps = database.stamps()
        self._read_words()
        self._read_lists()
        self._weigh()

    def sync(self) -> bool:
        """Take up what other processes have changed. Costs microseconds when they have not."""
        version = self._database.version()
        return version != self._version and self.reload()

    def reload(self) -> bool:
        """Read again the parts that have changed."""
        version, stamps = self._database.version(), self._database.stamps()
        changed = {part for part, _ in stamps.items() ^ self._stamps.items()}
        if version[1] != self._version[1]:
            changed.add("all")
        self._version, self._stamps = version, stamps
        if not changed:
            return False
        learned = self._learned_words() if changed & {"all", "forgotten"} else set()
        variety = self.variety
        if changed & {"all", "forgotten", "corpora"}:
            self._read_words()
        elif "typed" in changed:
            self.typed.refresh()
        if changed - {"typed", "settings"}:
            self._read_lists()
        else:
            self.settings = read_settings(self._database)
        if changed != {"settings"} or variety != self.variety:
            self.forgotten |= learned
            self._weigh()
        self.revision += 1
        return True

    def withhold(self, leaving: set[str]) -> None:
        self.leaving = leaving
        self._weigh()
        self.revision += 1

    def apply_setting(self, name: str, value: object) -> None:
        variety, self.settings[name] = self.variety, value
        if variety != self.variety:
            self._weigh()
        self.revision += 1

    @property
    def variety(self) -> Flag:
        """The spellings that the user accepts."""
        return _VARIETIES.get(self.settings.get("spelling", ""), Flag.AMERICAN | Flag.BRITISH)

    @property
    def unigrams(self) -> Unigrams:
        if len(self.vocabulary) > len(self._unigrams.offerable):
            self._weigh()
        return self._unigrams

    def uses(self) -> Array:
        """How often each word was typed or imported."""
        uses = np.zeros(len(self.vocabulary))
        uses[: len(self.imported.unigrams)] = self.imported.unigrams
        uses[self.typed.unigrams.symbols] += self.typed.unigrams.counts
        return uses

    def times_typed(self, word: int) -> int:
        at = self.typed.unigrams.place(word)
        return 0 if at is None else int(self.typed.unigrams.counts[at])

    def times_imported(self, word: int) -> int:
        return int(self.imported.unigrams[word]) if word < len(self.imported.unigrams) else 0

    def _read_words(self) -> None:
        self.imported = self._open_corpora()
        self.vocabulary = Vocabulary(self.base.words, self.imported.words)
        self.typed = TypedCounts(self._database, self.vocabulary)
        self.reader = DocumentReader(self.vocabulary)

    def _read_lists(self) -> None:
        self.lists = read_lists(self._database)
        self.settings = read_settings(self._database)
        self._dictionary = self.vocabulary.add_all(list(self.lists.dictionary))
        self._withheld = self.vocabulary.add_all(
            [
                *(each for word in self.lists.blocked for each in with_possessive(word)),
                *(self.lists.review.keys() - self.lists.dictionary.keys()),
            ]
        )

    def _learned_words(self) -> set[str]:
        return {word for word, number in self.vocabulary.met().items() if self._is_learned(number)}

    def _is_learned(self, word: int) -> bool:
        return word >= self.base.size and self.times_typed(word) + self.times_imported(word) > 0

    def _weigh(self) -> None:
        forgotten = {word: self.vocabulary.add(word) for word in self.forgotten}
        self.forgotten = {
            word
            for word, number in forgotten.items()
            if number >= self.base.size
            and not self._is_learned(number)
            and word not in self.lists.dictionary
        }
        leaving = self.vocabulary.add_all(list(self.leaving))
        offerable = np.ones(self.vocabulary.capacity, np.bool_)
        flags = self.base.flags
        offerable[: len(flags)] = flags & int(self.variety) > 0
        offerable[self._dictionary] = True
        offerable[self._withheld] = offerable[leaving] = offerable[:FIRST_WORD] = False
        offerable[[forgotten[word] for word in self.forgotten]] = False
        self._unigrams = Unigrams(self.base, self.typed, self.imported, self._dictionary, offerable)
