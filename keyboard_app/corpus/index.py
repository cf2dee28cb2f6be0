"""The corpora's merged counts on disk: a cache, which the profile's stamp names and can rebuild.

A new index is written beside the old one, and the transaction that changes the corpora also
changes the stamp. A kill at any moment therefore leaves the old state or the new.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from keyboard_app.corpus.store import read_enabled
from keyboard_app.corpus.stream import Stream, merge
from keyboard_app.models.imported import build_index, empty_index
from keyboard_app.storage.arrays import Array
from keyboard_app.storage.cache import load_cache, remove_cache, save_cache
from keyboard_app.storage.connection import FILE_NAME, ProfileError
from keyboard_app.storage.database import Database, new_stamp
from keyboard_app.storage.owned import own_folders

_OURS = re.compile(r"[0-9a-f]{12}-[0-9a-f]{16}")  # the words' fingerprint, and the stamp
_WAIT_SECONDS = 120
_LAYOUT = "000000000003"  # of the arrays: an index with another is built again


class Index:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._root = database.folder / "index"
        self._locked = False

    def open(self) -> dict[str, Array]:
        if "corpora" not in self._database.stamps():
            counts = empty_index()
        else:
            counts = self._load() or self._rebuild()
        if self._stale():  # left by a kill
            self.sweep(wait=0)
        return counts

    @contextmanager
    def lock(self, wait: float = _WAIT_SECONDS) -> Iterator[None]:
        """One change to the corpora at a time. Learning from typing does not wait for it."""
        import filelock

        if self._locked:
            yield
            return
        self._database.require_writable()
        try:
            with filelock.FileLock(
                self._database.folder / f"{FILE_NAME}.index-lock", wait, mode=0o600
            ):
                self._locked = True
                yield
        except filelock.Timeout:
            raise ProfileError("Another import is still running. Try again after it.") from None
        except OSError as error:
            raise self._database.explain(error) from error
        finally:
            self._locked = False

    @contextmanager
    def changing(self, enabled: Iterable[Stream], *parts: str) -> Iterator[dict[str, Array]]:
        """A transaction, under the lock, after which `enabled`, newest first, are what counts."""
        arrays, stamp = self._build(enabled), new_stamp()
        try:
            self._save(arrays, stamp)
            with self._database.writing(*parts):
                yield (arrays)
                self._database.stamp("corpora", stamp)
        finally:
            self.sweep()

    def sweep(self, wait: float = _WAIT_SECONDS) -> list[Path]:
        """Remove the indexes that are out of date, and give those that would not go."""
        with suppress(ProfileError), self.lock(wait):
            return [folder for folder in self._stale() if not remove_cache(folder)]
        return self._stale()

    def _load(self) -> dict[str, Array] | None:
        stamp = None
        while stamp != (stamp := self._stamp()):  # another process may just have replaced it
            if arrays := load_cache(self._folder(stamp)):
                return arrays
        return None

    def _rebuild(self) -> dict[str, Array]:
        stamp = self._stamp()
        arrays = self._build(read_enabled(self._database.query).values())
        # Where it cannot be saved now, it serves from memory.
        with suppress(ProfileError), self.lock(wait=0):
            if stamp == self._stamp():
                self._save(arrays, stamp)
        return arrays

    def _build(self, enabled: Iterable[Stream]) -> dict[str, Array]:
        stream = merge(enabled)
        return build_index(stream.forms, stream.symbols)

    def _save(self, arrays: dict[str, Array], stamp: str) -> None:
        self._root.mkdir(0o700, exist_ok=True)
        save_cache(self._folder(stamp), arrays)

    def _stale(self) -> list[Path]:
        current = self._folder(self._stamp())
        return [folder for folder in own_folders(self._root, _OURS) if folder != current]

    def _stamp(self) -> str:
        return self._database.stamps().get("corpora", "")

    def _folder(self, stamp: str) -> Path:
        return self._root / f"{_LAYOUT}-{stamp}"
