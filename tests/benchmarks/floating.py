"""The floating keyboard's work for a click, beside typing the same letter with XTEST alone."""

import os
from time import perf_counter
from unittest.mock import patch

import numpy as np
from PySide6.QtWidgets import QApplication

from keyboard_app import Engine
from keyboard_app.desktop.system import connect
from keyboard_app.ui.keyboard.floating import FloatingKeyboard
from tests.benchmarks.engine import seconds
from tests.desktop.screen import Screen, missing


def clicks(scratch, prose, count=600):
    """Milliseconds until the letter is sent, and the new words and tints are painted."""
    if missing("GTK 3"):
        return
    letters = [each for each in prose[-5 * count :].lower() if each.isalpha() or each == " "][
        :count
    ]
    app = QApplication.instance() or QApplication([])
    with Screen() as screen, patch.dict(os.environ, screen.env), Engine(scratch) as engine:
        screen.launch("gtk")
        keyboard = FloatingKeyboard(engine, desktop := connect(), assist=False)
        keyboard.show()
        ours = []
        for letter in letters:
            app.processEvents()
            button = next(b for b in keyboard.keys.buttons if b.cap.text.lower() == letter)
            start = perf_counter()
            button.click()
            app.processEvents()
            ours.append(perf_counter() - start)
        bare = [seconds(desktop.type, letter) for letter in letters]
        keyboard.close()
    for share in (50, 99):
        yield f"a click, p{share} (ms)", *(1000 * np.percentile([ours, bare], share, axis=1))
