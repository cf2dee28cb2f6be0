"""The profile's SQLite file: opening it safely, and reading and writing it in one piece."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from keyboard_app.storage import connection, repair, soundness
from keyboard_app.storage.backlog import Backlog
from keyboard_app.storage.connection import FILE_NAME, ProfileError, Unsound, is_busy, is_damage

WAIT_SECONDS = 10.0

_FAILURES = (OSError, sqlite3.Error, UnicodeDecodeError)
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Repaired(ProfileError):
    """A change met damage, and was not made. The profile has been repaired since."""


def again_after_repair(change: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    @wraps(change)
    def twice(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
        with suppress(Repaired):
            return change(*arguments, **named)
        return change(*arguments, **named)

    return twice


class Database:
    """Where the file cannot be written, this reads a copy of it in memory and refuses changes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self.backlog = Backlog(folder)
        self.notice: str | None = None
        self._connection = sqlite3.connect(":memory:")
        self._unwritable: str | None = None
        self._beyond_repair = False
        self._last_read: dict[str, list[Any]] = {}
        self._file: int | None = None  # the inode
        self._openings = 0
        self._is_closed = False
        try:
            self._open()
        except ProfileError:
            self.close()
            raise

    def close(self) -> None:
        self._is_closed = True
        self._connection.close()

    def query(self, sql: str, *values: object, check: soundness.Check | None = None) -> list[Any]:
        """`check` is given each row, to find the damage that SQLite cannot."""
        if self._is_closed:
            raise ProfileError("The engine has been closed.")
        for repaired in (False, True):
            try:
                rows = self._connection.execute(sql, values).fetchall()
                if check and not all(soundness.is_sound(row, check) for row in rows):
                    raise Unsound("it is damaged")
                break
            except _FAILURES as error:
                if self._connection.in_transaction:
                    raise
                if repaired or not is_damage(error):
                    raise self.explain(error) from error
            self._repair()
        return rows

    def query_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._connection.executemany(sql, rows)

    def read_table(self, table: str) -> list[Any]:
        """All of a small table. It is remembered, to be put back if the file loses it."""
        rows = self.query(f"SELECT * FROM {table}", check=soundness.ROWS[table])
        self._last_read[table] = rows
        return rows

    def version(self) -> tuple[int, int]:
        """Changes when another process writes, or when the file is replaced."""
        if self._identify() != self._identity:
            self._reopen()
        return self.query("PRAGMA data_version")[0][0], self._openings

    def stamps(self) -> dict[str, str]:
        stamps = dict(self.query("SELECT part, stamp FROM stamps"))
        return stamps | {"waiting": " ".join(self.backlog.waiting)}

    def stamp(self, part: str, stamp: str = "") -> None:
        self.query("REPLACE INTO stamps VALUES (?, ?)", part, stamp or new_stamp())

    def require_writable(self) -> None:
        if self._unwritable and not self._beyond_repair:
            with suppress(*_FAILURES):  # there may be room again
                self._connect()
        if self._unwritable:
            raise ProfileError(self._unwritable)

    @contextmanager
    def writing(self, *parts: str, wait: float | None = None) -> Iterator[None]:
        """One transaction, which changes the named parts. Raises `Locked` after `wait` seconds."""
        self.version()
        self.require_writable()
        with self._explaining(), self._connection:
            with self._waiting(wait):
                self._connection.execute("BEGIN IMMEDIATE")
            yield
            for part in parts:
                self.stamp(part)

    def scrub(self, wait: float | None = None, rewrite: bool = True) -> str | None:
        """Rewrite the file and empty its log, which may hold deleted bytes. If not, say why."""
        empty_log = "PRAGMA wal_checkpoint(TRUNCATE)"  # first too, to find out if it is possible
        try:
            with self._waiting(wait):
                for step in (empty_log, "VACUUM", empty_log) if rewrite else (empty_log,):
                    if any(busy for busy, *_ in self.query(step)):
                        raise connection.Locked
        except connection.Locked:
            return "another program is using it"
        except ProfileError:
            return "there is no room to rewrite it"
        return None

    @again_after_repair
    def snapshot(self) -> bytes:
        """The whole profile as one file, of which every row has been read and checked."""
        if self._beyond_repair or not self.path.exists():
            raise ProfileError(f"{self._unwritable} Nothing was exported.")
        with self._explaining(), closing(connection.copy_to_memory(self._connection)) as copy:
            soundness.verify(copy)
            return copy.serialize()

    def explain(self, error: Exception) -> ProfileError:
        return connection.explain(error, self.folder)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if not is_damage(error):
                raise self.explain(error) from error
            self._repair()
            raise Repaired(self.notice) from error

    @contextmanager
    def _waiting(self, seconds: float | None) -> Iterator[None]:
        if seconds is not None:
            self._connection.execute(f"PRAGMA busy_timeout = {1000 * seconds:.0f}")
        try:
            yield
        finally:
            self._connection.execute(f"PRAGMA busy_timeout = {1000 * WAIT_SECONDS:.0f}")

    def _open(self, may_repair: bool = True) -> None:
        try:
            self._connect()
        except _FAILURES as error:
            if is_busy(error) or (is_damage(error) and not may_repair):
                raise self.explain(error) from error
            if is_damage(error):
                self._repair()
            else:
                self._open_unwritable(error)

    def _reopen(self) -> None:
        """The file is not the one that was opened."""
        if self._unwritable:
            self._open()
        elif _inode(self.path) is None:
            self._repair()
        else:
            self._open()
            if repair.REPAIRED in self.stamps():  # by another process
                self.notice = (
                    "Your profile was damaged. What could be read was kept, but some may be lost. "
                    "Restore an export if you have one."
                )

    def _connect(self) -> None:
        if not self.path.exists():
            with repair.replacing(self.folder, WAIT_SECONDS):
                if not self.path.exists() and not repair.has_held_a_profile(self.folder):
                    repair.create(self.path)
        self._file = _inode(self.path)
        if self._file is None:  # SQLite would take it for a new one, and delete its log
            raise Unsound
        self._use(connection.connect(self.path, WAIT_SECONDS))

    def _open_unwritable(self, error: Exception) -> None:
        cause = str(self.explain(error))
        try:
            exists = self.path.exists()
            link = connection.read_into_memory(self.path) if exists else connection.new_in_memory()
        except _FAILURES as failure:
            if not is_damage(failure):
                raise self._unreadable(failure) from failure
            self._repair()
        else:
            self._use(link, cause)

    def _repair(self) -> None:
        saved = None
        try:
            with repair.replacing(self.folder, WAIT_SECONDS):
                if _inode(self.path) in (self._file, None):  # or another process has done it
                    saved = self._salvage()
                    aside = repair.install(self.path, saved, self._connection)
        except OSError as error:
            saved = saved or self._salvage()
            self._use(saved.link, f"Your profile is damaged. {saved.report} {self.explain(error)}")
            self._beyond_repair = True
            return
        if saved is None:
            self._reopen()
            return
        saved.link.close()
        self._open(may_repair=False)
        where = f" The damaged file is in {aside}." if aside else ""
        self.notice = f"Your profile was damaged. {saved.report}{where}"

    def _salvage(self) -> repair.Rescue:
        try:
            return repair.rescue(self.path, self._connection, self._last_read)
        except OSError as error:
            raise self._unreadable(error) from error

    def _use(self, link: sqlite3.Connection, unwritable: str | None = None) -> None:
        self._connection.close()
        if unwritable or self.notice == self._unwritable:
            self.notice = unwritable
        self._connection, self._unwritable, self._beyond_repair = link, unwritable, False
        self._identity = self._identify() if unwritable else self._file
        self._openings += 1

    def _identify(self) -> object:
        if self._unwritable:  # a copy in memory misses what others write
            return _last_change(self.path), _last_change(connection.log_of(self.path))
        return _inode(self.path)

    def _unreadable(self, error: Exception) -> ProfileError:
        cause = error.strerror if isinstance(error, OSError) else error
        return ProfileError(f"The profile in {self.folder} cannot be read: {cause}.")


def new_stamp() -> str:
    return os.urandom(8).hex()


def _inode(path: Path) -> int | None:
    """None for a file that is missing or empty."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino if status.st_size else None


def _last_change(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        if (status := path.stat()).st_size:
            return status.st_size, status.st_mtime_ns
    return None
