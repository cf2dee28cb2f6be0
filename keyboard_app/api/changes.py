"""The small changes that typing makes. None waits long for a locked profile, and none is lost.

A change that finds the profile locked joins the backlog, which the next write by any process
makes first. Settings and word lists apply from the backlog meanwhile.
"""

import json
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any

from keyboard_app.api.languages import Languages
from keyboard_app.languages.lexicon import WordList
from keyboard_app.models import learning
from keyboard_app.models.learning import Passage
from keyboard_app.models.user import UserData
from keyboard_app.storage import lists
from keyboard_app.storage.backlog import Change
from keyboard_app.storage.connection import Locked, ProfileError
from keyboard_app.storage.database import Database, again_after_repair
from keyboard_app.storage.repair import mark_paused
from keyboard_app.text.tokens import fold

_PATIENCE = 0.02  # seconds: enough for another window to learn a sentence
_RETRY = 2.0  # seconds between attempts on a disk that refuses
_MADE = "made"  # a stamp: the backlog's files that have been made, in case they outlive that


class Changes:
    def __init__(self, database: Database, user: UserData, languages: Languages) -> None:
        self._database, self._user, self._languages = database, user, languages
        self._backlog = database.backlog
        self._next_try = 0.0
        self._must_scrub = False
        self._log_may_hold_secret = False

    def learn(self, passage: Passage, doubtful: list[str]) -> None:
        self._submit("learn", _plain(passage), doubtful)

    def unlearn(self, passage: Passage) -> None:
        self._submit("unlearn", _plain(passage))

    def take_back(self, suspects: Iterable[str]) -> None:
        """Forget those that were typed only once, for later text shows them to be secrets."""
        imported, due = WordList(self._user.corpus_index["words"]), self.due_words()
        words = [
            word
            for word in suspects
            if (word in due or self._typed_once([word]))
            and word not in self._user.lists.dictionary
            and imported.find(word) is None
        ]
        if words:
            self._submit("take back", words)

    def due_words(self) -> frozenset[str]:
        waiting = (change for change in self._backlog.waiting.values() if change[0] == "learn")
        return frozenset(fold(form) for change in waiting for form in change[1]["forms"])

    def put(self, name: str, word: str, text: str) -> None:
        self._submit("put", name, word, text)

    def drop(self, name: str, word: str) -> None:
        self._submit("drop", name, word)

    def count_keys(self, pressed: int, saved: int) -> None:
        self._submit("keys", date.today().isoformat(), pressed, saved)

    def set(self, name: str, value: Any) -> None:
        json.dumps(value)
        self._user.apply_setting(name, value)
        self._backlog.unsaved.pop(name, None)
        try:
            self._submit("setting", name, value)
        except ProfileError:
            self._backlog.unsaved[name] = value
            raise
        finally:
            if name == "paused":
                mark_paused(self._database.folder, bool(value))

    def catch_up(self) -> bool:
        """Make what waits, if that needs no waiting. True if anything changed."""
        if not self._is_behind() or time.monotonic() < self._next_try:
            return False
        try:
            self._write([], wait=0)
        except Locked:
            return False
        except ProfileError as error:
            self._database.notice = str(error)
            self._next_try = time.monotonic() + _RETRY
        return self._user.reload()

    def finish(self) -> None:
        """A last try. What still waits is on disk, for the next process."""
        if self._is_behind():
            with suppress(ProfileError):
                self._write([], _PATIENCE)
            self._backlog.waiting, self._backlog.unsaved, self._must_scrub = {}, {}, False

    def settle(self) -> None:
        """Make all that waits in any process, before a change that must come after it."""
        if self._backlog.names() or self._backlog.unsaved:
            self._write([], wait=None)
            self._user.reload()

    def _is_behind(self) -> bool:
        return bool(self._backlog.waiting or self._backlog.unsaved or self._must_scrub)

    def _typed_once(self, words: list[str]) -> list[str]:
        uses = "SELECT total(inside + first) FROM forms WHERE word = ?"
        return [word for word in words if self._database.query(uses, word) == [(1,)]]

    def _submit(self, *change: Any) -> None:
        try:
            self._write([list(change)], 0 if self._backlog.waiting else _PATIENCE)
        except Locked:
            try:
                self._backlog.add(list(change))
            except OSError as error:
                raise self._database.explain(error) from error
        self._user.reload()

    @again_after_repair
    def _write(self, new: list[Change], wait: float | None) -> None:
        database, backlog = self._database, self._backlog
        with database.writing(wait=wait):
            backlog.look()
            names = list(backlog.waiting)
            made = database.stamps().get(_MADE, "").split() if names else []
            changes = [change for name, change in backlog.waiting.items() if name not in made]
            changes += [["setting", *setting] for setting in backlog.unsaved.items()]
            for part in {part for change in changes + new for part in self._make(change)}:
                database.stamp(part)
            if names:
                database.stamp(_MADE, " ".join(names))
        backlog.remove(names)
        backlog.unsaved.clear()
        if self._must_scrub:
            self._must_scrub = database.scrub(wait=0) is not None
            self._next_try = time.monotonic() + _RETRY * self._must_scrub
        elif self._log_may_hold_secret:  # more often a mended slip, so not worth a rewrite
            self._log_may_hold_secret = database.scrub(wait=0, rewrite=False) is not None

    def _make(self, change: Change) -> list[str]:
        """Gives the parts of the profile that it changed."""
        database = self._database
        match change:
            case ["learn", passage, doubtful]:
                learning.count(database, Passage(**passage), self._languages.is_listed)
                for form in doubtful:
                    lists.put(database, "review", fold(form), form)
                return ["typed", "lists"] if doubtful else ["typed"]
            case ["unlearn", passage]:
                gone = learning.uncount(database, Passage(**passage))
                self._log_may_hold_secret |= not all(map(self._languages.is_listed, gone))
                return ["typed", "lists"]
            case ["take back", words]:
                self._must_scrub |= learning.forget(database, self._typed_once(words))
                return ["typed", "lists"]
            case ["put", name, word, text]:
                lists.put(database, name, word, text)
                return ["lists"]
            case ["drop", name, word]:
                lists.drop(database, name, word)
                return ["lists"]
            case ["setting", name, value]:
                database.query("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))
                return ["settings"]
            case ["keys", *values]:
                database.query(
                    """INSERT INTO keystrokes VALUES (?1, ?2, ?3) ON CONFLICT
                       DO UPDATE SET pressed = pressed + ?2, saved = saved + ?3""",
                    *values,
                )
        return []


def _plain(passage: Passage) -> dict[str, Any]:
    """As JSON can hold it, and without the words that only stood somewhere before it."""
    used = set(passage.symbols)
    forms = [form if at in used else "" for at, form in enumerate(passage.forms)]
    return vars(replace(passage, forms=forms))
