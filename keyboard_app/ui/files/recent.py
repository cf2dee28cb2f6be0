"""The menu of recent files, kept in the profile with the encodings that need no guessing."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from keyboard_app.api.profile import Profile
from keyboard_app.errors import KeyboardError

_SETTING = "recent_files"
_ENCODINGS = "recent_encodings"
_MOST = 9  # each has a number key


class RecentMenu(QMenu):
    chosen = Signal(Path)

    def __init__(self, profile: Profile, parent: QWidget) -> None:
        super().__init__("Open &recent", parent)
        self._profile = profile
        self.setAccessibleName("Open recent")
        self.aboutToShow.connect(self._fill)

    def paths(self) -> list[Path]:
        return [Path(name) for name in self._profile.setting(_SETTING, [])]

    def remember(self, path: Path, encoding: str | None = None) -> None:
        """`encoding` is given when it is certain: we wrote the file, or the user chose it."""
        known = {str(path): [encoding, *_version(path)]} if encoding else {}
        self._keep([path, *(other for other in self.paths() if other != path)], known)

    def encoding_of(self, path: Path) -> str | None:
        encoding, *version = self._profile.setting(_ENCODINGS, {}).get(str(path), [None])
        return encoding if version == _version(path) else None

    def _keep(self, paths: list[Path], known: dict[str, list[object]]) -> None:
        names = [str(path) for path in paths[:_MOST]]
        old = self._profile.setting(_ENCODINGS, {})
        encodings = {name: entry for name, entry in (old | known).items() if name in names}
        with suppress(KeyboardError):  # a read-only profile must not spoil a save that worked
            self._profile.set_setting(_SETTING, names)
            if encodings != old:
                self._profile.set_setting(_ENCODINGS, encodings)

    def _fill(self) -> None:
        self.clear()
        paths = self.paths()
        for number, path in enumerate(paths, start=1):
            label = f"{path.name} — {path.parent.name or path.parent}".replace("&", "&&")
            action = self.addAction(f"&{number}  {label}")
            action.triggered.connect(partial(self._choose, path))
        self.addSeparator()
        clear = self.addAction("&Clear the list" if paths else "No recent files")
        clear.setEnabled(bool(paths))
        clear.triggered.connect(self._forget)

    def _choose(self, path: Path) -> None:
        self.chosen.emit(path)

    def _forget(self) -> None:
        self._keep([], {})


def _version(path: Path) -> list[int]:
    try:
        status = path.stat()
    except OSError:
        return []
    return [status.st_size, status.st_mtime_ns]
