"""The facade through which the window, the command line and other programs reach the models."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

import appdirs

from keyboard_app.api.changes import Changes
from keyboard_app.api.corpora import AnyPath, Corpora, ImportReport
from keyboard_app.api.languages import Languages
from keyboard_app.api.profile import Profile
from keyboard_app.api.words import Words
from keyboard_app.corpus.index import Index
from keyboard_app.languages.identifier import ENGLISH, Language
from keyboard_app.models import learning
from keyboard_app.models.learning import Passage
from keyboard_app.models.user import UserData
from keyboard_app.prediction.phrases import phrase
from keyboard_app.prediction.suggester import Suggester, Suggestion
from keyboard_app.spelling.speller import Misspelling
from keyboard_app.storage.database import Database
from keyboard_app.text.tokens import fold, normalise, scan

if TYPE_CHECKING:
    from keyboard_app.api.inspect import Inspect
    from keyboard_app.assist.assistant import Ask, Assistant
    from keyboard_app.corpus.gathering import OnProgress

__all__ = ["Engine", "ImportReport", "Language", "Misspelling", "Suggestion"]


class Engine:
    """Predicts, checks and learns, on one profile folder. Use each from one thread."""

    def __init__(self, profile: AnyPath | None = None, assist: bool | AnyPath = False) -> None:
        """`assist` adds the neural model: the published one, or the one in a given folder."""
        folder = appdirs.user_data_dir("keyboard-app", False) if profile is None else profile
        self._database = database = Database(Path(folder).expanduser().absolute())
        index = Index(database)
        self._user = user = UserData(database, index.open)
        self.languages = Languages(user)
        self._assisted: Suggester | None = None
        self._changes = changes = Changes(database, user, self.languages)
        self.words = Words(database, index, user, self.languages, changes)
        self.corpora = Corpora(database, index, user, self.languages)
        self.profile = Profile(database, index, user, changes)
        changes.catch_up()
        if assist:
            from keyboard_app.assist.download import chosen_model
            from keyboard_app.assist.local import ask_here

            own = None if assist is True else Path(assist).expanduser()
            if ask := ask_here(own or chosen_model(self.profile.setting)):
                self.start_assist(ask)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.stop_assist()
        self._changes.finish()
        self._database.close()

    @cached_property
    def inspect(self) -> "Inspect":
        from keyboard_app.api.inspect import Inspect

        return Inspect(self.languages, self.corpora)

    @property
    def revision(self) -> int:
        """Rises whenever the same text might get other suggestions or underlines."""
        return self._user.revision

    def sync(self) -> bool:
        """Take up what other processes have changed, as every call does. True if anything had."""
        return self._changes.catch_up() | self._user.sync()

    def start_assist(self, ask: "Ask") -> "Assistant":
        """Refine suggestions with a network that `ask` reaches, here or in another process."""
        from keyboard_app.assist.assistant import Assistant

        self.sync()
        self._assisted = self.languages.suggester_in(ENGLISH.code)  # the networks know no other
        assistant = Assistant(self._assisted.model, ask, self.corpora.newest)
        self._assisted.consult(assistant)
        return assistant

    def stop_assist(self) -> None:
        if self._assisted:
            self._assisted.consult(None)

    def suggest(self, before: str, count: int = 5, after: str = "") -> list[Suggestion]:
        """Whole words for the caret, best first. Each replaces the letters typed of it so far."""
        ranking = self._suggester(before, after).rank(before, count, after)
        return ranking.suggestions if ranking else []

    def prepare(self, before: str, after: str = "") -> None:
        """In a spare moment, get ready for the word to end here. It changes no result."""
        self.languages.suggester(before, after).prepare(before, after)

    def phrase(self, before: str, after: str = "") -> str:
        """The first suggestion with the words that surely follow it, or ""."""
        suggester = self._suggester(before, after)
        ranking = suggester.rank(before, 1, after)
        return phrase(suggester, ranking) if ranking and ranking.words else ""

    def learn(self, text: str, before: str = "") -> None:
        """Count finished text that the user typed after `before`. It is saved on return."""
        self.sync()
        if self.profile.paused:
            return
        self._changes.take_back(learning.exposed_by(text, before))
        passage, runs = self._to_learn(text, before)
        doubtful = {form for run in runs for form in _misspelt(*run, passage)}
        self._changes.learn(passage, sorted(doubtful))
        for suggester, part in runs:
            suggester.model.catch_up()
            for word in _cleared(suggester, passage):
                self._changes.drop("review", word)
                suggester.model.catch_up()
            suggester.speller.catch_up()
            suggester.remember(part)

    def unlearn(self, text: str, before: str = "") -> None:
        """Take back what `learn` counted for the same arguments."""
        self.sync()
        if self.profile.paused:
            return
        self._changes.unlearn(self._to_learn(text, before)[0])

    def check(self, text: str, caret: int | None = None, before: str = "") -> list[Misspelling]:
        """The misspellings, in order. The word at `caret` is taken to be unfinished.

        `before` only helps to tell the language, and whether `text` opens a sentence.
        """
        self.sync()
        return self.languages.check(text, caret, before)

    def language(self, text: str) -> Language | None:
        """A paragraph's language, where that is clear."""
        return self.languages.identifier.identify(text)

    def import_corpus(
        self, paths: AnyPath | Iterable[AnyPath], progress: "OnProgress | None" = None
    ) -> ImportReport:
        """Learn from files and folders, as one named corpus."""
        return self.corpora.add(paths, progress)

    def _to_learn(self, text: str, before: str) -> tuple[Passage, list[tuple[Suggester, str]]]:
        """The passage without its errors, and each part of the text that is in one language."""
        runs = [
            (self.languages.suggester_in(code), text[start:end])
            for code, start, end in self.languages.runs(text, before)
        ]
        passage = Passage.of(text, before)
        for suggester, _ in sorted(runs, key=lambda run: len(run[1]))[-1:]:
            passage = suggester.speller.without_errors(passage)
        return passage, runs

    def _suggester(self, before: str, after: str) -> Suggester:
        self._changes.catch_up()
        return self.languages.suggester(before, after)


def _cleared(suggester: Suggester, passage: Passage) -> set[str]:
    """The words that wait for review, but have now been typed as a name often enough."""
    review, speller = suggester.model.user.lists.review, suggester.speller
    waiting = {form for form, _ in passage.written() if fold(form) in review}
    return {fold(f) for f in waiting if f[0].isupper() and not speller.is_probable_misspelling(f)}


def _misspelt(suggester: Suggester, text: str, passage: Passage) -> set[str]:
    """The passage's probable misspellings, of those in a part that is all in one language."""
    listed, speller = suggester.model.lexicon.words, suggester.speller
    forms = {form for form, _ in passage.written() if listed.find(fold(form)) is None}
    forms &= {normalise(token.text) for token in scan(text)} if forms else set()
    return set(filter(speller.is_probable_misspelling, forms))
