"""The profile's SQLite file: opening it safely, and reading and writing it in one piece."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from keyboard_app.errors import KeyboardError
from keyboard_app.storage import schema

FILE_NAME = "profile.sqlite3"
WAIT_SECONDS = 10.0

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_UNWRITABLE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)


class ProfileError(KeyboardError):
    """The profile could not be opened or changed. What it held is intact."""


class NotAProfile(ProfileError):
    """A file that is damaged, or was never a profile."""


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self.notice: str | None = None
        self._unwritable: str | None = None
        self._openings = 0
        self._open()

    def close(self) -> None:
        self._connection.close()

    def query(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            if self._connection.in_transaction:
                raise
            if _code(error) not in _DAMAGE:
                raise self.explain(error) from error
        self._replace_damaged()
        return self._connection.execute(sql, values).fetchall()

    def query_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._connection.executemany(sql, rows)

    def version(self) -> tuple[int, int]:
        """Changes when another process writes, or when the file is replaced."""
        if not self._unwritable and _identity(self.path) != self._identity:
            self.close()
            self._open()
        return self.query("PRAGMA data_version")[0][0], self._openings

    def stamps(self) -> dict[str, str]:
        return dict(self.query("SELECT part, stamp FROM stamps"))

    def stamp(self, part: str, stamp: str = "") -> None:
        self.query("REPLACE INTO stamps VALUES (?, ?)", part, stamp or new_stamp())

    def require_writable(self) -> None:
        if self._unwritable:
            raise ProfileError(self._unwritable)

    @contextmanager
    def writing(self, *parts: str) -> Iterator[None]:
        """One transaction, which changes the named parts."""
        self.require_writable()
        try:
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield
                for part in parts:
                    self.stamp(part)
        except sqlite3.Error as error:
            if _code(error) in _DAMAGE:
                self._replace_damaged()
                raise ProfileError(self.notice) from error
            raise self.explain(error) from error

    def scrub(self) -> None:
        """Rewrite the file and empty its log, either of which may still hold deleted bytes."""
        self.query("VACUUM")
        self.query("PRAGMA wal_checkpoint(TRUNCATE)")

    def snapshot(self) -> bytes:
        """The whole profile as one file."""
        try:
            return self._connection.serialize()
        except sqlite3.Error as error:
            raise self.explain(error) from error

    def _open(self) -> None:
        self._openings += 1
        self._connection = sqlite3.connect(":memory:")
        try:
            self._connect()
        except NotAProfile:
            self._replace_damaged()
        except ProfileError:
            self.close()
            raise
        except (OSError, sqlite3.Error) as error:
            if isinstance(error, sqlite3.Error) and _code(error) in _DAMAGE:
                self._replace_damaged()
            elif isinstance(error, sqlite3.Error) and _code(error) == sqlite3.SQLITE_BUSY:
                self.close()
                raise self.explain(error) from error
            else:
                self._open_unwritable(error)

    def _connect(self) -> None:
        self.close()
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        # Closing any handle on the file would drop this process's locks, so open only a new one.
        with suppress(FileExistsError):
            self.path.touch(0o600, exist_ok=False)
        self._identity = _identity(self.path)
        self._connection = link = sqlite3.connect(
            self.path, timeout=WAIT_SECONDS, isolation_level=None
        )
        is_new = check_format(link, self.path)
        _use_write_ahead_log(link)
        link.execute("PRAGMA synchronous = NORMAL")
        link.execute("PRAGMA secure_delete = ON")
        link.execute("PRAGMA temp_store = MEMORY")
        if is_new:
            with link:
                link.execute("BEGIN IMMEDIATE")
                if check_format(link, self.path):  # unless another process got there first
                    _create(link)

    def _open_unwritable(self, error: Exception) -> None:
        """Suggest from what is there, so that typing goes on."""
        self.close()
        self.notice = self._unwritable = str(self.explain(error))
        with suppress(OSError, sqlite3.Error):
            self._connection = open_read_only(self.path)
            if not check_format(self._connection, self.path):
                return
        self.close()
        self._connection = sqlite3.connect(":memory:", isolation_level=None)
        _create(self._connection)

    def _replace_damaged(self) -> None:
        import shutil
        import tempfile

        try:
            aside = tempfile.mkdtemp(prefix=time.strftime("damaged-%Y-%m-%d-"), dir=self.folder)
            # Closing would fold the log into the damaged file, so copy both first.
            for path in self.folder.glob(f"{FILE_NAME}*"):
                shutil.copy(path, aside)
            self.close()
            for path in self.folder.glob(f"{FILE_NAME}*"):
                path.unlink()
        except OSError as error:
            self.close()
            raise ProfileError(
                f"The profile in {self.folder} is damaged, and could not be set aside: {error}."
            ) from error
        self._open()
        self.notice = (
            f"Your profile was damaged, so a new one was started. The old one is in {aside}."
        )

    def explain(self, error: Exception) -> ProfileError:
        cause = error.strerror if isinstance(error, OSError) else str(error)
        if isinstance(error, sqlite3.Error):
            if _code(error) == sqlite3.SQLITE_BUSY:
                return ProfileError(f"Another program has locked the profile in {self.folder}.")
            if _code(error) in _UNWRITABLE:
                cause = "it is read-only"
            elif _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                cause = "the disk is full or cannot be written"
        return ProfileError(f"Nothing can be saved in {self.folder}: {cause}.")


def new_stamp() -> str:
    return os.urandom(8).hex()


def open_read_only(path: Path) -> sqlite3.Connection:
    has_log = path.with_name(f"{path.name}-wal").exists()
    mode = "mode=ro" if has_log else "mode=ro&immutable=1"  # the latter creates no files
    return sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True, isolation_level=None)


def check_format(link: sqlite3.Connection, path: Path) -> bool:
    """Refuse what this version cannot read. True if the file is still empty."""
    application, version, tables = link.execute(
        """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
           FROM pragma_application_id, pragma_user_version"""
    ).fetchone()
    if version > schema.FORMAT:
        raise ProfileError(
            f"{path} was written by a newer keyboard-app (format {version}). "
            "It has been left untouched: update keyboard-app to open it."
        )
    if tables and application != schema.APPLICATION_ID:
        raise NotAProfile(f"{path} is not a keyboard-app profile.")
    return not tables


def _use_write_ahead_log(link: sqlite3.Connection) -> None:
    # When two processes switch at once, SQLite fails one at once where it would usually wait.
    give_up = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            link.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.Error as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.01)


def _create(link: sqlite3.Connection) -> None:
    for statement in schema.creation():
        link.execute(statement)


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _identity(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None
