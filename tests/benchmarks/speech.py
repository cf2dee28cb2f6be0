"""Reading aloud through a private speech-dispatcher, and the page with its widest spacing."""

import os
from statistics import median
from time import perf_counter, sleep
from unittest.mock import patch

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from keyboard_app.desktop.speech.dispatcher import Dispatcher
from keyboard_app.desktop.speech.synthesizer import Utterance
from keyboard_app.session.preferences import LETTER_SPACINGS, LINE_SPACINGS
from tests.benchmarks.window import MB, _of_length, _p99, _window
from tests.desktop.speakers import Speakers, missing

_OPENING = "Today is a fine day."


def hearing(profile, prose, keys=300):
    """Milliseconds. Keys are at the 99th percentile, in 1 MB, beside the same window silent."""
    if reason := missing():
        raise SystemExit(f"This group {reason}.")
    typed, page = " ".join(prose[-5 * keys :].split()[1:])[:keys], _of_length(prose, MB)
    with Speakers() as speakers, patch.dict(os.environ, speakers.env), _window(profile) as window:
        editor, speech, settings = window.editor, window.pane.speech, window.pane.settings
        silent = _p99(editor, page, typed)
        yield (
            "key to paint while it reads (ms)",
            _p99(editor, page, typed, speech.reading.start),
            silent,
        )
        speech.reading.stop()
        settings.change(echo="words and sentences")
        yield "key to paint with the echo (ms)", _p99(editor, page, typed), silent
        settings.change(echo="", line_spacing=LINE_SPACINGS[-1], letter_spacing=LETTER_SPACINGS[-1])
        yield "key to paint with the widest spacing (ms)", _p99(editor, page, typed), silent
        editor.setPlainText(f"{_OPENING} {_of_length(prose, 10 * MB)}")
        pairs = [(_read(speakers, window), _ask_directly(speakers)) for _ in range(5)]
        yield (
            "first sound in 10 MB, beside the daemon alone (ms)",
            *map(median, zip(*pairs, strict=True)),
        )


def _read(speakers, window):
    window.editor.select(0, 0)
    waited = _until_sound(speakers, window.menus.read.trigger)
    window.pane.speech.reading.stop()
    return waited


def _ask_directly(speakers):
    dispatcher = Dispatcher()
    progress = dispatcher.speak(Utterance(tuple(_OPENING.split()), "en"))
    waited = _until_sound(speakers, lambda: next(progress))
    progress.close()
    dispatcher.close()
    return waited


def _until_sound(speakers, begin):
    QTest.qWait(100)
    speakers.wait_for_silence()
    speakers.heard.clear()
    start = perf_counter()
    begin()
    while not speakers.heard:
        QApplication.processEvents()
        sleep(0.001)  # Qt's own wait would hold the interpreter, and so the speech thread
    return 1000 * (speakers.heard[0][0] - start)
