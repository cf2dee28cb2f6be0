"""The job that counts for the N-grams tab. It keeps its last table, so searching is quick."""

from dataclasses import dataclass, field, replace
from itertools import count, takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from keyboard_app.engine import Engine
from keyboard_app.errors import KeyboardError
from keyboard_app.worker import Parent

if TYPE_CHECKING:
    from keyboard_app.insight.tables import FrequencyTable, Sort

MOST_ROWS = 1_000
DOCUMENT, TYPING, CORPUS = "document", "typing", "corpus"


@dataclass(frozen=True)
class Subject:
    """What is counted."""

    kind: str
    name: str = ""  # of a corpus
    n: int = 2
    chars: bool = False
    version: str = ""  # changes when the same subject must be counted again

    def is_like(self, other: "Subject") -> bool:
        return replace(self, version=other.version) == other


@dataclass(frozen=True)
class Query:
    subject: Subject
    search: str = ""
    sort: "Sort" = "commonest"
    around: bool = False  # the neighbours of the word in `search`


@dataclass(frozen=True)
class Counted:
    total: int = 0
    distinct: int = 0
    lists: list[list[tuple[str, int, float]]] = field(default_factory=list)  # text, count, share
    error: str = ""


def serve(profile: Path, parent: Parent) -> None:
    with Engine(profile) as engine:
        tables: dict[Subject, FrequencyTable] = {}
        for query in iter(parent.inbox.get, None):
            try:
                if query.subject not in tables:
                    tables.clear()
                    tables[query.subject] = _count(engine, query.subject, parent)
                parent.send(_answer(tables[query.subject], query))
            except KeyboardError as error:
                parent.send(Counted(error=str(error)))


def _count(engine: Engine, subject: Subject, parent: Parent) -> "FrequencyTable":
    if subject.kind == DOCUMENT:
        pieces = map(parent.ask, count())
        return engine.inspect.ngrams("".join(takewhile(bool, pieces)), subject.n, subject.chars)
    if subject.kind == TYPING:
        return engine.inspect.typed_ngrams(subject.n)
    return engine.inspect.corpus_ngrams(subject.name, subject.n)


def _answer(table: "FrequencyTable", query: Query) -> Counted:
    if query.around:
        found = table.neighbours(query.search, MOST_ROWS)
        lists = [found.before, found.after]
    else:
        lists = [table.rows(query.search, query.sort, MOST_ROWS)]
    plain = [[(row.text, row.count, row.share) for row in rows] for rows in lists]
    return Counted(table.total, len(table), plain)
