"""`engine.profile`: settings, keystroke counts, and the profile as a whole."""

import sqlite3
from contextlib import ExitStack, closing
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any

from keyboard_app.api.changes import Changes
from keyboard_app.corpus import store
from keyboard_app.corpus.index import Index
from keyboard_app.languages.pack import shipped_packs
from keyboard_app.models.user import UserData
from keyboard_app.storage import repair, schema, soundness
from keyboard_app.storage.atomic import replace_file
from keyboard_app.storage.connection import (
    FILE_NAME,
    Locked,
    NotAProfile,
    ProfileError,
    is_damage,
    read_into_memory,
)
from keyboard_app.storage.database import Database, again_after_repair
from keyboard_app.storage.traces import clear_traces, own_up


class Profile:
    def __init__(self, database: Database, index: Index, user: UserData, changes: Changes) -> None:
        self._database, self._index, self._user = database, index, user
        self._changes = changes
        self.folder = database.folder
        if database.path.exists():
            repair.mark_paused(self.folder, self.paused)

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
        return self._user.settings.get(name, default)

    def set_setting(self, name: str, value: Any) -> None:
        """`value` is anything that JSON holds. It applies even if it cannot be saved."""
        if name == "spelling" and value not in ("any", "american", "british"):
            raise ProfileError(f"The spelling is any, american or british, not {value!r}.")
        if name in ("language", "languages") and value is not None:
            codes = [value] if name == "language" else value
            if not isinstance(codes, list) or any(code not in shipped_packs() for code in codes):
                kind = "one" if name == "language" else "a list"
                raise ProfileError(
                    f"“{name}” is {kind} of {', '.join(shipped_packs())}, not {value!r}."
                )
        self._changes.set(name, value)

    def count_keys(self, pressed: int, saved: int) -> None:
        self._changes.count_keys(pressed, saved)

    def keys_saved(self) -> tuple[int, int]:
        """Today, and in all."""
        [(today, in_all)] = self._database.query(
            "SELECT total(saved * (day = ?)), total(saved) FROM keystrokes",
            date.today().isoformat(),
        )
        return int(today), int(in_all)

    def export(self, path: str | PathLike[str]) -> None:
        """Write the whole profile as one file, which replaces nothing but a lesser export."""
        path = Path(path)
        if path.resolve().is_relative_to(self.folder.resolve()):
            raise ProfileError("Export the profile to a place outside its own folder.")
        try:
            self._changes.settle()
        except Locked:
            raise
        except ProfileError as error:  # an export is the way off a full disk
            self._database.notice = str(error)
        data = self._database.snapshot()
        try:
            if path.is_file() and path.stat().st_size:
                self._check_replaceable(path)
            replace_file(path, data, 0o600)
        except OSError as error:
            raise ProfileError(f"{path} could not be written: {error.strerror}.") from error

    @again_after_repair
    def restore(self, path: str | PathLike[str]) -> None:
        """Replace everything in the profile with an exported one. A pause is not lifted."""
        with closing(_open_export(Path(path), verified=True)) as export, self._index.lock():
            self._changes.settle()
            self._user.sync()
            if self.paused:
                export.execute("REPLACE INTO settings VALUES ('paused', 'true')")
            corpora = store.read_enabled(
                lambda sql, *values, **_: export.execute(sql, values).fetchall()
            )
            with self._index.changing(corpora.values(), "all"):
                self._database.query("DELETE FROM stamps")
                for table in schema.TABLES:
                    rows = export.execute(f"SELECT * FROM {table}")
                    names = [name for name, *_ in rows.description]
                    into = f"{table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
                    self._database.query(f"DELETE FROM {table}")
                    self._database.query_many(f"INSERT INTO {into}", rows)
        self._user.reload()
        repair.mark_paused(self.folder, self.paused)
        own_up("The old profile is replaced", clear_traces(self._database, self._index.sweep()))

    @again_after_repair
    def erase(self) -> None:
        """Remove everything. Learning stays paused if it was, and unsaved documents are kept."""
        self._changes.settle()
        with self._index.lock(), self._index.changing([], "all"):
            for table in schema.TABLES:
                kept = " WHERE name != 'paused'" if table == "settings" else ""
                self._database.query(f"DELETE FROM {table}{kept}")
        self._user.reload()
        places = clear_traces(self._database, self._index.sweep())
        for copy in repair.damaged_copies(self.folder):  # last, for scrubbing can find damage
            if not repair.remove_copy(copy):
                places.append(f"{copy}, which could not be deleted")
        own_up("The profile is erased", places)

    def _check_replaceable(self, path: Path) -> None:
        refusal = ProfileError(f"{path} exists and is not an export. Choose another name.")
        if path.name == FILE_NAME and repair.has_held_a_profile(path.parent):
            raise refusal
        try:
            with closing(_open_export(path, verified=False)) as export:
                theirs = dict(export.execute("SELECT part, stamp FROM stamps"))
        except (NotAProfile, sqlite3.Error):
            raise refusal from None
        if self._database.stamps().get(repair.REPAIRED) not in (None, theirs.get(repair.REPAIRED)):
            raise ProfileError(
                f"{path} was kept: it is from before the profile was damaged, so it may hold what "
                "was lost. Restore it, or export under another name."
            )


def _open_export(path: Path, verified: bool) -> sqlite3.Connection:
    with ExitStack() as on_failure:
        try:
            if not path.is_file():
                raise ProfileError(f"{path} does not exist, or is not a file.")
            export = on_failure.enter_context(closing(read_into_memory(path)))
            if verified:
                soundness.verify(export)
        except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
            if is_damage(error):
                raise NotAProfile(f"{path} is damaged, or is not an exported profile.") from None
            cause = error.strerror if isinstance(error, OSError) else error
            raise ProfileError(f"{path} cannot be read: {cause}.") from error
        on_failure.pop_all()
        return export
