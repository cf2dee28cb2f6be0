"""The assist's CPU time, memory and punctuality, for both sizes. They are downloaded if need be.

python -m tests.benchmarks.assist PROSE [--beside PYTHON]
"""

import argparse
import json
import os
import random
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer

from keyboard_app.assist.assistant import Assistant
from keyboard_app.assist.download import SIZES, STANDARD
from keyboard_app.assist.reader import open_reader
from keyboard_app.session.assist import IN_TIME_SECONDS, AssistState
from keyboard_app.ui.assist.controller import controller_for
from tests.benchmarks.window import _press, _until_painted, _window

PAGE = 3000  # characters before the caret when typing starts
KEY_GAPS = (0.1, 0.3)  # seconds; five keys a second is 60 words a minute

# The public API alone, so that another installation can run it too. Linux only, for its memory.
_TYPE_THEN_FILL = """
import json, re, sys, tempfile, time
from keyboard_app import Engine
text, start, words = sys.stdin.buffer.read().decode(), int(sys.argv[2]), int(sys.argv[3])
with tempfile.TemporaryDirectory() as profile, Engine(profile, sys.argv[1]) as engine:
    for end in range(0, start + 1, 500):
        engine.suggest(text[:end] + " ")
    began = time.process_time()
    for word in list(re.compile("(?<= )[A-Za-z]+").finditer(text, start))[:words]:
        for end in range(*word.span()):
            offered = [each.text.lower() for each in engine.suggest(text[:end])]
            engine.prepare(text[:end])
            if word[0].lower() in offered:
                break
    cpu = 1000 * (time.process_time() - began) / words
    for end in range(word.end(), len(text), 1000):
        engine.suggest(text[:end] + " ")
    peak = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
    print(json.dumps([cpu, int(peak) / 1024]))
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("prose", type=Path, help="12,000 characters of English, or more")
    parser.add_argument("--beside", help="the Python of another installation, to compare with")
    parser.add_argument("--words", type=int, default=150, help="for the CPU time")
    parser.add_argument("--keys", type=int, default=250, help="typed in the window")
    options = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    prose = options.prose.read_text(encoding="utf-8")[:12_000]
    for size in SIZES:
        open_reader(size, may_download=True)
    if options.beside:
        print("beside:", costs(options.beside, STANDARD.folder, prose, options.words), flush=True)
    for size in SIZES:
        print(f"{size.name}:", costs(sys.executable, size.folder, prose, options.words), flush=True)
        print(f"{size.name}:", in_the_window(size, prose, options.keys), flush=True)


def costs(python, folder, prose, words):
    """Through `Engine`, for a typist who takes each word as soon as it shows."""
    (cpu, peak), (_, usual) = (
        json.loads(
            subprocess.check_output(
                [python, "-P", "-c", _TYPE_THEN_FILL, assist, str(PAGE), str(words)],
                input=prose.encode(),
                env={name: value for name, value in os.environ.items() if name != "PYTHONPATH"},
            )
        )
        for assist in (folder, "")
    )
    return f"{cpu:.1f} ms of CPU for a word, {peak - usual:.0f} MB of extra memory"


def in_the_window(size, prose, keys):
    """Typing every letter, at 60 words a minute."""
    waits, interpolate = {}, Assistant.interpolate  # by place: when its key was due, and its wait

    def timed(assistant, ngram):
        page, result = assistant._page, interpolate(assistant, ngram)
        key, wait = waits.get(page, (due, None))
        waits[page] = key, perf_counter() - key if result and wait is None else wait
        heard_at_once.setdefault(page, bool(result))
        return result

    with TemporaryDirectory() as profile, _window(profile) as window:
        driver, gaps = controller_for(window.pane).driver, random.Random(0)
        _start_on(prose[:PAGE], window, driver, size)
        due, heard_at_once, paints = perf_counter(), {}, []
        with patch.object(Assistant, "interpolate", timed):
            for character in " ".join(prose[PAGE:].split())[:keys]:
                due = perf_counter() + (gap := gaps.uniform(*KEY_GAPS))
                _wait(gap)
                _until_painted(window.editor, _press, window.editor, character)
                paints.append(1000 * (perf_counter() - due))
            _wait(0.5)
        busy = _cpu_ticks(driver.worker.process.pid)
        _wait(1)
        idle = _cpu_ticks(driver.worker.process.pid) - busy
        status = Path(f"/proc/{driver.worker.process.pid}/status").read_text()
        driver.close()
    in_time = sum(wait is not None and wait < IN_TIME_SECONDS for _, wait in waits.values())
    return (
        f"{in_time} of {len(waits)} lists in time, {sum(heard_at_once.values())} with the key; "
        f"key to paint {np.median(paints):.1f} ms (p99 {np.percentile(paints, 99):.1f}); "
        f"the worker took {int(status.split('VmHWM:')[1].split()[0]) / 1024:.0f} MB, "
        f"and {idle} clock ticks in an idle second"
    )


def _start_on(page, window, driver, size):
    window.editor.setPlainText(page)
    window.editor.moveCursor(window.editor.textCursor().MoveOperation.End)
    driver.choose(size)
    driver.switch_on()
    while driver.state is not AssistState.ON:
        if driver.state is AssistState.OFF:
            raise RuntimeError(driver.problem)
        _wait(0.1)
    ticks = None
    while ticks != (ticks := _cpu_ticks(driver.worker.process.pid)):  # it is reading the page
        _wait(0.5)


def _cpu_ticks(pid):
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]))


def _wait(seconds):
    loop = QEventLoop()
    timer = QTimer(timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(int(1000 * seconds))
    loop.exec()


if __name__ == "__main__":
    main()
