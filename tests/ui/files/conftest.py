import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QLineEdit,
    QMainWindow,
    QPlainTextEdit,
    QTreeWidget,
)

from keyboard_app.ui.files.controller import FileController


class PlainWindow(QMainWindow):
    """The least that a file controller needs around it."""

    def __init__(self, profile):
        super().__init__()
        self.editor = QPlainTextEdit()
        self.setCentralWidget(self.editor)
        self.files = FileController(self.editor, self, profile)
        self.warnings = []
        self.files.warning.connect(self.warnings.append)

    def text(self):
        return self.editor.document().toRawText().replace("\u2029", "\n")


class Person:
    """Answers each dialog with the next of `answers`: a button's label, or a path."""

    def __init__(self):
        self.answers = []
        self.seen = []
        self.timer = QTimer(interval=5, timeout=self._answer)
        self.timer.start()

    def will(self, *answers):
        self.answers += answers

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if dialog is None:
            return
        try:
            self._operate(dialog, self.answers.pop(0))
        finally:
            if dialog.isVisible():
                dialog.done(0)

    def _operate(self, dialog, answer):
        if table := dialog.findChild(QTreeWidget):
            (row,) = table.findItems(answer, Qt.MatchFlag.MatchExactly)
            self.seen.append(row.text(1))
            table.setCurrentItem(row)
            dialog.accept()
        elif not isinstance(dialog, QFileDialog):
            self.seen.append(f"{dialog.text()} {dialog.informativeText()}")
            {button.text().replace("&", ""): button for button in dialog.buttons()}[answer].click()
        elif answer != "Cancel":
            if answer != "as proposed":
                dialog.findChild(QLineEdit).setText(str(answer))
            dialog.accept()


@pytest.fixture
def person(qapp):
    person = Person()
    yield person
    person.timer.stop()
    assert person.answers == []


@pytest.fixture
def make_window(qtbot, engine, person):
    windows = []

    def make_window(path=None):
        windows.append(window := PlainWindow(engine.profile))
        qtbot.addWidget(window)
        window.files.start(path)
        return window

    return make_window


@pytest.fixture
def letter(tmp_path):
    path = tmp_path / "letter.txt"
    path.write_bytes(b"Old text\n")
    return path
