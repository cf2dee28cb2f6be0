"""What the profile holds for every language alike, kept in step with the disk."""

from collections.abc import Callable

from keyboard_app.storage.arrays import Array
from keyboard_app.storage.database import Database
from keyboard_app.storage.lists import read_lists, read_settings

RENUMBERING = frozenset({"all", "forgotten", "corpora"})  # parts whose change removes words


class UserData:
    """Its parts are replaced when the profile changes, so hold this object and not them."""

    def __init__(self, database: Database, open_index: Callable[[], dict[str, Array]]) -> None:
        self.database, self._open_index = database, open_index
        self.revision = 0
        self.ignored: set[str] = set()  # not underlined until the engine closes
        self.forgotten: set[str] = set()  # not to be offered from the open document
        self.leaving: frozenset[str] = frozenset()  # being forgotten by another process
        self.stamps: dict[str, object] = {}
        self.reload()

    def sync(self) -> bool:
        """Take up what other processes have changed. Costs microseconds when they have not."""
        return self.database.version() != self._version and self.reload()

    def reload(self) -> bool:
        """Read again the parts that have changed."""
        self._version: tuple[int, ...] = self.database.version()
        before, stamps = self.stamps, self.database.stamps()
        self.stamps = {**stamps, "all": (stamps.get("all"), self._version[1])}
        if not (changed := self.changed_since(before)):
            return False
        if changed & RENUMBERING:
            self.corpus_index = self._open_index()
        if changed - {"typed", "settings"}:
            self.lists = read_lists(self.database)
        self.settings = read_settings(self.database)
        self.revision += 1
        return True

    def changed_since(self, stamps: dict[str, object]) -> set[str]:
        return {part for part, _ in stamps.items() ^ self.stamps.items()}

    def withhold(self, leaving: frozenset[str]) -> None:
        self.leaving = leaving
        self.revision += 1

    def ignore(self, word: str) -> None:
        self.ignored.add(word)
        self.revision += 1

    def apply_setting(self, name: str, value: object) -> None:
        self.settings[name] = value
        self.revision += 1
