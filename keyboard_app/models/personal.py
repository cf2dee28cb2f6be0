"""One language as this user writes it: a pack, with the profile's counts in its numbers."""

import gc
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import filterfalse

import numpy as np

from keyboard_app.languages.identifier import LanguageIdentifier
from keyboard_app.languages.lexicon import Flag
from keyboard_app.languages.pack import BLANK, Pack
from keyboard_app.languages.relatives import relatives
from keyboard_app.models.document import DocumentReader
from keyboard_app.models.followers import Source
from keyboard_app.models.foreign import ForeignWords
from keyboard_app.models.history import History
from keyboard_app.models.imported import ImportedCounts
from keyboard_app.models.typed import TypedCounts
from keyboard_app.models.unigrams import CAPITAL_PRIOR_USES, Interpolation, Unigrams
from keyboard_app.models.user import RENUMBERING, UserData
from keyboard_app.models.vocabulary import Vocabulary
from keyboard_app.models.writing import Writing
from keyboard_app.storage.arrays import Array
from keyboard_app.text.possessives import with_apostrophes
from keyboard_app.text.symbols import FIRST_WORD

NEVER_LOWER = 0.96  # above this share, lower case is a mistake that should not be learned
FIRST_WORD_VOTE = 0.01  # a sentence's first word shows little, but may be all there is
_PLAIN = 0.04
_PASSING_WORDS = 8000  # met in documents; more than lie within the caret's reach at once
_VARIETIES = {"american": Flag.AMERICAN, "british": Flag.BRITISH}

Votes = dict[str, float]


class PersonalModel:
    """`catch_up` replaces its parts, so hold this object and not them."""

    def __init__(
        self,
        pack: Pack,
        user: UserData,
        code: str,
        identifier: LanguageIdentifier,
        is_foreign: Callable[[str], bool],
    ) -> None:
        """`code` is the language's, and `is_foreign` whether a paragraph is in another."""
        self._code, self._identifier, self._is_foreign = code, identifier, is_foreign
        self.pack, self.lexicon, self.ngrams, self.user = pack, pack.lexicon, pack.ngrams, user
        self.interpolation = pack.tuned(Interpolation)
        self.is_word = lru_cache(maxsize=4000)(self._is_word)  # of the language, listed or not
        self.revision = 0  # rises whenever its parts may have changed
        self._stamps, self._user_revision = user.stamps, user.revision
        self._number_words()
        self._weigh()

    def catch_up(self) -> None:
        """With the profile. It also lets go of the words that documents showed in passing."""
        user, is_full = self.user, len(self.vocabulary.met()) > self._most_words
        if user.revision == self._user_revision and not is_full:
            return
        changed = user.changed_since(self._stamps)
        if changed & {"all", "forgotten"}:
            met = self.vocabulary.met().items()
            user.forgotten |= {w for w, n in met if n not in self.lexicon and self.times_used(n)}
        if is_full or changed & RENUMBERING:
            self._number_words()
        elif "typed" in changed:
            self.typed.refresh()
        self._weigh()
        if is_full:
            gc.collect()  # the caches of the parts just replaced hold them in circles
        self._stamps, self._user_revision = user.stamps, user.revision
        self.revision += 1

    @property
    def variety(self) -> Flag:
        """The spellings that the user accepts."""
        return _VARIETIES.get(self.user.settings.get("spelling", ""), Flag.AMERICAN | Flag.BRITISH)

    @property
    def unigrams(self) -> Unigrams:
        if len(self.vocabulary) > len(self._unigrams.offerable):
            self._weigh()
        return self._unigrams

    def writings(self) -> dict[Source, Writing]:
        """What was typed, and then what was imported."""
        typed = self._history.writing(self.user.stamps)
        found = {Source.TYPED: typed, Source.CORPORA: self.imported.writing}
        return {source: each for source, each in found.items() if each and len(each.text)}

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

    def times_used(self, word: int) -> int:
        return self.times_typed(word) + self.times_imported(word)

    def _is_word(self, text: str) -> bool:
        if self.pack.code == BLANK:
            return self._identifier.evidence_of(text)[1]
        return self.pack.accepts(text)

    def _relatives(self, word: int) -> Array:
        return relatives(self.vocabulary[word], self.lexicon.words, self.pack.writing.endings)

    def is_trusted(self, word: int) -> bool:
        """Whether it was vetted: by the pack's recipe, by the user, or as it was typed."""
        return (
            word in self.lexicon
            or self.times_typed(word) > 0
            or self.vocabulary[word] in self.user.lists.dictionary
        )

    def usual_forms(self, word: int) -> Votes:
        """The share of each way of writing the word inside a sentence: paris or Paris."""
        lexicon, text, is_listed = self.lexicon, self.vocabulary[word], word in self.lexicon
        if not is_listed and text in self.user.lists.dictionary:
            return {self.user.lists.dictionary[text]: 1.0}
        votes: Votes = defaultdict(float)
        share = 0.0
        if is_listed:
            share = float(lexicon.capital_share[word])
            votes[lexicon.capital_forms[word]] += CAPITAL_PRIOR_USES * share
            votes[text] += CAPITAL_PRIOR_USES * (1 - share)
            if share < _PLAIN and self._foreign.languages:
                return {text: 1.0}  # the user's "Problem" may be German
        typed = self.typed.forms(text) if self.times_typed(word) else []  # spares a query
        for form, inside, first in typed + self.imported.forms(word):
            if form != text or share < NEVER_LOWER:
                votes[form] += inside + FIRST_WORD_VOTE * first * (not is_listed)
        total = sum(votes.values())
        return {form: count / total for form, count in votes.items() if count}

    def usual_form(self, word: int) -> str:
        votes = self.usual_forms(word)
        return max(votes, key=votes.__getitem__, default=self.vocabulary[word])

    def _number_words(self) -> None:
        self.imported = ImportedCounts(self.user.corpus_index, self.lexicon.words)
        self.vocabulary = Vocabulary(self.lexicon.words, self.imported.words)
        self.typed = TypedCounts(self.user.database, self.vocabulary)
        self._history = History(self.user.database, self.vocabulary)
        self.reader = DocumentReader(self.vocabulary, self._is_foreign)
        self._foreign = ForeignWords(self._code, self._identifier, self.lexicon, self.vocabulary)
        self.relatives = lru_cache(maxsize=2000)(self._relatives)
        self._most_words = len(self.vocabulary.met()) + _PASSING_WORDS

    def _weigh(self) -> None:
        chosen = self.vocabulary.add_all(list(self.user.lists.dictionary))
        withheld = self.vocabulary.add_all(self._withheld())
        offerable = np.ones(self.vocabulary.capacity, np.bool_)
        flags = self.lexicon.flags
        offerable[: len(flags)] = flags & int(self.variety) > 0
        offerable[chosen] = True
        offerable[withheld] = offerable[:FIRST_WORD] = False
        self._unigrams = Unigrams(
            self.pack, self.typed, self.imported, chosen, offerable, self._foreign
        )

    def _withheld(self) -> list[str]:
        user, lists = self.user, self.user.lists
        numbers = {w: self.vocabulary.add(w) for w in user.forgotten - lists.dictionary.keys()}
        user.forgotten = {word for word, number in numbers.items() if not self.times_used(number)}
        return [
            *(word for blocked in lists.blocked for word in with_apostrophes(blocked)),
            # What is a slip in one language may be right in another.
            *filterfalse(self.is_word, lists.review.keys() - lists.dictionary.keys()),
            *(word for word in user.forgotten if numbers[word] not in self.lexicon),
            *user.leaving,
        ]
