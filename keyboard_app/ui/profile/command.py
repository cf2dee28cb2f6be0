"""Runs our own command line in another process. A thread would freeze the window as it counts."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, Signal

_ERROR_PREFIX = "keyboard-app: "
_REFUSED = 2  # the exit status that comes with an error's line


@dataclass(frozen=True)
class Outcome:
    report: Any = None  # the JSON that the command printed
    error: str = ""
    cancelled: bool = False


def python_process(parent: QObject, module: str, *arguments: str) -> QProcess:
    process = QProcess(parent)
    environment = QProcessEnvironment.systemEnvironment()
    environment.insert("PYTHONIOENCODING", "utf-8")
    process.setProcessEnvironment(environment)
    process.setProgram(sys.executable)
    # -P: never import from the folder that the window happened to be started in.
    process.setArguments(["-P", "-m", module, *arguments])
    return process


class Command(QObject):
    progressed = Signal(float, str)
    ended = Signal(Outcome)

    def __init__(self, profile: Path, arguments: list[str], parent: QObject) -> None:
        super().__init__(parent)
        self._error = ""
        self._cancelled = False
        name, *rest = arguments
        self.process = python_process(
            self, "keyboard_app", f"--profile={profile}", name, "--json", *rest
        )
        self.process.setReadChannel(QProcess.ProcessChannel.StandardError)
        self.process.readyReadStandardError.connect(self._read)
        self.process.finished.connect(self._finish)
        self.process.errorOccurred.connect(self._fail)

    def start(self) -> None:
        self.process.start()

    def cancel(self) -> None:
        """The profile is built to survive a kill, and Windows has no gentler way."""
        self._cancelled = True
        self.process.kill()

    def wait(self) -> None:
        self.process.waitForFinished(-1)

    def _read(self) -> None:
        while self.process.canReadLine():
            line = bytes(self.process.readLine().data()).decode(errors="replace").rstrip()
            if line.startswith('{"fraction"'):
                step = json.loads(line)
                self.progressed.emit(step["fraction"], step["activity"])
            elif line.startswith(_ERROR_PREFIX):
                self._error = line.removeprefix(_ERROR_PREFIX)

    def _finish(self, status: int, how: QProcess.ExitStatus) -> None:
        printed = bytes(self.process.readAllStandardOutput().data())
        exited = how == QProcess.ExitStatus.NormalExit
        if exited and (printed or not status):
            self._end(Outcome(json.loads(printed or "null")))
        elif self._cancelled:
            self._end(Outcome(cancelled=True))
        elif exited and status == _REFUSED and self._error:
            self._end(Outcome(error=self._error))
        else:
            self._end(Outcome(error="The work stopped before its end; memory may be short."))

    def _fail(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._end(Outcome(error=f"The work could not start: {self.process.errorString()}."))

    def _end(self, outcome: Outcome) -> None:
        self.deleteLater()
        self.ended.emit(outcome)
