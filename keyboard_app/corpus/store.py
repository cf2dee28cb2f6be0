"""The corpora's rows in the profile."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np

from keyboard_app.corpus.stream import Part, Stream
from keyboard_app.errors import KeyboardError
from keyboard_app.storage import soundness
from keyboard_app.storage.database import Database

Query = Callable[..., list[Any]]  # Database.query, or the same on an exported profile


@dataclass(frozen=True)
class Corpus:
    name: str
    enabled: bool
    imported: date
    words: int
    files: int
    paths: tuple[Path, ...]


def read_corpora(query: Query) -> list[Corpus]:
    """Newest first."""
    rows = query(
        "SELECT name, enabled, imported, words, files, paths FROM corpora ORDER BY id DESC",
        check=soundness.corpus_heading,
    )
    return [
        Corpus(
            name,
            bool(on),
            date.fromisoformat(day),
            words,
            files,
            tuple(map(Path, json.loads(paths))),
        )
        for name, on, day, words, files, paths in rows
    ]


def read_stream(query: Query, name: str) -> Stream:
    rows = query(
        "SELECT documents, forms, symbols FROM corpora WHERE name = ?",
        name,
        check=soundness.corpus_text,
    )
    if not rows:
        raise KeyboardError(f"There is no corpus named “{name}”.")
    [(documents, forms, symbols)] = rows
    parts = [Part(*part) for part in json.loads(documents)]
    return Stream(forms.split("\n"), np.frombuffer(symbols, "<i4"), parts)


def read_enabled(query: Query) -> dict[str, Stream]:
    return {c.name: read_stream(query, c.name) for c in read_corpora(query) if c.enabled}


def write_corpus(database: Database, corpus: Corpus, stream: Stream) -> None:
    """As the newest, in place of any other of that name."""
    database.query(
        """REPLACE INTO corpora
           (name, enabled, imported, words, files, paths, documents, forms, symbols)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        corpus.name,
        corpus.enabled,
        corpus.imported.isoformat(),
        corpus.words,
        corpus.files,
        json.dumps([str(path) for path in corpus.paths]),
        json.dumps(stream.parts),
        *_text(stream),
    )


def rewrite_text(database: Database, name: str, stream: Stream) -> None:
    database.query("UPDATE corpora SET forms = ?, symbols = ? WHERE name = ?", *_text(stream), name)


def _text(stream: Stream) -> tuple[str, bytes]:
    return "\n".join(stream.forms), stream.symbols.astype("<i4", copy=False).tobytes()
