"""The preferences in force, saved at each change."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from keyboard_app.engine import Engine
from keyboard_app.session.preferences import Preferences
from keyboard_app.ui.widgets.notices import Notices


class Settings(QObject):
    changed = Signal()

    def __init__(self, engine: Engine, notices: Notices) -> None:
        super().__init__(notices)
        self._profile = engine.profile
        self._notices = notices
        self.current = self._stored()

    def change(self, **values: Any) -> None:
        self._adopt(replace(self.current, **values))
        self.keep("preferences", self.current.stored())

    def reload(self) -> None:
        """For when the profile was restored or erased."""
        self._adopt(self._stored())

    def keep(self, name: str, value: Any) -> None:
        with self._notices.reporting():
            self._profile.set_setting(name, value)

    def _stored(self) -> Preferences:
        return Preferences.restored(self._profile.setting("preferences", None))

    def _adopt(self, preferences: Preferences) -> None:
        if preferences != self.current:
            self.current = preferences
            self.changed.emit()
