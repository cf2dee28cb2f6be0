"""Run in a clean environment: the installed command must open the window and suggest."""

import subprocess
import sys
from importlib.metadata import entry_points
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import keyboard_app
from keyboard_app.ui.window import MainWindow

assert Path(keyboard_app.__file__).is_relative_to(sys.prefix), "this is not the installed copy"
show, written = MainWindow.show, []


def show_and_type(window):
    def type_and_accept():
        QTest.keyClicks(window.editor, "How are \t")
        written.append(window.editor.toPlainText())
        QApplication.exit()

    show(window)
    QTimer.singleShot(0, type_and_accept)


with TemporaryDirectory() as profile:
    command = [Path(sys.executable).with_name("keyboard-app"), "--profile", profile]
    assert subprocess.check_output([*command, "suggest", "How are "]).startswith(b"you")
    MainWindow.show = show_and_type
    entry_points(group="gui_scripts")["keyboard-app-window"].load()(["--profile", profile])
assert written == ["How are you "], written
print("The installed command opens the window and suggests.")
