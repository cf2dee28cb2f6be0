"""Switches the assist on and off, and lets its answers reach the window only while they are new."""

from enum import Enum, auto
from functools import partial
from pathlib import Path

from PySide6.QtCore import QElapsedTimer, QObject, Signal
from PySide6.QtWidgets import QApplication

from keyboard_app.assist.assistant import Assistant
from keyboard_app.assist.download import discard_partial_files, notice
from keyboard_app.assist.messages import (
    CACHED,
    DOWNLOAD,
    Downloading,
    FirstTokens,
    NextToken,
    Ready,
)
from keyboard_app.assist.worker import serve
from keyboard_app.engine import Engine
from keyboard_app.errors import KeyboardError
from keyboard_app.ui.editor.pane import EditorPane
from keyboard_app.ui.widgets.courier import Courier
from keyboard_app.worker import Outcome, Worker

# Sooner than anyone can read the list and reach for a key, so nobody takes a word unseen.
IN_TIME_MS = 60


class State(Enum):
    OFF = auto()
    DOWNLOADING = auto()
    LOADING = auto()
    ON = auto()


class AssistController(QObject):
    changed = Signal()
    refined = Signal()  # the engine has another list, and it may be shown now
    failed = Signal(str)

    def __init__(self, engine: Engine, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.state = State.OFF
        self.received = 0  # bytes of the download
        self.problem = ""
        self.worker: Worker | None = None
        self._courier = Courier(self)
        self.engine = engine
        self._assistant: Assistant | None = None
        self._remember = False
        self._since_key = QElapsedTimer()

    @property
    def folder(self) -> Path | None:
        """The user's own model folder; None stands for the download."""
        stored = self.engine.profile.setting("assist_folder", None)
        return Path(stored) if isinstance(stored, str) else None

    def choose_folder(self, folder: Path | None) -> None:
        self._keep("assist_folder", str(folder) if folder else None)
        self.problem = ""
        self.changed.emit()

    def resume(self) -> None:
        """Start at launch, which never downloads."""
        self._start(CACHED, remember=False)

    def switch_on(self) -> None:
        self._start(DOWNLOAD, remember=True)

    def switch_off(self) -> None:
        self._keep("assist", False)
        self._stop()
        self.refined.emit()

    def serve(self, pane: EditorPane) -> None:
        pane.session.editing.moved.connect(self._restart_clock)
        self.refined.connect(pane.session.refresh)
        self.failed.connect(pane.notices.show_once)

    def close(self) -> None:
        self._stop()

    def _start(self, source: str, remember: bool) -> None:
        if self.worker:
            return
        self.problem, self.received, self._remember = "", 0, remember
        job = partial(serve, str(self.folder or source))
        self.worker = Worker(job, self._hear, self._courier.post)
        self._enter(State.LOADING)

    def _stop(self) -> None:
        if self.worker:
            self.worker.cancel()
            self.worker.wait()
        if self.state is State.DOWNLOADING:
            discard_partial_files()
        self.worker = self._assistant = None
        self.engine.stop_assist()
        self._enter(State.OFF)

    def _hear(self, message: object) -> None:
        match message:
            case Downloading(received):
                self.received = max(self.received, received)  # each file counts from 0
                self._enter(State.DOWNLOADING)
            case Ready() if self.worker:
                self._assistant = self.engine.start_assist(self.worker.send)
                if self._remember:
                    self._keep("assist", True)
                self._enter(State.ON)
                self.refined.emit()  # no change yet, but it sets the network reading the page
            case NextToken() | FirstTokens() if self._assistant:
                awaited = self._assistant.hear(message)
                if awaited and self._in_time():
                    self.refined.emit()
            case Outcome(error=reason, cancelled=False):
                self._fail(reason)

    def _restart_clock(self) -> None:
        self._since_key.start()

    def _in_time(self) -> bool:
        return self._since_key.isValid() and not self._since_key.hasExpired(IN_TIME_MS)

    def _fail(self, reason: str) -> None:
        if self.state is not State.ON:  # or every launch would fail in the same way
            self._keep("assist", False)
        self.problem = reason
        self._stop()
        self.failed.emit(notice(reason))

    def _enter(self, state: State) -> None:
        self.state = state
        self.changed.emit()

    def _keep(self, name: str, value: object) -> None:
        try:
            self.engine.profile.set_setting(name, value)
        except KeyboardError as error:
            self.failed.emit(str(error))


def controller_for(pane: EditorPane) -> AssistController:
    """The one controller of the windows that share this engine, made when first wanted."""
    panes = [
        each
        for window in QApplication.topLevelWidgets()
        for each in window.findChildren(EditorPane)
        if each.engine is pane.engine
    ]
    for each in panes:
        if controller := each.findChild(AssistController):
            return controller
    controller = AssistController(pane.engine, pane)
    for each in panes:
        controller.serve(each)
    if application := QApplication.instance():
        application.aboutToQuit.connect(controller.close)
    return controller
