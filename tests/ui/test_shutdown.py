"""A real window in a process of its own, ended from outside just after the last key."""

import signal
import subprocess
import sys

import pytest

from keyboard_app import Engine
from keyboard_app.documents.recovery import claim_lost

TEXT = "Please feed the axolotl"

# No timer gets a turn between the typing and the ending.
TYPIST = f"""
import os, sys
from PySide6.QtCore import QTimer, qWarning
from PySide6.QtTest import QTest
from keyboard_app.ui import app

def open_and_type(*arguments, open_windows=app.open_windows):
    windows = open_windows(*arguments)
    def type_and_end():
        QTest.keyClicks(windows[0].editor, "{TEXT}")
        exec(sys.argv[2])
    QTimer.singleShot(0, type_and_end)
    return windows

app.open_windows = open_and_type
sys.exit(app.run(sys.argv[1], None, False))
"""


def end_by(ending, folder):
    status = subprocess.run([sys.executable, "-c", TYPIST, folder, ending], timeout=120).returncode
    copy = claim_lost(folder / "recovery")
    assert copy.read()[1] == TEXT
    copy.release()
    with Engine(folder) as engine:
        assert [engine.words.times_typed(word) for word in ("feed", "axolotl")] == [1, 1]
    return status


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_loses_no_word(tmp_path, name):
    number = int(getattr(signal, name))
    ending = f"os.kill(os.getpid(), {number})"
    previous = signal.signal(number, signal.SIG_DFL)  # a background job inherits it ignored
    try:
        assert end_by(ending, tmp_path) == 128 + number
    finally:
        signal.signal(number, previous)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_signal_ends_it_cleanly_with_the_on_screen_keyboard_open(tmp_path, capfd):
    end_by("windows[0].show_keyboard(True); os.kill(os.getpid(), 15)", tmp_path)
    assert "Traceback" not in capfd.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be emptied")
def test_damage_while_typing_is_shown_and_loses_no_word(tmp_path):
    ending = """
os.truncate(windows[0].engine.profile.folder / "profile.sqlite3", 0)
while "damaged" not in windows[0].pane.notices.label.text():
    QTest.qWait(20)
os.kill(os.getpid(), 15)
"""
    end_by(ending, tmp_path)


def test_losing_the_display_loses_no_word(tmp_path):
    end_by("qWarning('The X11 connection broke (error 1).'); os._exit(1)", tmp_path)
