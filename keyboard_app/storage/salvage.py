"""Copies every row that can still be read from a damaged profile into a new one, in memory."""

import sqlite3
import struct
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from keyboard_app.storage import soundness
from keyboard_app.storage.connection import log_of, new_in_memory
from keyboard_app.storage.soundness import ENTRY, is_sound
from keyboard_app.text.symbols import FIRST_WORD, SIGNS

_PAGE = 4096
_LOG_HEADER, _FRAME_HEADER = 32, 24
_ROWS_IN_A_PAGE = 1000  # at the very most
_UNREADABLE = (sqlite3.Error, UnicodeDecodeError, MemoryError)

_HEADING = "id, name, enabled, imported, 0, 0, paths"
# Where a table is damaged, these find part of what it held in its index or its first columns.
_REMNANTS = {
    "words": "SELECT id, word FROM words INDEXED BY sqlite_autoindex_words_1",
    "lists": """SELECT list, word, word FROM lists INDEXED BY sqlite_autoindex_lists_1
                WHERE list != 'abbreviations'""",
    "corpora": f"SELECT {_HEADING}, '[]', '{chr(10).join(SIGNS)}', x'' FROM corpora",
}


def salvage(
    path: Path, live: sqlite3.Connection, last_read: Mapping[str, Sequence[Any]]
) -> tuple[sqlite3.Connection, set[str]]:
    """The new profile, and the names of the tables that it may lack some of.

    `live` may have pages in its cache, and `last_read` whole tables, that the file has lost.
    """
    new, incomplete = new_in_memory(), set()
    with closing(_image(path)) as image:
        for table in soundness.ROWS:
            if any(_copy_table(source, new, table) for source in (live, image)):
                continue
            if table in last_read:
                _insert(new, table, last_read[table])
                continue
            incomplete.add(table)
            if table in _REMNANTS:
                with suppress(*_UNREADABLE):
                    _insert(new, table, image.execute(_REMNANTS[table]))
    if incomplete & {"words", "forms", "followers"}:
        _mend_typed(new)
    return new, incomplete


def _image(path: Path) -> sqlite3.Connection:
    """The file with its log folded in and a new first page, which is alike in every profile."""
    data = bytearray(path.read_bytes() if path.exists() else b"")
    if log_of(path).exists():
        _fold_log(data, log_of(path).read_bytes())
    with closing(new_in_memory()) as new:
        first = bytearray(new.serialize()[:_PAGE])
    first[28:32] = bytes(4)  # the number of pages: zero means "as many as there are"
    data[:_PAGE] = first
    link = sqlite3.connect(":memory:")
    link.deserialize(data)
    link.execute("PRAGMA writable_schema = ON")  # lets the schema name pages that are cut off
    link.execute("PRAGMA cell_size_check = ON")
    return link


def _fold_log(data: bytearray, log: bytes) -> None:
    """See sqlite.org/fileformat2.html#walformat."""
    uncommitted, size = {}, _FRAME_HEADER + _PAGE
    for at in range(_LOG_HEADER, len(log) - size + 1, size):
        page, pages_at_commit, salt = struct.unpack_from(">II8s", log, at)
        if salt != log[16:24] or not 0 < page < 1 << 20:
            return
        uncommitted[page] = log[at + _FRAME_HEADER : at + size]
        while pages_at_commit and uncommitted:
            page, content = uncommitted.popitem()
            data += bytes(max(page * _PAGE - len(data), 0))
            data[(page - 1) * _PAGE : page * _PAGE] = content


def _copy_table(source: sqlite3.Connection, new: sqlite3.Connection, table: str) -> bool:
    """Steps over bad pages by seeking to ever later rows. True if nothing was missed."""
    select = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT ?"
    whole, after, batch, misses = True, 0, 500, 0
    while after < 1 << 40:
        try:
            rows = source.execute(select, (after, batch)).fetchall()
        except _UNREADABLE:
            if batch == 1:
                whole, misses = False, misses + 1
                after += 1 if misses < _ROWS_IN_A_PAGE else 1 + after // 100
            batch = 1
            continue
        if not rows:
            break
        whole &= _insert(new, table, (row[1:] for row in rows))
        after, batch, misses = max(after + 1, rows[-1][0]), min(2 * batch, 500), 0
    return whole


def _insert(new: sqlite3.Connection, table: str, rows: Iterable[Sequence[Any]]) -> bool:
    whole = True
    for row in rows:
        if is_sound(row, soundness.ROWS[table]):
            new.execute(f"INSERT OR IGNORE INTO {table} VALUES ({','.join('?' * len(row))})", row)
        else:
            whole = False
    return whole


def _mend_typed(new: sqlite3.Connection) -> None:
    """Make the three tables agree: no phrase holds a lost word, and each word has its counts."""
    words = {FIRST_WORD + row: word for row, word in new.execute("SELECT id, word FROM words")}
    known = {*range(FIRST_WORD), *words}
    for context, packed in new.execute("SELECT * FROM followers").fetchall():
        before = struct.unpack_from(f"<{len(context) // 4}I", context)
        kept = b"".join(ENTRY.pack(*e) for e in ENTRY.iter_unpack(packed) if e[0] in known)
        if not kept or not known.issuperset(before):
            new.execute("DELETE FROM followers WHERE context = ?", (context,))
        elif len(kept) < len(packed):
            new.execute("UPDATE followers SET entries = ? WHERE context = ?", (kept, context))
    new.execute("DELETE FROM forms WHERE word NOT IN (SELECT word FROM words)")
    uses = dict(new.execute("SELECT word, sum(inside + first) FROM forms GROUP BY word"))
    if used := [(number, uses[word]) for number, word in words.items() if uses.get(word)]:
        unigrams = b"".join(ENTRY.pack(number, count, count) for number, count in used)
        new.execute("INSERT OR IGNORE INTO followers VALUES (x'', ?)", (unigrams,))
    for (packed,) in new.execute("SELECT entries FROM followers WHERE context = x''").fetchall():
        for number, count, _ in ENTRY.iter_unpack(packed):
            if number in words and words[number] not in uses:
                new.execute("INSERT INTO forms VALUES (?1, ?1, ?2, 0)", (words[number], count))
