"""The neural assist's time and memory. Each public function returns rows of name, ours, baseline.

They use the published model, and download it if need be. `prose` is any long English text.
"""

import random
import re
import sys
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer

from keyboard_app import Engine
from keyboard_app.assist.messages import NextToken, WhatFollows
from keyboard_app.assist.reader import published_reader
from keyboard_app.session.accepting import context
from keyboard_app.text.caret import word_before
from keyboard_app.ui.assist.controller import State, controller_for
from tests.benchmarks.commands import peak_memory
from tests.benchmarks.window import _press, _until_painted, _window

PAGE = 3000  # characters before the caret when typing starts
KEY_GAPS = (0.1, 0.3)  # seconds; five keys a second is 60 words a minute

_READ_A_PAGE = """
import sys
from keyboard_app import Engine
text = sys.stdin.buffer.read().decode()
with Engine(sys.argv[1], assist=sys.argv[2] == "True") as engine:
    for end in range(0, len(text), 1000):
        engine.suggest(text[:end] + " ")
"""


def passes(prose, words=300):
    """A new word's median cost beside one bare pass over the weights, and the passes it makes."""
    reader, asked = published_reader(), []
    weights = reader.network.weights
    matrices = [weights.embedding, *(m for layer in weights.layers for m in vars(layer).values())]
    vectors = [np.ones(matrix.shape[1], np.float32) for matrix in matrices]

    def ask(question):
        asked.append(isinstance(question, WhatFollows))
        return reader.answer(question)

    ours, bare, for_letters = [], [], 0
    with TemporaryDirectory() as profile, Engine(profile) as engine:
        engine.start_assist(ask)
        for word in list(re.finditer(r"(?<= )[A-Za-z]+", prose[: PAGE + 20 * words]))[-words:]:
            ours.append(_milliseconds(engine.suggest, prose[: word.start()]))
            bare.append(_milliseconds(list, map(np.matmul, matrices, vectors)))
            asked.clear()
            for end in range(word.start() + 1, word.end()):
                engine.suggest(prose[:end])
            for_letters += sum(asked)
    return [
        ("assist: a new word, beside one bare pass (ms)", median(ours), median(bare)),
        ("assist: passes for further letters, beside words", for_letters, len(ours)),
    ]


def memory(prose):
    """Peak MB of a process that reads until the network's cache is full."""
    with TemporaryDirectory() as profile:
        on, off = (
            peak_memory(
                [sys.executable, "-c", _READ_A_PAGE, profile, assist], prose[:15_000].encode()
            )
            for assist in ("True", "False")
        )
    return [("assist: peak memory, on beside off (MB)", on, off)]


def in_the_window(profile, prose, keys=400):
    """Typing at 60 words a minute: how many answers are in time, and what a key costs."""
    page, typed = prose[:PAGE], " ".join(prose[PAGE : PAGE + 2 * keys].split())[:keys]
    with _window(profile) as window:
        window.editor.setPlainText(page)
        off = _type(window.editor, typed)
        window.editor.setPlainText(page)
        controller, contexts, shown = controller_for(window.pane), set(), []
        _start_on_the_page(controller, window.editor)
        suggester = window.pane.session
        suggester.view_changed.connect(
            lambda: (
                suggester.view.candidates and contexts.add(_place(window.editor.session.caret()))
            )
        )
        controller.refined.connect(lambda: shown.append(True))
        on = _type(window.editor, typed)
        _wait(0.5)
        wanted, in_time = len(contexts), len(shown)
        controller.switch_off()
        controller.close()
    return [
        ("assist: refined lists in time, beside places for a word", in_time, wanted),
        ("assist: key to paint at the median, on beside off (ms)", median(on), median(off)),
        ("assist: the same at p99 (ms)", *np.percentile([on, off], 99, axis=1).tolist()),
    ]


def _place(caret):
    return context(caret).removesuffix(word_before(caret.before))


def _start_on_the_page(controller, editor):
    editor.moveCursor(editor.textCursor().MoveOperation.End)
    heard = []
    controller.switch_on()
    controller.worker.said.connect(heard.append)
    while not any(isinstance(message, NextToken) for message in heard):
        if controller.state is State.OFF:
            raise RuntimeError(controller.problem)
        _wait(0.1)
    _wait(3)  # for the last of the vocabulary's tokens


def _type(editor, typed):
    """Milliseconds from when each key is due to its paint. Between keys it leaves the CPU free."""
    editor.moveCursor(editor.textCursor().MoveOperation.End)
    gaps, latencies = random.Random(0), []
    for character in typed:
        gap = gaps.uniform(*KEY_GAPS)
        due = perf_counter() + gap
        _wait(gap)
        waited = max(perf_counter() - due, 0)
        latencies.append(1000 * (waited + _until_painted(editor, _press, editor, character)))
    return latencies


def _wait(seconds):
    loop = QEventLoop()
    timer = QTimer(timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(int(1000 * seconds))
    loop.exec()


def _milliseconds(action, *arguments):
    start = perf_counter()
    action(*arguments)
    return 1000 * (perf_counter() - start)
