"""Drives the neural assist for any front end, which needs only:

assist = AssistDriver(engine, post)
assist.refined.connect(session.refresh)
assist.follow_settings()
"""

from enum import Enum, auto
from functools import partial
from pathlib import Path
from time import monotonic

from keyboard_app.assist import download
from keyboard_app.assist.assistant import Assistant
from keyboard_app.assist.download import Model, Size
from keyboard_app.assist.messages import (
    Downloading,
    FirstTokens,
    NextToken,
    Ready,
)
from keyboard_app.assist.serving import serve
from keyboard_app.assist.timing import recommend
from keyboard_app.engine import Engine
from keyboard_app.errors import KeyboardError
from keyboard_app.session.hook import Hook
from keyboard_app.worker import Outcome, Post, Worker

# Sooner than anyone can read the list and reach for a key, so nobody takes a word unseen.
IN_TIME_SECONDS = 0.06


class AssistState(Enum):
    OFF = auto()
    DOWNLOADING = auto()
    LOADING = auto()
    ON = auto()


class AssistDriver:
    def __init__(self, engine: Engine, post: Post) -> None:
        self.changed = Hook[()]()
        self.refined = Hook[()]()  # the engine has another list, and it may be shown now
        self.failed = Hook[str]()
        self.engine, self._post = engine, post
        self.state = AssistState.OFF
        self.received = 0  # bytes of the download
        self.problem = ""
        self.recommended: Size | None = None
        self.worker: Worker | None = None
        self._timer: Worker | None = None
        self._assistant: Assistant | None = None
        self._running: Model | None = None

    @property
    def model(self) -> Model:
        return download.chosen_model(self.engine.profile.setting)

    def choose(self, model: Model) -> None:
        """For the next time that it is switched on."""
        self._keep("assist_folder", str(model) if isinstance(model, Path) else None)
        if isinstance(model, Size):
            self._keep("assist_size", model.name)
        self.problem = ""
        self.changed.emit()

    def follow_settings(self) -> None:
        """Start or stop as the profile says, which another process may have changed."""
        wanted = self.model if self.engine.profile.setting("assist") else None
        if wanted != self._running:
            self._stop()
            if wanted:
                self.resume()

    def resume(self) -> None:
        """Start for this run, which never downloads."""
        self._start(by_request=False)

    def switch_on(self) -> None:
        self._start(by_request=True)

    def switch_off(self) -> None:
        self._keep("assist", False)
        self._stop()
        self.refined.emit()

    def remove(self, model: Model) -> None:
        """Delete its download, and the converted copy."""
        if model == self.model:
            self.switch_off()
        try:
            download.remove(model)
            self.problem = ""
        except KeyboardError as error:
            self.problem = str(error)
        self.changed.emit()

    def time_this_computer(self) -> None:
        """Sets `recommended`, in a second or two."""
        if not self._timer:
            self._timer = Worker(recommend, self._hear_timing, self._post)

    def close(self) -> None:
        self._stop()
        if self._timer:
            self._timer.wait()  # a kill would leave its temporary files

    def _start(self, by_request: bool) -> None:
        if not self.worker:
            self.problem, self.received, self._running = "", 0, self.model
            job = partial(serve, self._running, by_request)
            self.worker = Worker(job, partial(self._hear, by_request), self._post)
            self._enter(AssistState.LOADING)

    def _stop(self) -> None:
        worker, self.worker, self._assistant = self.worker, None, None
        if worker:
            worker.cancel()
            worker.wait()
        if self.state is AssistState.DOWNLOADING and isinstance(self._running, Size):
            download.discard_partial_files(self._running)
        self._running = None
        self.engine.stop_assist()
        self._enter(AssistState.OFF)

    def _hear(self, by_request: bool, message: object) -> None:
        match message:
            case Downloading(received):
                self.received = max(self.received, received)  # each file counts from 0
                self._enter(AssistState.DOWNLOADING)
            case Ready() if self.worker:
                self._assistant = self.engine.start_assist(self.worker.send)
                if by_request:
                    self._keep("assist", True)
                self._enter(AssistState.ON)
                self.refined.emit()  # no change yet, but it sets the network reading the page
            case NextToken() | FirstTokens() if self._assistant:
                awaited = self._assistant.hear(message)
                if awaited and monotonic() - self._assistant.key_time < IN_TIME_SECONDS:
                    self.refined.emit()
            case Outcome(error=reason, cancelled=False):
                if self.state is not AssistState.ON:  # or every launch would fail in the same way
                    self._keep("assist", False)
                self.problem, failed = reason, self._running
                self._stop()
                self._running = failed  # so that `follow_settings` does not try it again and again
                self.failed.emit(download.notice(reason))

    def _hear_timing(self, outcome: Outcome) -> None:
        self.recommended = outcome.result or download.STANDARD
        self.changed.emit()

    def _enter(self, state: AssistState) -> None:
        self.state = state
        self.changed.emit()

    def _keep(self, name: str, value: object) -> None:
        try:
            self.engine.profile.set_setting(name, value)
        except KeyboardError as error:
            self.failed.emit(str(error))
