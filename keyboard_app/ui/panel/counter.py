"""The window's end of the counting process. Only the latest query is answered."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from keyboard_app.ui.editor.editor import Editor
from keyboard_app.ui.panel.counting import Counted, Query, serve
from keyboard_app.ui.widgets.courier import Courier
from keyboard_app.worker import Outcome, Worker

_PIECE = 200_000  # characters; reading a long document in one go would hold up the keys


class Counter(QObject):
    answered = Signal(Counted)

    def __init__(self, profile: Path, editor: Editor, parent: QObject) -> None:
        super().__init__(parent)
        self._profile, self._editor, self._courier = profile, editor, Courier(self)
        self._sent: Query | None = None
        self._wanted: Query | None = None
        self.worker: Worker | None = None

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def ask(self, query: Query) -> None:
        if self._sent and not self._sent.subject.is_like(query.subject):
            self.stop()  # rather than wait seconds for a table that is no longer wanted
        self._wanted = query
        if self.worker is None:
            self.worker = Worker(partial(serve, self._profile), self._hear, self._courier.post)
        if self._sent is None:
            self._sent = query
            self.worker.send(query)

    def stop(self) -> None:
        """Gives the table's memory back."""
        if self.worker:
            self.worker.cancel()
        self.worker = self._sent = self._wanted = None

    def _hear(self, message: int | Counted | Outcome) -> None:
        match message:
            case int(piece) if self.worker:
                self.worker.send(self._editor.read(piece * _PIECE, (piece + 1) * _PIECE))
            case Counted():
                wanted, sent, self._wanted, self._sent = self._wanted, self._sent, None, None
                if wanted == sent:
                    self.answered.emit(message)
                elif wanted:
                    self.ask(wanted)
            case Outcome(cancelled=False):
                if self.busy:
                    self.answered.emit(Counted(error=message.error))
                self.stop()
