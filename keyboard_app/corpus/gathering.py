"""Reads files into one run of symbols."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from keyboard_app.corpus.readers import Unreadable, find_files, read_documents
from keyboard_app.corpus.stream import Part, Stream
from keyboard_app.storage.arrays import Array
from keyboard_app.text.details import DetailedEncoder
from keyboard_app.text.secrets import REACH, has_label
from keyboard_app.text.symbols import GAP, Forms

MAX_WORDS = 25_000_000  # in all corpora together: fifty times a usual one
BOILERPLATE = 200  # a paragraph of this many characters is counted once, however often it recurs

_BATCH = 40_000  # characters, whose chunks stay in the processor's cache
_BATCH_END = re.compile(r"\n|[a-z]{7}\. ")


@dataclass(frozen=True)
class Progress:
    fraction: float
    activity: str


OnProgress = Callable[[Progress], None]
Remarks = list[tuple[Path, str]]


def gather(
    paths: Sequence[Path], room: int, progress: OnProgress
) -> tuple[Stream, Remarks, Remarks]:
    """What the files hold, up to `room` words; why any were skipped; and notes on the rest."""
    sizes = {path: _size(path) for path in find_files(paths)}
    total, done = sum(sizes.values()) or 1, 0
    gatherer, skipped = _Gatherer(room), []
    for path, size in sizes.items():
        try:
            for characters in gatherer.read(path):
                progress(Progress((done + min(characters, size)) / total, f"Reading {path.name}"))
        except Unreadable as cause:
            skipped.append((path, str(cause)))
        done += size
    return gatherer.stream(), skipped, gatherer.notes


class _Gatherer:
    def __init__(self, room: int) -> None:
        self.notes: Remarks = []
        self._room = room
        self._forms = Forms()
        self._encoder = DetailedEncoder(self._forms)
        self._pieces: list[Array] = []
        self._parts: list[Part] = []
        self._long_paragraphs: set[int] = set()

    def read(self, path: Path) -> Iterator[int]:
        """Adds the whole file or none of it, and yields the characters read so far."""
        pieces, parts, characters, room = [], [], 0, self._room
        paragraphs: set[int] = set()
        copies: Counter[str] = Counter()
        notes: list[str] = []
        yield 0
        for text in read_documents(path, notes.append):
            # The same short reply twice in one mailbox is two documents; in two files, it is one.
            digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:20]
            copies[digest] += 1
            length = words = 0
            for batch in _batches(self._without_boilerplate(text, paragraphs)):
                pieces.append(self._encoder.encode(batch))
                length += len(pieces[-1])
                words += self._encoder.words_in(pieces[-1])
                if words > room:
                    raise Unreadable(f"All corpora together may hold {MAX_WORDS:,} words.")
                characters += len(batch)
                yield characters
            pieces.append(np.array([GAP], np.int32))
            parts.append(Part(str(path), f"{digest}-{copies[digest]}", length + 1, words))
            room -= words
        if room == self._room and not paragraphs:
            raise Unreadable("It holds no words.")
        self.notes += [(path, note) for note in dict.fromkeys(notes) if note]
        self._pieces += pieces
        self._parts += parts
        self._long_paragraphs |= paragraphs
        self._room = room

    def stream(self) -> Stream:
        symbols = np.concatenate([np.zeros(0, np.int32), *self._pieces])
        return Stream(list(self._forms), symbols, self._parts).without_private_numbers()

    def _without_boilerplate(self, text: str, in_this_file: set[int]) -> str:
        lines = text.split("\n")
        for at in [at for at, line in enumerate(lines) if len(line) >= BOILERPLATE]:
            key = hash(lines[at])
            if key in in_this_file or key in self._long_paragraphs:
                lines[at] = ""
            in_this_file.add(key)
        return "\n".join(lines)


def _batches(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        cut = _BATCH_END.search(text, start + _BATCH)
        while cut and has_label(text[cut.end() - REACH : cut.end() + REACH]):
            cut = _BATCH_END.search(text, cut.end() + REACH)  # a secret stays with its label
        end = cut.end() if cut else len(text)
        yield text[start:end]
        start = end


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0  # reading it will name the cause
