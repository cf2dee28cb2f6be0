"""The user's word lists and settings, as last read from the profile and its backlog."""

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
    for name, word, text in database.read_table("lists"):
        getattr(lists, name)[word] = text
    for change in database.backlog.waiting.values():
        match change:
            case ["put", name, word, text]:
                getattr(lists, name)[word] = text
            case ["drop", name, word]:
                getattr(lists, name).pop(word, None)
    return lists


def put(database: Database, name: str, word: str, text: str) -> None:
    database.query("REPLACE INTO lists VALUES (?, ?, ?)", name, word, text)


def drop(database: Database, name: str, word: str) -> None:
    database.query("DELETE FROM lists WHERE list = ? AND word = ?", name, word)


def read_settings(database: Database) -> dict[str, Any]:
    stored = {name: json.loads(value) for name, value in database.read_table("settings")}
    waiting = (change[1:] for change in database.backlog.waiting.values() if change[0] == "setting")
    return stored | dict(waiting) | database.backlog.unsaved
