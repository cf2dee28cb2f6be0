"""The worker process, as signals."""

import os
import sys

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, QTimer, Signal

from keyboard_app.assist.messages import Failed, Question, Unpacker, pack

_MOST_THREADS = 4  # a pass is bound by memory, so more would only warm the computer
_GRACE_MS = 3000


class WorkerProcess(QObject):
    said = Signal(object)  # a Message; Failed is the last

    def __init__(self, source: str, parent: QObject) -> None:
        super().__init__(parent)
        self._unpacker = Unpacker()
        self._wanted = True
        self.process = QProcess(self)
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("OPENBLAS_NUM_THREADS", str(min(os.cpu_count() or 1, _MOST_THREADS)))
        self.process.setProcessEnvironment(environment)
        self.process.setStandardErrorFile(QProcess.nullDevice())
        self.process.readyReadStandardOutput.connect(self._read)
        self.process.errorOccurred.connect(self._report_end)
        self.process.finished.connect(self._report_end)
        self.process.finished.connect(self.deleteLater)
        # -P: never import from the folder that the window happened to be started in.
        self.process.setProgram(sys.executable)
        self.process.setArguments(["-P", "-m", "keyboard_app.assist.worker", source])

    def start(self) -> None:
        self.process.start()

    def ask(self, question: Question) -> None:
        self.process.write(pack(question))

    def stop(self) -> None:
        """Returns at once. The worker has a moment to delete a partial download."""
        self._wanted = False
        self.process.closeWriteChannel()
        QTimer.singleShot(_GRACE_MS, self.process, self.process.kill)

    def wait(self) -> None:
        """For when the event loop has ended."""
        if not self.process.waitForFinished(_GRACE_MS):
            self.process.kill()
            self.process.waitForFinished()

    def _read(self) -> None:
        for message in self._unpacker.feed(bytes(self.process.readAllStandardOutput().data())):
            if self._wanted:
                self.said.emit(message)

    def _report_end(self) -> None:
        if self._wanted:
            self.said.emit(Failed("Its process ended unexpectedly; memory may be short."))
