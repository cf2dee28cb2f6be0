"""What a sound row looks like. Each check raises ValueError or TypeError for a damaged one.

SQLite notices a bad page in its trees, but not the last page of a long value, which has no
structure of its own. So these look hardest at the ends of values.
"""

import json
import sqlite3
import struct
from collections.abc import Callable, Iterable
from datetime import date
from typing import Any

import numpy as np

from keyboard_app.storage.connection import Unsound
from keyboard_app.text.symbols import FIRST_WORD, GAP

ENTRY = struct.Struct("<IIf")  # of a context's followers: word, count, weight
LISTS = ("dictionary", "blocked", "review", "abbreviations")

Check = Callable[..., None]


def entries(packed: bytes) -> None:
    _require(len(packed) % ENTRY.size == 0 < len(packed))
    word, count, _ = ENTRY.unpack_from(packed, len(packed) - ENTRY.size)
    _require(word < 1 << 26 and 0 < count < 1 << 30)


def corpus_heading(name: str, _on: int, day: str, words: int, files: int, paths: str) -> None:
    date.fromisoformat(day)
    _texts(name, *json.loads(paths))
    _require(min(words, files) >= 0)


def corpus_text(documents: str, forms: str, packed: bytes) -> None:
    symbols = np.frombuffer(packed, "<u4")
    ends = np.cumsum([length for _, _, length, _ in json.loads(documents)], dtype=np.intp)
    _texts(forms)
    _require(len(symbols) == (ends[-1] if len(ends) else 0))
    _require(symbols.max(initial=FIRST_WORD - 1) <= forms.count("\n"))
    _require((symbols[ends - 1] == GAP).all())


def passage(end: int, forms: str) -> None:
    _texts(forms)
    _require(end > 0 and len(forms) > 2 and forms[0] == forms[-1] == "\n" and "\0" not in forms)


def _word(number: int, word: str) -> None:
    _texts(word)
    _require(0 < number < 1 << 26 and " " not in word)


def _form(word: str, form: str, inside: int, first: int) -> None:
    _texts(word, form)
    _require(min(inside, first) >= 0)


def _followers(context: bytes, packed: bytes) -> None:
    _require(isinstance(context, bytes) and (len(context) % 4 == 0 or len(context) == 1))
    entries(packed)


def _listed(name: str, word: str, text: str) -> None:
    _texts(word, text)
    _require(name in LISTS)


def _corpus(_number: int, *columns: Any) -> None:
    corpus_heading(*columns[:6])
    corpus_text(*columns[6:])


def _setting(name: str, value: str) -> None:
    _texts(name)
    json.loads(value)


def _keystrokes(day: str, pressed: int, saved: int) -> None:
    date.fromisoformat(day)
    _require(isinstance(pressed + saved, int | float))


ROWS: dict[str, Check] = {
    "words": _word,
    "forms": _form,
    "followers": _followers,
    "lists": _listed,
    "corpora": _corpus,
    "settings": _setting,
    "keystrokes": _keystrokes,
    "history": passage,
}


def is_sound(row: Iterable[object], check: Check) -> bool:
    try:
        check(*row)
    except (ValueError, TypeError, IndexError):
        return False
    return True


def verify(link: sqlite3.Connection) -> None:
    """Read a whole profile, and raise a `sqlite3.DatabaseError` if any of it is damaged."""
    if link.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise Unsound
    for table, check in ROWS.items():
        if not all(is_sound(row, check) for row in link.execute(f"SELECT * FROM {table}")):
            raise Unsound


def _texts(*values: object) -> None:
    _require(all(isinstance(value, str) and not value.endswith("\0" * 16) for value in values))


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("damaged")
