"""Putting a profile's file in place: a new one, or what was salvaged from a damaged one."""

import os
import re
import shutil
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from keyboard_app.storage.atomic import drafting, sync_folder
from keyboard_app.storage.connection import FILE_NAME, Locked, new_in_memory
from keyboard_app.storage.owned import own_folders, remove_folder
from keyboard_app.storage.salvage import salvage

REPAIRED = "repaired"  # a stamp, which an export from before the damage lacks

_COPY = re.compile(r"damaged-\d{4}-\d\d-\d\d-[a-z0-9_]{8}")
_FILES = [FILE_NAME + ending for ending in ("", "-wal", "-shm", "-journal")]
_MARKERS = {True: "profile.paused", False: "profile.learning"}
_CONTENTS = {
    "words": "typed words and phrases",
    "forms": "typed words and phrases",
    "followers": "typed words and phrases",
    "history": "typed words and phrases",
    "lists": "word lists and abbreviations",
    "corpora": "corpora",
    "settings": "preferences",
    "keystrokes": "count of keys saved",
}


@dataclass(frozen=True)
class Rescue:
    link: sqlite3.Connection  # what could be read, in memory
    report: str


@contextmanager
def replacing(folder: Path, wait: float) -> Iterator[None]:
    """Lets one process at a time make or replace the profile's file."""
    import filelock

    folder.mkdir(0o700, parents=True, exist_ok=True)
    try:
        with filelock.FileLock(folder / f"{FILE_NAME}.lock", wait, mode=0o600):
            yield
    except filelock.Timeout:
        raise Locked(f"Another program is repairing the profile in {folder}.") from None


def create(path: Path) -> None:
    """The file appears whole, so an empty one is always damage."""
    with closing(new_in_memory()) as new, drafting(path, new.serialize(), 0o600) as draft:
        _put_in_place(draft, path)


def install(path: Path, saved: Rescue, live: sqlite3.Connection) -> Path | None:
    """Replace the damaged file, and give the folder that it is kept in if it held anything."""
    files = [path.with_name(name) for name in _FILES[:2]]  # the others hold no data
    kept = [file for file in files if file.is_file() and file.stat().st_size]
    aside = path.with_name(time.strftime("damaged-%Y-%m-%d-") + os.urandom(4).hex())
    try:
        with drafting(path, saved.link.serialize(), 0o600) as draft:
            for file in kept:  # before closing, which would fold the log into the damaged file
                aside.mkdir(0o700, exist_ok=True)
                shutil.copy(file, aside)
            live.close()
            _put_in_place(draft, path)
    except OSError:
        if all(file.exists() for file in kept):
            remove_copy(aside)  # or each attempt would leave another
        raise
    return aside if kept else None


def rescue(path: Path, live: sqlite3.Connection, last_read: Mapping[str, list[Any]]) -> Rescue:
    link, incomplete = salvage(path, live, last_read)
    lost = dict.fromkeys(what for table, what in _CONTENTS.items() if table in incomplete)
    for part in ("corpora", REPAIRED):
        link.execute("INSERT INTO stamps VALUES (?, ?)", (part, os.urandom(8).hex()))
    if incomplete >= {"words", "followers", "corpora"}:
        said = ["Little or none of it could be read. Restore an export if you have one."]
    elif lost:
        said = [f"What could be read was kept. Some of these may be lost: {'; '.join(lost)}."]
    else:
        said = ["Everything in it was recovered."]
    for (name,) in link.execute("SELECT name FROM corpora WHERE length(symbols) = 0"):
        said.append(f"Refresh the corpus “{name}” to learn it again.")
    if "settings" in incomplete and not path.with_name(_MARKERS[False]).exists():
        link.execute("INSERT OR IGNORE INTO settings VALUES ('paused', 'true')")
        said.append("Learning is paused.")
    return Rescue(link, " ".join(said))


def mark_paused(folder: Path, paused: bool) -> None:
    """Note it in an empty file's name too, where damage to the profile cannot lift a pause."""
    marker, other = folder / _MARKERS[paused], folder / _MARKERS[not paused]
    with suppress(OSError):  # without a marker, a repair pauses
        if other.exists() and not other.stat().st_size:
            other.unlink()
        if not marker.exists():
            marker.touch(0o600)


def has_held_a_profile(folder: Path) -> bool:
    return any((folder / name).exists() for name in _MARKERS.values())


def damaged_copies(folder: Path) -> list[Path]:
    return [copy for copy in own_folders(folder, _COPY) if files_of(copy)]


def files_of(copy: Path) -> list[Path]:
    return [copy / name for name in _FILES if (copy / name).is_file()]


def remove_copy(copy: Path) -> bool:
    return remove_folder(copy, _FILES.__contains__)


def _put_in_place(draft: Path, path: Path) -> None:
    for name in _FILES[1:]:  # SQLite would apply the old file's log to the new one
        path.with_name(name).unlink(missing_ok=True)
    draft.replace(path)
    sync_folder(path.parent)
