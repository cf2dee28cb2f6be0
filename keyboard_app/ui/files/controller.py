"""The File menu of one editor: what its text belongs to, and that none of it is lost."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QAction, QKeySequence, QTextCursor
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QPlainTextEdit, QWidget

from keyboard_app.api.profile import Profile
from keyboard_app.documents import recovery, text_file
from keyboard_app.documents.limits import TooLarge, check_room
from keyboard_app.documents.previews import previews
from keyboard_app.documents.text_file import FileError, TextFile, Unencodable
from keyboard_app.errors import KeyboardError
from keyboard_app.text.decoding import BrokenText
from keyboard_app.ui.files import questions
from keyboard_app.ui.files.guard import RecoveryGuard, exact_text, has_unsaved_text, length
from keyboard_app.ui.files.questions import Answer
from keyboard_app.ui.files.recent import RecentMenu
from keyboard_app.ui.widgets.folders import documents_folder

Key = QKeySequence.StandardKey


class FileController(QObject):
    about_to_save = Signal()
    message = Signal(str)  # to show in passing
    warning = Signal(str)  # to show until it is dismissed
    outdated = Signal(str)  # a warning that no longer holds

    def __init__(self, editor: QPlainTextEdit, window: QWidget, profile: Profile) -> None:
        super().__init__(window)
        self._editor = editor
        self._document = editor.document()
        self._window = window
        self._recovery_folder = profile.folder / "recovery"
        self._guard = RecoveryGuard(self._document, self._recovery_folder, self)
        self._guard.failed.connect(self._warn_unprotected)

        self.new_action = self._action("&New", QKeySequence(Key.New), self.new)
        self.open_action = self._action("&Open…", QKeySequence(Key.Open), self._choose_and_open)
        self.save_action = self._action("&Save", QKeySequence(Key.Save), self.save)
        self.save_as_action = self._action("Save &as…", QKeySequence("Ctrl+Shift+S"), self.save_as)
        self.reopen_action = self._action(
            "Reopen in another &encoding…", QKeySequence(), self.reopen
        )
        self.convert_action = self._action("Convert to &UTF-8", QKeySequence(), self.convert)
        self._doubt = ""
        self.recent_menu = RecentMenu(profile, window)
        self.recent_menu.chosen.connect(self.open)
        self.status = QLabel(window)
        self.status.hide()  # until there is a file
        self.status.setAccessibleName("Encoding and line ends")

        self._document.modificationChanged.connect(window.setWindowModified)
        window.installEventFilter(self)
        self._belong_to(TextFile())

    @property
    def path(self) -> Path | None:
        return self._file.path

    def start(self, path: Path | None) -> None:
        """Brings back text that a crash left unsaved, or else opens `path`."""
        if self._recover(path) or path is None:
            return
        if os.path.lexists(path):
            self._load(path)
        else:
            self._belong_to(TextFile(path.absolute()))

    def lost_texts(self) -> int:
        """How many recovery copies still wait for a window."""
        return recovery.count_lost(self._recovery_folder)

    def new(self) -> None:
        if self._may_discard():
            self._replace(TextFile(), "")

    def open(self, path: Path) -> bool:
        return self._may_discard() and (self._recover(path) or self._load(path))

    def reopen(self) -> None:
        """Reads the file again, in an encoding that the user chooses."""
        if (
            self.path
            and (encoding := self._choose_encoding(self.path, self._file.encoding))
            and self._may_discard()
        ):
            self._load(self.path, encoding)

    def convert(self) -> None:
        if self.path:
            self._save_to(self.path, self._file.in_utf8())

    def save(self) -> bool:
        return self._save_to(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        return self._choose_and_save(self.proposed_path())

    def proposed_path(self) -> Path:
        if self.path:
            return self.path
        first_line = self._document.toRawText()[:200].lstrip().partition("\u2029")[0]
        name = text_file.propose_name(first_line)
        return text_file.free_path(self._folder() / name)

    def close(self) -> bool:
        """Whether the window may close. If so, its recovery copy is gone."""
        if not self._may_discard():
            return False
        self._document.setModified(False)
        self._guard.reset(self._file)
        return True

    def admits(self, text: str) -> bool:
        """Whether `text` fits in place of the selection. If not, the user is told."""
        cursor = self._editor.textCursor()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        first, last = (self._document.findBlock(place).blockNumber() for place in (start, end))
        breaks = max(text.count(line_end) for line_end in text_file.LINE_ENDS)
        try:
            check_room(
                length(self._document) - (end - start) + len(text),
                self._document.blockCount() - (last - first) + breaks,
            )
        except TooLarge as error:
            questions.tell(self._window, "The text was not inserted.", str(error))
            return False
        return True

    def protect(self) -> None:
        """Brings the recovery copy up to date at once."""
        self._guard.write()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            QTimer.singleShot(0, self, self._notice_disk_changes)
        return False

    def _action(self, text: str, keys: QKeySequence, run: Callable[[], object]) -> QAction:
        action = QAction(text, self)
        action.setShortcut(keys)
        action.setAutoRepeat(False)
        action.triggered.connect(run)
        return action

    def _folder(self) -> Path:
        for path in self.recent_menu.paths():
            if os.access(path.parent, os.W_OK):
                return path.parent
        return documents_folder()

    def _choose_and_open(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._window, "Open", str(self._folder()))
        if name:
            self.open(Path(name))

    def _choose_and_save(self, proposed: Path) -> bool:
        name, _ = QFileDialog.getSaveFileName(
            self._window, "Save as", str(proposed), "Text files (*.txt);;All files (*)"
        )
        return bool(name) and self._save_to(Path(name))

    def _may_discard(self) -> bool:
        if not has_unsaved_text(self._document, self._file):
            return True
        answer = questions.about_unsaved(self._window, self._file.name)
        return self.save() if answer is Answer.SAVE else answer is Answer.DISCARD

    def _choose_encoding(self, path: Path, current: str = "") -> str | None:
        from keyboard_app.ui.files.encoding_dialog import choose_encoding

        try:
            rows = list(previews(text_file.read_bytes(path)))
        except KeyboardError as error:
            questions.tell(self._window, f"“{path.name}” was not opened.", str(error))
            return None
        return choose_encoding(self._window, path.name, rows, current) if rows else None

    def _load(self, path: Path, chosen: str | None = None) -> bool:
        try:
            file, text = text_file.load(
                path, chosen or self.recent_menu.encoding_of(path.absolute())
            )
        except BrokenText as error:
            answer = questions.about_broken(self._window, path.name, str(error))
            chosen = self._choose_encoding(path) if answer is Answer.CHOOSE_ENCODING else None
            return chosen is not None and self._load(path, chosen)
        except KeyboardError as error:
            questions.tell(self._window, f"“{path.name}” was not opened.", str(error))
            return False
        self._replace(file, text)
        self.recent_menu.remember(path.absolute(), chosen)
        return True

    def _recover(self, path: Path | None) -> bool:
        copy = recovery.claim_lost(self._recovery_folder, path)
        if copy is None:
            return False
        try:
            file, text = copy.read()
        except KeyboardError as error:
            questions.tell(self._window, "Unsaved text was not recovered.", str(error))
            return False
        self._replace(file, text, copy)
        self.message.emit("Recovered the text that was not saved.")
        if copy.warning:
            self.warning.emit(copy.warning)
        return True

    def _save_to(self, path: Path, manner: TextFile | None = None) -> bool:
        if self._file.is_at(path) and self._file.changed_on_disk():
            answer = questions.about_overwriting(self._window, path.name)
            if answer is not Answer.OVERWRITE:
                return answer is Answer.SAVE_AS and self._choose_and_save(text_file.free_path(path))
        return self._write(manner or self._file, path)

    def _write(self, file: TextFile, path: Path) -> bool:
        self.about_to_save.emit()
        try:
            saved = text_file.save(file, path, exact_text(self._document))
        except Unencodable as error:
            answer = questions.about_utf8(self._window, path.name, str(error))
            return answer is Answer.SAVE_AS_UTF8 and self._write(file.in_utf8(), path)
        except FileError as error:
            detail = f"{error} Your text is still here: try Save as, in another folder."
            questions.tell(self._window, f"“{path.name}” was not saved.", detail)
            return False
        self._document.setModified(False)
        self._belong_to(saved)
        self.recent_menu.remember(path.absolute(), saved.encoding)
        self.message.emit(f"Saved “{saved.name}”")
        return True

    def _replace(
        self, file: TextFile, text: str, copy: recovery.RecoveryCopy | None = None
    ) -> None:
        self._editor.setPlainText(text)
        self._belong_to(file, copy)
        self._document.setModified(copy is not None)
        if copy:
            self._editor.moveCursor(QTextCursor.MoveOperation.End)

    def _belong_to(self, file: TextFile, copy: recovery.RecoveryCopy | None = None) -> None:
        self._file = file
        self._guard.reset(file, copy)
        name = file.name.replace("[*]", "[*][*]")  # Qt's way to show its placeholder literally
        self._window.setWindowTitle(f"{name}{' (recovered)' if copy else ''}[*]")
        self._window.setWindowModified(self._document.isModified())
        self.status.setText(file.describe())
        self.status.setVisible(file.path is not None)
        self.reopen_action.setEnabled(file.digest is not None)
        self.convert_action.setEnabled(file.digest is not None and file.encoding != "utf-8")
        self._show_doubt(file)

    def _show_doubt(self, file: TextFile) -> None:
        remedy = "If that looks wrong, choose File > Reopen in another encoding."
        doubt = file.doubt and f"{file.name}: {file.doubt} {remedy}"
        if doubt != self._doubt:
            self.outdated.emit(self._doubt)
            if doubt:
                self.warning.emit(doubt)
        self._doubt = doubt

    def _notice_disk_changes(self) -> None:
        # With edits at stake the question waits for Save, where both versions can be kept.
        busy = self._document.isModified() or QApplication.activeModalWidget()
        if busy or self.path is None or not self._window.isVisible():
            return
        if self._file.changed_on_disk():
            self._document.setModified(True)
            if questions.about_reloading(self._window, self._file.name) is Answer.RELOAD:
                self._load(self.path)
        elif self._file.digest and not self._file.is_on_disk():
            self._document.setModified(True)
            self.warning.emit(f"{self._file.name} is no longer on disk. Save to keep it.")

    def _warn_unprotected(self, cause: str) -> None:
        # Not a dialog, which would swallow the keys being typed.
        self.warning.emit(f"No recovery copy can be kept ({cause}). Save often.")
