"""The page of Preferences for suggestions in other programs, and for where they are learned."""

import sys
from time import monotonic

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QVBoxLayout, QWidget

from keyboard_app.desktop.focus import Focus, program_name
from keyboard_app.desktop.learning import learning_programs, set_learning
from keyboard_app.engine import Engine
from keyboard_app.errors import KeyboardError
from keyboard_app.ui.widgets.access import announce, named
from keyboard_app.ui.widgets.labels import button, caption, field, heading, label, row

_ABOUT = (
    "See suggestions as you type in your mail, browser and chat, and take them with the same "
    "keys as here. Ctrl+Alt+P silences them anywhere."
)
_PRIVACY = (
    "What you type in other programs is not stored, unless you name the program here. A password "
    "field cannot always be recognised, so name only programs where you type none."
)
_START_SECONDS = 30


class IBusSwitch(QWidget):
    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self._profile = engine.profile.folder
        self.status, self.button = label(), button("Switch &on", self._switch)
        self._advice, self._deadline = "", 0.0
        self._poll = QTimer(self, interval=250)
        self._poll.timeout.connect(self._follow_start)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 12)
        column.addWidget(heading("Suggestions at the caret"))
        column.addWidget(caption(_ABOUT))
        column.addLayout(row(self.status, self.button, wide=0))

    def showEvent(self, event: QShowEvent) -> None:
        self._show_state()

    def _switch(self) -> None:
        from keyboard_app.desktop.ibus import setup

        try:
            if setup.is_on():
                self._poll.stop()
                setup.switch_off()
                self._show_state()
            else:
                self._advice = setup.switch_on(self._profile)
                self._deadline = monotonic() + _START_SECONDS
                self._poll.start()
                self._show_state("Starting…")
        except KeyboardError as error:
            self._show_state(str(error))

    def _follow_start(self) -> None:
        from keyboard_app.desktop.ibus import setup

        if setup.is_running():
            self._poll.stop()
            self._show_state()
        elif monotonic() > self._deadline:
            self._poll.stop()
            self._show_state("They did not start. To see why, run keyboard-app ibus in a terminal.")

    def _show_state(self, status: str = "") -> None:
        from keyboard_app.desktop.ibus import setup

        on = setup.is_on()
        named(self.button, action := "Switch &off" if on else "Switch &on").setText(action)
        if not status and setup.is_running():
            status = (
                f"They are on. {self._advice}" if on else "They are on, but only until you log out."
            )
        elif not status:
            status = (
                "They are set up, but another input method is in use." if on else "They are off."
            )
        self.status.setText(status.strip())
        announce(self.status, status)


class OtherProgramsPage(QWidget):
    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self._engine = engine
        self.programs = named(QListWidget(), "Programs to learn in")
        self.programs.setMaximumHeight(6 * self.fontMetrics().lineSpacing())
        self.name = field("A program's name, such as thunderbird")
        self.add, self.remove = button("A&dd", self._add), button("&Remove", self._remove)
        self.problem = label()
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 16, 16, 16)
        if sys.platform == "linux":
            self.ibus = IBusSwitch(engine)
            column.addWidget(self.ibus)
        column.addWidget(heading("Learn from what I type in"))
        column.addWidget(caption(_PRIVACY))
        column.addWidget(self.programs)
        column.addLayout(row(self.name, self.add, self.remove, wide=0))
        column.addWidget(self.problem)
        column.addStretch()
        self.name.returnPressed.connect(self._add)
        self.name.textChanged.connect(self._enable)
        self.programs.currentRowChanged.connect(self._enable)

    def showEvent(self, event: QShowEvent) -> None:
        self._engine.sync()
        self._show_programs()

    def _add(self) -> None:
        name = program_name(self.name.text())
        if secret := Focus(name).secret:
            self._show_programs(f"That is a {secret}, where nothing is ever learned.")
        elif name:
            self.name.clear()
            self._allow(name, True)

    def _remove(self) -> None:
        self._allow(self.programs.currentItem().text(), False)

    def _allow(self, name: str, allowed: bool) -> None:
        try:
            self._engine.sync()
            set_learning(self._engine.profile, name, allowed)
        except KeyboardError as error:
            self._show_programs(str(error))
        else:
            self._show_programs()

    def _show_programs(self, problem: str = "") -> None:
        self.programs.clear()
        self.programs.addItems(learning_programs(self._engine.profile))
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        if problem:
            announce(self.problem, problem)
        self._enable()

    def _enable(self, *_: object) -> None:
        self.add.setEnabled(bool(self.name.text().strip()))
        self.remove.setEnabled(self.programs.currentRow() >= 0)
