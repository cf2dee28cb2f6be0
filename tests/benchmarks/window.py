"""The window beside bare Qt widgets. Each public function returns rows of name, ours, baseline.

`prose` is any long English text, and `profile` a profile folder that may be written to.
"""

import gc
import mmap
import random
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from keyboard_app import Engine
from keyboard_app.ui.window import MainWindow
from tests.typist import let_time_pass

MB = 1_000_000
GAPS = (0.03, 0.12)  # seconds between keys: from a held key to a fast typist

_EMPTY_WINDOW = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event):
        print(flush=True)
        os._exit(0)
app, window = QApplication([]), Window()
window.show()
app.exec()
"""
_OUR_WINDOW = """
import gc, os
gc.disable()  # as `main` does before it loads the window
from keyboard_app.cli import main
from keyboard_app.ui.widgets.strip import Slot
paint = Slot.paintEvent
def paint_and_leave(slot, event):
    paint(slot, event)
    if slot.candidate:
        print(flush=True)
        os._exit(0)
Slot.paintEvent = paint_and_leave
main()
"""


def key_to_paint(profile, prose, keys=400):
    """Milliseconds at the 99th percentile."""
    typed, page = _to_type(prose, keys), _of_length(prose, MB)
    with _window(profile) as window:
        ours, bare = _p99(window.editor, page, typed), _p99(_bare_like(window.editor), page, typed)
    return [("key to paint, 1 MB (ms)", ours, bare)]


def under_strain(profile, prose, corpus, keys=200):
    """The same, where `corpus` is a file that takes seconds to import."""
    typed, page = _to_type(prose, keys), _of_length(prose, MB)
    paragraph = " ".join(page.split())[:100_000]
    with _window(profile) as window:
        editor = window.editor
        usual = _p99(editor, page, typed)
        with _importing(corpus):
            while_importing = _p99(editor, page, typed)
        longer, dense = (
            _p99(editor, _of_length(prose, 10 * MB), typed),
            _p99(editor, paragraph, typed),
        )
        return [
            ("key to paint while importing (ms)", while_importing, usual),
            ("key to paint in 10 MB (ms)", longer, usual),
            (
                "key to paint, one 100 KB paragraph (ms)",
                dense,
                _p99(_bare_like(editor), paragraph, typed),
            ),
        ]


def _to_type(prose, keys):
    return " ".join(prose[-5 * keys :].split()[1:])[:keys]


def awkward_text(profile, keys=30):
    """Milliseconds for the slowest key. The baseline wraps as we do, or it would take minutes."""
    rows = []
    with _window(profile) as window:
        for name, text, typed in (
            ("a 1 MB word", "x" * MB, "abc"),
            ("emoji", ("😀🎉👩‍👩‍👧 " * 20 + "\n") * 40, "😀 " * keys),
            ("Chinese", ("我们今天去公园散步。" * 12 + "\n") * 40, "天气" * keys),
            ("Arabic", ("ذهبنا اليوم إلى الحديقة " * 8 + "\n") * 40, "مرحبا " * keys),
        ):
            ours = max(_latencies(window.editor, text, typed))
            bare = max(_latencies(_bare_like(window.editor), text, typed))
            rows.append((f"slowest key in {name} (ms)", ours, bare))
    return rows


def launch(profile, runs=7):
    """Median seconds from starting the process to the first suggestion painted."""
    pairs = [
        (_until_it_prints(_OUR_WINDOW, "--profile", profile), _until_it_prints(_EMPTY_WINDOW))
        for _ in range(runs)
    ]
    return [("launch to first suggestion (s)", *map(median, zip(*pairs, strict=True)))]


def opening(profile, prose, runs=3):
    """Median seconds from a 10 MB file on disk to its first page painted."""
    ours, bare = [], []
    with TemporaryDirectory() as folder:
        path = Path(folder) / "long.txt"
        path.write_text(_of_length(prose, 10 * MB), encoding="utf-8")
        for _ in range(runs):
            with _window(profile) as window:
                ours.append(_until_painted(window.editor, window.files.open, path))
                editor = _bare_like(window.editor)
                bare.append(_until_painted(editor, _load_into, editor, path))
    return [("opening 10 MB (s)", median(ours), median(bare))]


def memory(prose, words=50_000):
    """Resident MB of a fresh process after typing, beside that after a fifth of the words.

    A bare text box grows too, by the text with its layout and undo history.
    """
    for name, bare in (("our window", False), ("a bare text box", True)):
        with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
            early, at_the_end = pool.submit(_sizes_while_typing, prose, words, bare).result()
        yield f"{name} after {words:,} typed words (MB)", at_the_end, early


class _Paints(QObject):
    seen = False

    def eventFilter(self, watched, event):
        self.seen = self.seen or event.type() == QEvent.Type.Paint
        return False


@contextmanager
def _window(profile):
    app = QApplication.instance() or QApplication([])
    with Engine(profile) as engine:
        window = MainWindow(engine)
        window.show()
        QTest.qWaitForWindowActive(window)
        gc.freeze()  # as the application does
        yield window
        window.editor.document().setModified(False)
        window.close()
        window.deleteLater()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@contextmanager
def _importing(corpus):
    """Keeps an import running, into scratch profiles so that it has work each time round."""
    running = []
    with TemporaryDirectory() as folder:

        def keep_going():
            if not running or running[-1].poll() is not None:
                command = [
                    "--profile",
                    Path(folder) / str(len(running)),
                    "import",
                    "--json",
                    corpus,
                ]
                running.append(
                    subprocess.Popen(
                        [sys.executable, "-m", "keyboard_app", *command],
                        stdout=subprocess.DEVNULL,
                        stderr=subprocess.DEVNULL,
                    )
                )

        timer = QTimer(interval=100)
        timer.timeout.connect(keep_going)
        timer.start()
        yield
        timer.stop()
        running[-1].wait()
    if any(process.returncode for process in running):
        raise RuntimeError(f"{corpus} could not be imported.")


def _bare_like(editor):
    """The same font and text area, so that both lay out and paint the same lines."""
    bare = QPlainTextEdit(font=editor.font())
    bare.setWordWrapMode(editor.wordWrapMode())
    bare.resize(editor.viewport().size())
    bare.show()
    return bare


def _p99(editor, text, typed, begin=bool):
    return float(np.percentile(_latencies(editor, text, typed, begin), 99))


def _latencies(editor, text, typed, begin=bool):
    """From the moment each key is due, so that waiting for work between keys counts too."""
    editor.setPlainText(text)
    editor.activateWindow()
    cursor = editor.textCursor()
    cursor.setPosition(editor.document().characterCount() // 2)
    cursor.movePosition(cursor.MoveOperation.EndOfBlock)
    editor.setTextCursor(cursor)
    begin()
    gaps, latencies = random.Random(0), []
    due = perf_counter() + 0.3
    for character in typed:
        while perf_counter() < due:
            QApplication.processEvents()
        waited = perf_counter() - due
        latencies.append(1000 * (waited + _until_painted(editor, _press, editor, character)))
        due = perf_counter() + gaps.uniform(*GAPS)
    return latencies


def _press(editor, character):
    plain = Qt.KeyboardModifier.NoModifier
    key = Qt.Key.Key_Return if character == "\n" else Qt.Key.Key_unknown
    for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
        QApplication.sendEvent(editor, QKeyEvent(kind, key, plain, character))


def _until_painted(editor, action, *arguments):
    paints = _Paints()
    editor.viewport().installEventFilter(paints)
    start = perf_counter()
    action(*arguments)
    while not paints.seen:
        QApplication.processEvents()
    return perf_counter() - start


def _load_into(editor, path):
    editor.setPlainText(path.read_text(encoding="utf-8"))


def _until_it_prints(script, *arguments):
    start = perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", script, *arguments], stdout=subprocess.PIPE
    ) as child:
        if not child.stdout.readline():
            raise RuntimeError("The window did not open.")
        return perf_counter() - start


def _sizes_while_typing(prose, words, bare):
    sizes = []
    with TemporaryDirectory() as folder, _window(Path(folder)) as window:
        editor = _bare_like(window.editor) if bare else window.editor
        for number, word in enumerate(
            _of_length(prose[-20 * words :], 20 * words).split()[:words], 1
        ):
            for character in word:
                _press(editor, character)
            _until_painted(editor, _press, editor, " " if number % 80 else "\n")
            if number % 20 == 0:
                let_time_pass(window.pane.session.agenda)
            if number in (words // 5, words):
                sizes.append(_resident_megabytes())
    return sizes


def _resident_megabytes():
    """On Linux only."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / MB


def _of_length(prose, length):
    return (prose * (length // len(prose) + 1))[:length]
