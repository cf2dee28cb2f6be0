"""Joins a strip to a narrator, which is loaded only when something is first to be said."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from keyboard_app.session.session import Session
from keyboard_app.ui.widgets.access import announce
from keyboard_app.ui.widgets.courier import Courier
from keyboard_app.ui.widgets.notices import Notices
from keyboard_app.ui.widgets.strip import Strip

if TYPE_CHECKING:
    from keyboard_app.desktop.speech.narrator import Narrator


class Speech(QObject):
    def __init__(self, session: Session, strip: Strip, notices: Notices) -> None:
        super().__init__(notices)
        self._session, self._strip, self._notices = session, strip, notices
        self._problem = ""
        strip.pointed.connect(self.point_at)

    @cached_property
    def narrator(self) -> "Narrator":
        from keyboard_app.desktop.speech.narrator import Narrator

        narrator = Narrator(self._session, Courier(self).post)
        narrator.speaker.failed.connect(self._report)
        return narrator

    def point_at(self, text: str, span: tuple[int, int] | None = None) -> None:
        if self._session.preferences.say_pointed:
            self.narrator.point_at(text, span)

    def step(self, forward: bool) -> None:
        if candidate := self._session.step(forward):
            self.narrator.say_suggestion(candidate.label)
        else:
            announce(self._strip, "No suggestions")

    def close(self) -> None:
        if "narrator" in vars(self):
            self.narrator.close()

    def _report(self, problem: str) -> None:
        self._problem = problem
        self._notices.show_once(problem)
