"""`engine.profile`: settings, keystroke counts, and the profile as a whole."""

import json
import shutil
import sqlite3
from contextlib import ExitStack, closing
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any

from keyboard_app.corpus import shelf
from keyboard_app.corpus.index import Index
from keyboard_app.models.knowledge import Knowledge
from keyboard_app.storage import schema
from keyboard_app.storage.atomic import replace_file
from keyboard_app.storage.database import (
    Database,
    NotAProfile,
    ProfileError,
    check_format,
    open_read_only,
)


class Profile:
    def __init__(self, database: Database, index: Index, knowledge: Knowledge) -> None:
        self._database, self._index, self._knowledge = database, index, knowledge
        self.folder = database.folder

    @property
    def notice(self) -> str | None:
        """What the user should be told: that the profile was damaged, or cannot be written."""
        return self._database.notice

    @property
    def paused(self) -> bool:
        return bool(self.setting("paused", False))

    @paused.setter
    def paused(self, paused: bool) -> None:
        self.set_setting("paused", paused)

    def setting(self, name: str, default: Any = None) -> Any:
        return self._knowledge.settings.get(name, default)

    def set_setting(self, name: str, value: Any) -> None:
        """`value` is anything that JSON holds. It applies even if it cannot be saved."""
        if name == "spelling" and value not in ("any", "american", "british"):
            raise ProfileError(f"The spelling is any, american or british, not {value!r}.")
        self._knowledge.apply_setting(name, value)
        with self._database.writing("settings"):
            self._database.query("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))
        self._knowledge.reload()

    def count_keys(self, pressed: int, saved: int) -> None:
        with self._database.writing():
            self._database.query(
                """INSERT INTO keystrokes VALUES (?1, ?2, ?3) ON CONFLICT
                   DO UPDATE SET pressed = pressed + ?2, saved = saved + ?3""",
                date.today().isoformat(),
                pressed,
                saved,
            )

    def keys_saved(self) -> tuple[int, int]:
        """Today, and in all."""
        [(today, in_all)] = self._database.query(
            "SELECT total(saved * (day = ?)), total(saved) FROM keystrokes",
            date.today().isoformat(),
        )
        return int(today), int(in_all)

    def export(self, path: str | PathLike[str]) -> None:
        path = Path(path)
        if path.resolve().is_relative_to(self.folder.resolve()):
            raise ProfileError("Export the profile to a place outside its own folder.")
        try:
            if path.is_file() and path.stat().st_size and not _is_export(path):
                raise ProfileError(f"{path} exists and is not an export. Choose another name.")
            replace_file(path, self._database.snapshot(), 0o600)
        except OSError as error:
            raise ProfileError(f"{path} could not be written: {error.strerror}.") from error

    def restore(self, path: str | PathLike[str]) -> None:
        """Replace everything in the profile with an exported one."""
        with closing(_open_export(Path(path))) as export, self._index.lock():
            corpora = shelf.read_enabled(
                lambda sql, *values: export.execute(sql, values).fetchall()
            )
            with self._index.changing(corpora.values(), "all"):
                for table in schema.TABLES:
                    rows = export.execute(f"SELECT * FROM {table}")
                    marks = ", ".join("?" * len(rows.description))
                    self._database.query(f"DELETE FROM {table}")
                    self._database.query_many(f"INSERT INTO {table} VALUES ({marks})", rows)
        self._knowledge.reload()
        self._database.scrub()

    def erase(self) -> None:
        """Remove everything. Learning stays paused if it was, and unsaved documents are kept."""
        with self._index.lock(), self._index.changing([], "all"):
            for table in schema.TABLES:
                kept = " WHERE name != 'paused'" if table == "settings" else ""
                self._database.query(f"DELETE FROM {table}{kept}")
        for folder in self.folder.glob("damaged-*"):
            shutil.rmtree(folder, ignore_errors=True)
        self._knowledge.reload()
        self._database.scrub()


def _is_export(path: Path) -> bool:
    try:
        _open_export(path).close()
    except NotAProfile:
        return False
    return True


def _open_export(path: Path) -> sqlite3.Connection:
    if not path.is_file():
        raise ProfileError(f"{path} does not exist, or is not a file.")
    with ExitStack() as on_failure:
        try:
            export = on_failure.enter_context(closing(open_read_only(path)))
            if check_format(export, path) or export.execute("PRAGMA quick_check").fetchone() != (
                "ok",
            ):
                raise sqlite3.DatabaseError
        except sqlite3.Error:
            raise NotAProfile(f"{path} is damaged, or is not an exported profile.") from None
        on_failure.pop_all()
        return export
