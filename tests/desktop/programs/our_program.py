"""Runs keyboard-app, and keeps what it shows, and where, in the file named first."""

import json
import sys
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QPlainTextEdit

from keyboard_app.cli import main
from keyboard_app.ui.widgets.strip import Slot

report, run = Path(sys.argv[1]), QApplication.exec


class Clicks(QObject):
    count = 0

    def eventFilter(self, watched, event):
        Clicks.count += watched.isWindowType() and event.type() == QEvent.Type.MouseButtonRelease
        return False


def name(button):
    return f"[{button.accessibleName()}]" if isinstance(button, Slot) else button.accessibleName()


def write():
    shown = [widget for widget in QApplication.allWidgets() if widget.isVisible()]
    window = next((widget for widget in shown if widget.isWindow()), None)
    state = {
        "buttons": {
            name(widget): widget.mapToGlobal(widget.rect().center()).toTuple()
            for widget in shown
            if isinstance(widget, QAbstractButton)
        },
        "clicks": Clicks.count,
        "texts": [widget.toPlainText() for widget in shown if isinstance(widget, QPlainTextEdit)],
        "window": window and window.frameGeometry().getRect(),
        "active": bool(QApplication.activeWindow()),
    }
    draft = report.with_suffix(".new")
    draft.write_text(json.dumps(state))
    with suppress(PermissionError):  # on Windows, while it is being read; the next one will do
        draft.replace(report)


def run_and_report(*_):
    QApplication.instance().installEventFilter(Clicks(QApplication.instance()))
    timer = QTimer(interval=30)
    timer.timeout.connect(write)
    timer.start()
    return run()


QApplication.exec = run_and_report
sys.exit(main(sys.argv[2:]))
