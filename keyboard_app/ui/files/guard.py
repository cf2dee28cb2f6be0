"""Keeping a recovery copy in step with a document."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QTextCursor, QTextDocument

from keyboard_app.documents.journal import JournalEntry
from keyboard_app.documents.recovery import RecoveryCopy
from keyboard_app.documents.text_file import TextFile

DELAY_MS = 500
# The copy is written afresh once this much has been appended, which bounds the time to replay it.
_JOURNAL_BUDGET = 1_000_000  # characters
_COST_OF_AN_EDIT = 200


def exact_text(document: QTextDocument) -> str:
    # toPlainText would turn no-break spaces into spaces.
    return document.toRawText().replace("\u2029", "\n")


def length(document: QTextDocument) -> int:
    return document.characterCount() - 1


def has_unsaved_text(document: QTextDocument, file: TextFile) -> bool:
    return document.isModified() and not (document.isEmpty() and file.path is None)


class RecoveryGuard(QObject):
    failed = Signal(str)  # once, until writing works again

    def __init__(self, document: QTextDocument, root: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._root = root
        self._file = TextFile()
        self._copy: RecoveryCopy | None = None
        self._edits: list[JournalEntry] | None = (
            None  # since the last write; None asks for a whole copy
        )
        self._length = 0
        self._spent = 0
        self._failing = False
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self.write)
        document.contentsChange.connect(self._record)
        document.modificationChanged.connect(self._schedule)

    def reset(self, file: TextFile, recovered: RecoveryCopy | None = None) -> None:
        """Drops the copy, as the text it held is saved or given up."""
        self._timer.stop()
        if self._copy:
            self._copy.discard()
        self._file, self._copy, self._edits = file, recovered, None

    def write(self) -> None:
        if not has_unsaved_text(self._document, self._file):
            self.reset(self._file)
            return
        try:
            self._write()
        except OSError as error:
            self._edits = None
            if self._copy and not self._copy.is_written():
                self.reset(self._file)
            if not self._failing:
                self._failing = True
                self.failed.emit(error.strerror or str(error))
        else:
            self._failing = False

    def _write(self) -> None:
        self._copy = self._copy or RecoveryCopy.create(self._root)
        if self._edits is None:
            self._copy.write(self._file, exact_text(self._document))
            self._length, self._spent = length(self._document), 0
        else:
            self._copy.append(self._edits)
        self._edits = []

    def _schedule(self) -> None:
        # Not restarted by each key, or steady typing would put the write off for ever.
        if not self._timer.isActive():
            self._timer.start()

    def _record(self, position: int, _removed: int, added: int) -> None:
        self._schedule()
        self._spent += added + _COST_OF_AN_EDIT
        if self._edits is None or self._spent > _JOURNAL_BUDGET:
            self._edits = None
            return
        # Qt's counts can include the break that ends every document, so the lengths decide.
        before, self._length = self._length, length(self._document)
        end = min(position + added, self._length)
        cursor = QTextCursor(self._document)
        cursor.setPosition(position)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        text = cursor.selectedText().replace("\u2029", "\n")
        if len(text.encode("utf-16-le")) == 2 * (end - position):
            self._edits.append(JournalEntry(position, before - self._length + end - position, text))
        else:  # PySide drops a leading byte order mark, and half of a surrogate pair
            self._edits = None
