"""Private copies of unsaved text, one for each window.

A copy lives in a folder of its own, beside a lock that its window holds. The system frees the
lock when the process dies, and only then can another window take the copy.
"""

import os
import re
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from keyboard_app.documents import journal
from keyboard_app.documents.blanking import Pieces
from keyboard_app.documents.text_file import TextFile
from keyboard_app.errors import KeyboardError
from keyboard_app.storage.atomic import DRAFT, replace_file
from keyboard_app.storage.owned import own_folders, remove_folder

_OURS = re.compile("[0-9a-f]{16}")
_SET_ASIDE = ".damaged"


class RecoveryCopy:
    """Making one takes its lock, and raises OSError if a live window has it."""

    def __init__(self, folder: Path) -> None:
        from filelock import FileLock  # slow to load, and not needed before the first edit

        self.warning: str | None = None  # once read, if only part of it could be
        self._folder = folder
        self._journal = folder / "text"
        self._lock = FileLock(folder / "lock", mode=0o600, blocking=False, thread_local=False)
        self._lock.acquire()

    @classmethod
    def create(cls, root: Path) -> "RecoveryCopy":
        root.mkdir(mode=0o700, exist_ok=True)
        folder = root / secrets.token_hex(8)
        folder.mkdir(mode=0o700)
        return cls(folder)

    def write(self, file: TextFile, text: str) -> None:
        header, first = journal.pack_header(file), journal.JournalEntry(0, 0, text)
        replace_file(self._journal, header + journal.pack_edits([first]), new_mode=0o600)
        self._pieces = Pieces(len(header))
        self._pieces.follow(first)

    def append(self, edits: Sequence[journal.JournalEntry]) -> None:
        """Add to what `write` wrote, and blank out the text that these edits delete."""
        # Not synced, so that a slow disk never holds up typing: it outlives the process anyway.
        with self._journal.open("r+b") as stream:
            stream.seek(0, os.SEEK_END)
            stream.write(journal.pack_edits(edits))
            for offset, blank in (each for edit in edits for each in self._pieces.follow(edit)):
                stream.seek(offset)
                stream.write(blank)

    def is_written(self) -> bool:
        return self._journal.exists()

    def is_of(self, path: Path) -> bool:
        with suppress(OSError, ValueError), self._journal.open("rb") as stream:
            return journal.unpack_header(stream.readline()).is_at(path)
        return False

    def read(self) -> tuple[TextFile, str]:
        """A copy that cannot be read is set aside, never deleted."""
        try:
            with self._journal.open("rb") as stream:
                file = journal.unpack_header(stream.readline())
                text, whole = journal.replay(stream.read())
        except (OSError, ValueError) as error:
            self.release()
            kept = self._folder
            with suppress(OSError):
                kept = kept.rename(kept.with_suffix(_SET_ASIDE))
            raise KeyboardError(
                f"The recovery copy cannot be read. It is kept in {kept}"
            ) from error
        if not whole:
            self.warning = "The recovery copy was damaged, so some of this text may be missing."
            with suppress(OSError):
                kept = self._folder.with_suffix(_SET_ASIDE)
                kept.mkdir(0o700, exist_ok=True)
                shutil.copy(self._journal, kept)
                self.warning += f" It is kept in {kept}"
        return file, text

    def release(self) -> None:
        """Leaves the copy for another window to take."""
        self._lock.release()

    def discard(self) -> None:
        # The text goes while the lock is held; Windows cannot remove the lock until it is free.
        with suppress(OSError):
            self._journal.unlink()
        self.release()
        remove_folder(self._folder, _is_ours)


def claim_lost(root: Path, path: Path | None = None) -> RecoveryCopy | None:
    """The newest copy that no window owns; given a path, only a copy of that file."""
    for copy in _lost(root):
        if path is None or copy.is_of(path):
            return copy
        copy.release()
    return None


def count_lost(root: Path) -> int:
    count = 0
    for copy in _lost(root):
        copy.release()
        count += 1
    return count


def _lost(root: Path) -> Iterator[RecoveryCopy]:
    for folder in _newest_first(root):
        try:
            copy = RecoveryCopy(folder)
        except OSError:
            continue
        if copy.is_written():
            yield copy
        else:
            copy.discard()


def _newest_first(root: Path) -> list[Path]:
    changed = {}
    for folder in own_folders(root, _OURS):
        with suppress(OSError):  # its window may be removing it
            names = [path.name for path in folder.iterdir()]
            if "lock" in names or all(map(_is_ours, names)):
                changed[folder] = folder.stat().st_mtime_ns
    return sorted(changed, key=changed.__getitem__, reverse=True)


def _is_ours(name: str) -> bool:
    return name in ("text", "lock") or bool(DRAFT.fullmatch(name))
