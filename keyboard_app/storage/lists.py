"""The user's word lists and settings, as last read from the profile."""

import json
from dataclasses import dataclass
from typing import Any

from keyboard_app.storage.database import Database


@dataclass(frozen=True)
class Lists:
    """Each maps a folded word to its written form, or an abbreviation to its text."""

    dictionary: dict[str, str]
    blocked: dict[str, str]
    review: dict[str, str]
    abbreviations: dict[str, str]


def read_lists(database: Database) -> Lists:
    lists = Lists({}, {}, {}, {})
    for name, word, text in database.query("SELECT list, word, text FROM lists"):
        getattr(lists, name)[word] = text
    return lists


def put(database: Database, name: str, word: str, text: str) -> None:
    database.query("REPLACE INTO lists VALUES (?, ?, ?)", name, word, text)


def drop(database: Database, name: str, word: str) -> None:
    database.query("DELETE FROM lists WHERE list = ? AND word = ?", name, word)


def read_settings(database: Database) -> dict[str, Any]:
    return {name: json.loads(value) for name, value in database.query("SELECT * FROM settings")}
