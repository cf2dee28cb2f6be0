"""The menu of recent files, kept in the profile."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from keyboard_app.api.profile import Profile
from keyboard_app.errors import KeyboardError

_SETTING = "recent_files"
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

    def remember(self, path: Path) -> None:
        self._keep([path, *(other for other in self.paths() if other != path)])

    def _keep(self, paths: list[Path]) -> None:
        with suppress(KeyboardError):  # a read-only profile must not spoil a save that worked
            self._profile.set_setting(_SETTING, [str(path) for path in paths[:_MOST]])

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
        self._keep([])
