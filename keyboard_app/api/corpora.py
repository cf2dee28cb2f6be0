"""`engine.corpora`: importing writing, and managing what has been imported."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from keyboard_app.api.languages import Languages
from keyboard_app.corpus import store
from keyboard_app.corpus.index import Index
from keyboard_app.corpus.store import Corpus
from keyboard_app.corpus.stream import Stream
from keyboard_app.errors import KeyboardError
from keyboard_app.models.user import UserData
from keyboard_app.storage.database import Database, again_after_repair
from keyboard_app.storage.traces import clear_traces, own_up
from keyboard_app.text.wording import counted

if TYPE_CHECKING:
    from keyboard_app.corpus.gathering import OnProgress

AnyPath = str | PathLike[str]
_READING_SHARE = 0.7  # of an import's time; counting takes the rest
_NAMED = 5  # files, in a summary


@dataclass(frozen=True)
class ImportReport:
    name: str = ""  # of the corpus; empty if nothing could be read
    words: int = 0  # learned now, so not those that were already known
    new_words: int = 0  # distinct words that neither the usual language's pack nor a corpus had
    files: int = 0  # read, the unchanged ones included
    unchanged: int = 0  # files that had been imported already
    skipped: list[tuple[Path, str]] = field(default_factory=list)  # each with its cause
    notes: list[tuple[Path, str]] = field(default_factory=list)  # such as a guessed encoding
    dropped: list[Path] = field(default_factory=list)  # in the corpus before, but not read now

    def details(self) -> list[str]:
        """A line for each file that was skipped, or has a note."""
        skipped = [f"Skipped {path}: {cause}" for path, cause in self.skipped]
        return skipped + [f"{path}: {note}" for path, note in self.notes]

    def summary(self) -> list[str]:
        """A few sentences, which leave the skipped files to be listed."""
        if not self.files:
            return ["Nothing could be read." if self.skipped else "No files were found."]
        learned = (
            f"Learned {counted(self.words, 'word')} from {counted(self.files, 'file')} "
            f"as “{self.name}”. New vocabulary: {counted(self.new_words, 'word')}."
        )
        lines = [learned]
        if self.unchanged:
            lines.append(
                f"Imported before, so not counted again: {counted(self.unchanged, 'file')}."
            )
        if self.dropped:
            names = ", ".join(path.name for path in self.dropped[:_NAMED])
            lines.append(
                f"Missing or unreadable now, so no longer in the corpus: "
                f"{counted(len(self.dropped), 'file')} "
                f"({names}{', …' if len(self.dropped) > _NAMED else ''})."
            )
        return lines


class Corpora:
    def __init__(
        self, database: Database, index: Index, user: UserData, languages: Languages
    ) -> None:
        self._database, self._index, self._user = database, index, user
        self._languages = languages

    def add(
        self, paths: AnyPath | Iterable[AnyPath], progress: "OnProgress | None" = None
    ) -> ImportReport:
        """Import files and folders as one corpus. The same paths again refresh that corpus."""
        given = [paths] if isinstance(paths, str | PathLike) else paths
        resolved = tuple(sorted({Path(path).expanduser().resolve() for path in given}))
        return self._import(resolved, progress, switch_on=True)

    def refresh(self, name: str, progress: "OnProgress | None" = None) -> ImportReport:
        """Read a corpus's files again. If they cannot be read, it is kept as it was."""
        corpus = self._named(name)
        for path in corpus.paths:
            if not path.exists():
                raise KeyboardError(f"{path} is gone, so “{name}” was kept as it is.")
        report = self._import(corpus.paths, progress, switch_on=False)
        if not report.files:
            cause = "".join(f" {path}: {why}" for path, why in report.skipped[:1])
            raise KeyboardError(f"None of its files could be read, so “{name}” was kept.{cause}")
        return report

    @again_after_repair
    def switch(self, name: str, on: bool) -> None:
        with self._index.lock():
            self._named(name)
            names = [c.name for c in self.list() if (on if c.name == name else c.enabled)]
            with self._index.changing(store.read_stream(self._database.query, n) for n in names):
                self._database.query("UPDATE corpora SET enabled = ? WHERE name = ?", on, name)
        self._user.reload()

    @again_after_repair
    def remove(self, name: str) -> None:
        with self._index.lock():
            self._named(name)
            others = store.read_enabled(self._database.query)
            others.pop(name, None)
            with self._index.changing(others.values()):
                self._database.query("DELETE FROM corpora WHERE name = ?", name)
        self._user.reload()
        own_up(f"“{name}” is removed", clear_traces(self._database, self._index.sweep()))

    def stream(self, name: str) -> Stream:
        return store.read_stream(self._database.query, self._named(name).name).plain()

    def newest(self) -> Stream | None:
        """The text of the newest corpus that is switched on."""
        return next((self.stream(corpus.name) for corpus in self.list() if corpus.enabled), None)

    def _named(self, name: str) -> Corpus:
        for corpus in self.list():
            if corpus.name == name:
                return corpus
        raise KeyboardError(f"There is no corpus named “{name}”.")

    def _import(
        self, paths: tuple[Path, ...], progress: "OnProgress | None", switch_on: bool
    ) -> ImportReport:
        from keyboard_app.corpus.gathering import MAX_WORDS, Progress, gather

        self._database.require_writable()
        tell = progress or (lambda _: None)
        room = MAX_WORDS - sum(corpus.words for corpus in self.list() if corpus.paths != paths)
        stream, skipped, notes = gather(
            paths, room, lambda step: tell(Progress(step.fraction * _READING_SHARE, step.activity))
        )
        if not stream.parts:
            return ImportReport(skipped=skipped)
        tell(Progress(_READING_SHARE, "Counting phrases"))
        with self._index.lock():
            self._user.sync()
            report = self._store(paths, stream, switch_on)
        self._user.reload()
        tell(Progress(1, "Done"))
        report.skipped.extend(skipped)
        report.notes.extend(notes)
        return report

    @again_after_repair
    def _store(self, paths: tuple[Path, ...], stream: Stream, switch_on: bool) -> ImportReport:
        old = next((corpus for corpus in self.list() if corpus.paths == paths), None)
        name = old.name if old else self._new_name(paths)
        enabled = switch_on or old is None or old.enabled
        others = store.read_enabled(self._database.query)
        known = {part.digest for other in others.values() for part in other.parts}
        new = {part.digest: part for part in stream.parts if part.digest not in known}.values()
        others.pop(name, None)
        before = store.read_stream(self._database.query, name).files if old else set()
        dropped = [Path(path) for path in sorted(before - stream.files)]

        files, model = len(stream.files), self._languages.suggester().model
        corpus = Corpus(name, enabled, date.today(), stream.words, files, paths)
        with self._index.changing([*[stream] * enabled, *others.values()]) as counts:
            store.write_corpus(self._database, corpus, stream)
        unlisted = counts["words"][model.lexicon.words.find_all(counts["words"]) < 0]
        new_words = int((model.imported.words.find_all(unlisted) < 0).sum())
        unchanged = files - len({part.path for part in new})
        words = sum(part.words for part in new)
        return ImportReport(name, words, new_words, files, unchanged, dropped=dropped)

    def _new_name(self, paths: tuple[Path, ...]) -> str:
        first = (paths[0].name or str(paths[0])).encode(errors="replace").decode()
        stem = first if len(paths) == 1 else f"{first} and {len(paths) - 1} more"
        taken = {corpus.name for corpus in self.list()}
        names = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
        return next(name for name in names if name not in taken)

    def list(self) -> list[Corpus]:
        """Newest first."""
        return store.read_corpora(self._database.query)
