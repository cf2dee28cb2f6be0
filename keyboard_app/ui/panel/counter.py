"""The window's end of the counting process. Only the latest query is answered."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, Signal

from keyboard_app.ui.editor import Editor
from keyboard_app.ui.panel import counting
from keyboard_app.ui.panel.counting import DOCUMENT, Answer, Query, Subject
from keyboard_app.ui.profile.command import python_process

_PIECE = 200_000  # characters; reading a long document in one go would hold up the keys


class Counter(QObject):
    answered = Signal(Answer)

    def __init__(self, profile: Path, editor: Editor, parent: QObject) -> None:
        super().__init__(parent)
        self._editor = editor
        self._unsent: Iterator[object] = iter(())
        self._counted: Subject | None = None
        self._sent: Query | None = None
        self._wanted: Query | None = None
        self.process = python_process(self, counting.__name__, str(profile))
        self.process.setStandardErrorFile(QProcess.nullDevice())
        self.process.readyReadStandardOutput.connect(self._read)
        self.process.started.connect(self._write)
        self.process.bytesWritten.connect(self._write)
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
        self._wanted, self._unsent = None, iter(())
        self.process.kill()
        self.process.waitForFinished()

    def _send(self, query: Query) -> None:
        needs_text = query.subject.kind == DOCUMENT and query.subject != self._counted
        self._sent, self._counted = query, query.subject
        self._unsent = self._messages(query, self._editor.length() if needs_text else 0)
        if self.process.state() == QProcess.ProcessState.NotRunning:
            self.process.start()
        else:
            self._write()

    def _messages(self, query: Query, length: int) -> Iterator[object]:
        for start in range(0, length, _PIECE):
            yield self._editor.read(start, start + _PIECE)
        yield asdict(query)

    def _write(self) -> None:
        if not self.process.bytesToWrite() and (message := next(self._unsent, None)) is not None:
            self.process.write(json.dumps(message).encode() + b"\n")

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
