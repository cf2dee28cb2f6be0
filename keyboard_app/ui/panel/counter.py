"""The window's end of the counting process. Only the latest query is answered."""

import json
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, Signal

from keyboard_app.ui.panel import counting
from keyboard_app.ui.panel.counting import DOCUMENT, Answer, Query, Subject
from keyboard_app.ui.profile.command import python_process


class Counter(QObject):
    answered = Signal(Answer)

    def __init__(self, profile: Path, document: Callable[[], str], parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._counted: Subject | None = None
        self._sent: Query | None = None
        self._wanted: Query | None = None
        self.process = python_process(self, counting.__name__, str(profile))
        self.process.setStandardErrorFile(QProcess.nullDevice())
        self.process.readyReadStandardOutput.connect(self._read)
        self.process.finished.connect(self._lose)
        self.process.errorOccurred.connect(self._lose)

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def ask(self, query: Query) -> None:
        if self._sent and not self._sent.subject.is_like(query.subject):
            self.stop()  # rather than wait seconds for a table that is no longer wanted
        self._wanted = query
        if self._sent is None:
            self._send(query)

    def stop(self) -> None:
        """Gives the table's memory back."""
        self._wanted = None
        self.process.kill()
        self.process.waitForFinished()

    def _send(self, query: Query) -> None:
        text = None
        if query.subject != self._counted:
            text = self._document() if query.subject.kind == DOCUMENT else ""
        self._sent, self._counted = query, query.subject
        if self.process.state() == QProcess.ProcessState.NotRunning:
            self.process.start()
        if self.process.isOpen():
            self.process.write(counting.request(query, text))

    def _read(self) -> None:
        if not self.process.canReadLine():
            return
        answer = Answer(**json.loads(bytes(self.process.readLine().data())))
        sent, self._sent = self._sent, None
        if self._wanted == sent:
            self._wanted = None
            self.answered.emit(answer)
        elif self._wanted:
            self._send(self._wanted)

    def _lose(self) -> None:
        wanted, self._wanted = self._wanted, None
        self._sent = self._counted = None
        if wanted:
            self.answered.emit(Answer(error="The counting stopped early; memory may be short."))
