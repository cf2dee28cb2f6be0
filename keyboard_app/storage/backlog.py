"""Changes that found the profile locked. Each waits in a file, for any process to make later."""

import json
import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from keyboard_app.storage.atomic import drafting

Change = list[Any]  # its kind, then its values

_NAME = re.compile(r"profile\.waiting-[0-9a-f]{16}-[0-9a-f]{8}")


class Backlog:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._latest = 0
        self.waiting: dict[str, Change] = {}  # oldest first, by file name, as last seen
        self.unsaved: dict[str, Any] = {}  # settings that apply, though the disk refused them
        self.look()

    def add(self, change: Change) -> None:
        self._latest = max(time.time_ns(), self._latest + 1)
        path = self._folder / f"profile.waiting-{self._latest:016x}-{os.urandom(4).hex()}"
        # Not synced, like the profile's own log: the disk is probably busy.
        with drafting(path, json.dumps(change).encode(), 0o600, synced=False) as draft:
            draft.rename(path)
        self.waiting[path.name] = change

    def look(self) -> None:
        self.waiting = {}
        for name in self.names():
            try:
                self.waiting[name] = json.loads((self._folder / name).read_bytes())
            except OSError:  # another process has just made it
                continue
            except ValueError:
                self.waiting[name] = ["cut short by a power cut"]

    def names(self) -> list[str]:
        try:
            return sorted(filter(_NAME.fullmatch, os.listdir(self._folder)))  # noqa: PTH208
        except OSError:
            return []

    def remove(self, names: list[str]) -> None:
        for name in names:
            self.waiting.pop(name, None)
            with suppress(OSError):  # the profile records that it was made, so it cannot recur
                (self._folder / name).unlink()
