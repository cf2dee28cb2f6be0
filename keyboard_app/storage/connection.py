"""Connections to a profile's SQLite file, and what SQLite's errors mean for it."""

import sqlite3
import sys
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path, PurePath

from keyboard_app.errors import KeyboardError
from keyboard_app.storage import schema

FILE_NAME = "profile.sqlite3"

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_DAMAGE_WITHOUT_A_CODE = ("Could not decode", "no such table", "unsupported file format")
_READ_ONLY = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)


class ProfileError(KeyboardError):
    """The profile could not be opened or changed. What it held is intact."""


class NotAProfile(ProfileError):
    """A file that is damaged, or was never a profile."""


class Locked(ProfileError):
    """Another program is writing to the profile."""


class Unsound(sqlite3.DatabaseError):
    """Damage that SQLite itself does not notice."""


def connect(path: Path, wait: float) -> sqlite3.Connection:
    with ExitStack() as on_failure:
        link = on_failure.enter_context(closing(_open(path, "mode=rw", wait)))
        check_format(link, path)
        _use_write_ahead_log(link, wait)
        link.execute("PRAGMA synchronous = NORMAL")
        link.execute("PRAGMA secure_delete = ON")
        link.execute("PRAGMA temp_store = MEMORY")
        migrate(link)
        on_failure.pop_all()
        return link


def new_in_memory() -> sqlite3.Connection:
    link = sqlite3.connect(":memory:", isolation_level=None)
    for statement in schema.creation():
        link.execute(statement)
    return link


def copy_to_memory(link: sqlite3.Connection) -> sqlite3.Connection:
    # Not `serialize`, which writes zeros for a page that it cannot read.
    link.execute("PRAGMA schema_version")  # fails if locked, where `backup` would wait for ever
    with ExitStack() as on_failure:
        copy = on_failure.enter_context(closing(sqlite3.connect(":memory:", isolation_level=None)))
        link.backup(copy)
        on_failure.pop_all()
        return copy


def read_into_memory(path: Path) -> sqlite3.Connection:
    """A copy of a profile or an export, made without needing room on its disk."""
    if not log_of(path).exists():
        return _copy(path, "mode=ro&immutable=1")
    try:
        return _copy(path, "mode=ro")
    except sqlite3.OperationalError as error:
        if is_busy(error):
            raise
    # The log's index is a file, unless SQLite believes that it is the only reader.
    system = "win32" if sys.platform == "win32" else "unix"
    return _copy(path, f"mode=ro&vfs={system}-none", "PRAGMA locking_mode = EXCLUSIVE")


def check_format(link: sqlite3.Connection, path: Path) -> None:
    """Refuse what this version cannot read."""
    application, version, tables = link.execute(
        """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
           FROM pragma_application_id, pragma_user_version"""
    ).fetchone()
    if not tables:
        raise Unsound
    if application != schema.APPLICATION_ID:
        raise NotAProfile(f"{path} is another program's file, not a keyboard-app profile.")
    if version > schema.FORMAT:
        raise ProfileError(
            f"{path} was written by a newer keyboard-app (format {version}). "
            "It has been left untouched: update keyboard-app to open it."
        )


def migrate(link: sqlite3.Connection) -> None:
    """Bring an older format up to date, wholly or not at all."""
    if _format(link) >= schema.FORMAT:
        return
    with link:
        link.execute("BEGIN IMMEDIATE")
        for older in range(_format(link), schema.FORMAT):  # another process may have done it
            if older not in schema.MIGRATIONS:
                raise Unsound
            for statement in schema.MIGRATIONS[older]:
                link.execute(statement)
        link.execute(f"PRAGMA user_version = {schema.FORMAT}")
    with suppress(sqlite3.OperationalError):  # puts new tables where `salvage` will look for them
        link.execute("VACUUM")


def _format(link: sqlite3.Connection) -> int:
    return int(link.execute("PRAGMA user_version").fetchone()[0])


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def uri(path: PurePath) -> str:
    r"""SQLite refuses a host name, so that of \\server\share goes in the path."""
    rest = path.as_uri().removeprefix("file://")
    return f"file://{rest}" if rest.startswith("/") else f"file:////{rest}"


def is_damage(error: Exception) -> bool:
    return (
        isinstance(error, Unsound | UnicodeDecodeError)  # the latter from SQLite's own message
        or _code(error) in _DAMAGE
        or str(error).startswith(_DAMAGE_WITHOUT_A_CODE)
    )


def is_busy(error: Exception) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def explain(error: Exception, folder: Path) -> ProfileError:
    if is_busy(error):
        return Locked(f"Another program has locked the profile in {folder}.")
    return ProfileError(f"Nothing can be saved in {folder}: {cause_of(error)}.")


def cause_of(error: Exception) -> str:
    if _code(error) in _READ_ONLY:
        return "it is read-only"
    if _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return "the disk is full or cannot be written"
    return getattr(error, "strerror", None) or str(error)


def _open(path: Path, options: str, wait: float = 10) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{uri(path.absolute())}?{options}", wait, uri=True, isolation_level=None
    )


def _copy(path: Path, options: str, preparation: str = "") -> sqlite3.Connection:
    with closing(_open(path, options)) as link:
        link.execute(preparation)
        check_format(link, path)
        with ExitStack() as on_failure:
            copy = on_failure.enter_context(closing(copy_to_memory(link)))
            migrate(copy)
            on_failure.pop_all()
            return copy


def _use_write_ahead_log(link: sqlite3.Connection, wait: float) -> None:
    # When two processes switch at once, SQLite fails one at once where it would usually wait.
    give_up = time.monotonic() + wait
    while True:
        try:
            link.execute("PRAGMA journal_mode = WAL")
            link.execute("PRAGMA schema_version")  # opens the log, which a full disk refuses
            return
        except sqlite3.Error as error:
            if not is_busy(error) or time.monotonic() > give_up:
                raise
            time.sleep(0.01)


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
