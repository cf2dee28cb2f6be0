"""`engine.words`: the user's dictionary, blocks, abbreviations and learned words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from keyboard_app.api.changes import Changes
from keyboard_app.api.languages import Languages
from keyboard_app.corpus import store
from keyboard_app.corpus.index import Index
from keyboard_app.errors import KeyboardError
from keyboard_app.models import learning
from keyboard_app.models.user import UserData
from keyboard_app.storage import lists
from keyboard_app.storage.database import Database, again_after_repair
from keyboard_app.storage.traces import clear_traces, copies_holding, own_up
from keyboard_app.text.possessives import with_apostrophes
from keyboard_app.text.tokens import Kind, fold, normalise, scan

MAX_EXPANSION = 10_000
# Node.js, AT&T, Jean-Luc, C++ and .NET, which the tokenizer takes for several words or for none.
_WITH_SIGNS = re.compile(r"(?=.{2,40}$)(?=.*\W)\.?\w+(?:[-.&/+'’]\w+)*(?:\+\+|#)?")


@dataclass(frozen=True)
class LearnedWord:
    text: str
    typed: int
    imported: int


class Words:
    def __init__(
        self,
        database: Database,
        index: Index,
        user: UserData,
        languages: Languages,
        changes: Changes,
    ) -> None:
        self._changes = changes
        self._database, self._index = database, index
        self._user, self._languages = user, languages

    def add(self, word: str) -> None:
        """Accept a word as right, and offer it. This also keeps one that waits for review."""
        self._put("dictionary", word)

    def remove(self, word: str) -> None:
        self._drop("dictionary", word)

    def block(self, word: str) -> None:
        """Never offer it, in any letter case."""
        self._put("blocked", word)

    def unblock(self, word: str) -> None:
        self._drop("blocked", word)

    def ignore(self, word: str) -> None:
        """Stop underlining it until the engine is closed."""
        self._user.ignore(fold(word))

    @again_after_repair
    def forget(self, *given: str) -> bool:
        """Remove numbers, and words with their possessives and elisions, from all that was learned.

        False if the profile held none of them. Raises `Remains` if the disk still does.
        """
        words, database = _in_every_form(given), self._database
        self._changes.settle()
        listed = not words.isdisjoint(self._lists().dictionary)
        with self._index.lock():
            corpora = store.read_corpora(database.query)
            before = {c.name: store.read_stream(database.query, c.name) for c in corpora}
            after = {name: stream.without(words) for name, stream in before.items()}
            changed = [name for name in after if after[name] is not before[name]]
            enabled = (after[corpus.name] for corpus in corpora if corpus.enabled)
            with (
                self._index.changing(enabled, "forgotten")
                if changed
                else database.writing("forgotten")
            ):
                for name in changed:
                    store.rewrite_text(database, name, after[name])
                held = learning.forget(database, words) or bool(changed)
                for each in words:
                    lists.drop(database, "dictionary", each)
        self._user.forgotten |= words
        self._user.reload()
        places = clear_traces(database, self._index.sweep())
        for copy in copies_holding(database.folder, words):
            places.append(f"the damaged copy in {copy}, until you delete that folder")
        own_up("That is forgotten", places)
        return held or listed

    @contextmanager
    def forgetting(self, *given: str) -> Iterator[None]:
        """Withhold words while another process forgets them."""
        words = _in_every_form(given)
        self._user.withhold(self._user.leaving | words)
        try:
            yield
        finally:
            self._user.sync()
            self._user.forgotten |= words
            self._user.withhold(self._user.leaving - words)

    def dictionary(self) -> list[str]:
        return sorted(self._lists().dictionary.values(), key=fold)

    def blocked(self) -> list[str]:
        return sorted(self._lists().blocked.values(), key=fold)

    def review(self) -> list[str]:
        """Typed words that are probably misspelt, so are not offered. `add` keeps one."""
        current = self._lists()
        return [
            form for word, form in sorted(current.review.items()) if word not in current.dictionary
        ]

    def learned(
        self, search: str = "", limit: int = 500, new_only: bool = False
    ) -> list[LearnedWord]:
        """The most used words that hold `search`. `new_only` leaves out the packs' own."""
        model = self._languages.suggester().model
        uses = model.uses()
        for lexicon in self._languages.lexicons() if new_only else ():
            uses[model.vocabulary.among(lexicon.words)] = 0
        if search:
            uses *= model.vocabulary.holding(fold(search))
        used = np.flatnonzero(uses)
        return [
            LearnedWord(model.usual_form(w), model.times_typed(w), model.times_imported(w))
            for w in used[np.argsort(-uses[used], kind="stable")[:limit]].tolist()
        ]

    def times_typed(self, word: str) -> int:
        model = self._languages.suggester().model
        number = model.vocabulary.find(fold(word))
        return 0 if number is None else model.times_typed(number)

    def waiting(self) -> frozenset[str]:
        """The folded words of typed text that is not counted yet, as the profile was locked."""
        return self._changes.due_words()

    def typed_total(self) -> int:
        model = self._languages.suggester().model
        return int(model.typed.unigrams.counts.sum())

    def abbreviations(self) -> dict[str, str]:
        return dict(sorted(self._lists().abbreviations.items()))

    def expansion(self, typed: str) -> str | None:
        return self._user.lists.abbreviations.get(fold(typed))

    def abbreviate(self, short: str, text: str) -> None:
        if not 0 < len(text.strip()) <= MAX_EXPANSION:
            raise KeyboardError(f"An abbreviation stands for 1 to {MAX_EXPANSION:,} characters.")
        self._put("abbreviations", short, text.encode(errors="replace").decode())

    def unabbreviate(self, short: str) -> None:
        self._drop("abbreviations", short)

    def _lists(self) -> lists.Lists:
        self._user.sync()
        return self._user.lists

    def _put(self, name: str, word: str, text: str = "") -> None:
        word = _one_word(word, may_hold_signs=name != "abbreviations")
        self._changes.put(name, fold(word), text or word)

    def _drop(self, name: str, word: str) -> None:
        self._changes.drop(name, fold(_one_word(word)))


def _in_every_form(words: tuple[str, ...]) -> set[str]:
    numbers = {word for word in words if [t.kind for t in scan(word)] == [Kind.NUMBER]}
    others = (fold(_one_word(word)) for word in words if word not in numbers)
    return {fold(n.strip()) for n in numbers}.union(*map(with_apostrophes, others))


def _one_word(text: str, may_hold_signs: bool = True) -> str:
    tokens = scan(text)
    if may_hold_signs and _WITH_SIGNS.fullmatch(text.strip()) and any(map(str.isalpha, text)):
        return normalise(text.strip())
    if len(tokens) != 1 or tokens[0].kind is not Kind.WORD:
        raise KeyboardError(f"“{text[:60]}” is not a single word.")
    return normalise(tokens[0].text)
