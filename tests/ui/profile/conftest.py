from contextlib import contextmanager

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.probes import MARKUP


@pytest.fixture
def tools(writer):
    return writer.window.profile_tools


@pytest.fixture
def settle(tools, qtbot):
    """Waits for the other processes."""
    return lambda: qtbot.waitUntil(
        lambda: not tools.runner.busy and not tools.importer.busy, timeout=30_000
    )


@pytest.fixture
def pick(monkeypatch):
    """Sets what the system's file dialogs return."""

    def pick(path):
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))

    return pick


@pytest.fixture
def answering(qtbot):
    """Expects one question, and clicks the named button of it or presses Enter."""

    @contextmanager
    def answering(text):
        asked = []

        def answer():
            if box := QApplication.activeModalWidget():
                timer.stop()
                asked.append(box.text())
                buttons = {each.text().replace("&", ""): each for each in box.buttons()}
                if text == "Enter":
                    QTest.keyClick(box, Qt.Key.Key_Return)
                else:
                    buttons.get(text, buttons["Cancel"]).click()

        timer = QTimer(interval=0)
        timer.timeout.connect(answer)
        timer.start()
        yield asked
        qtbot.waitUntil(lambda: bool(asked))

    return answering


@pytest.fixture
def notes(tmp_path):
    path = tmp_path / f"-notes {MARKUP}&.txt"
    path.write_text("We sailed with Zorvan to the harbour.\n")
    return path
