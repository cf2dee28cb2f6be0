"""Starts the application."""

import gc
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from keyboard_app.desktop.system import on_wayland
from keyboard_app.engine import Engine
from keyboard_app.errors import KeyboardError
from keyboard_app.storage.arrays import shipped
from keyboard_app.ui.assist.launch import start_or_offer
from keyboard_app.ui.shutdown import Shutdown
from keyboard_app.ui.widgets.theme import application
from keyboard_app.ui.window import MainWindow

_WATCH_MS = 1000


@contextmanager
def started(profile: Path | None) -> Iterator[Engine]:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("keyboard-app")
    app.setApplicationDisplayName("Keyboard")
    app.setDesktopFileName("keyboard-app")
    app.setWindowIcon(QIcon(str(shipped("icon.svg"))))
    if sys.platform == "linux" and on_wayland():
        QTimer.singleShot(0, lambda: _keep_ibus_out(app))
    try:
        with Engine(profile) as engine:
            yield engine
    except KeyboardError as error:
        _error_box("Keyboard cannot go on.", str(error)).exec()  # a launcher has no console
        raise


def _keep_ibus_out(app: QApplication) -> None:
    """Or our own engine would offer its suggestions on top of the window's."""
    from keyboard_app.desktop.ibus.presence import Presence

    presence = Presence()
    presence.set_active(app.focusWindow() is not None)
    app.focusWindowChanged.connect(lambda window: presence.set_active(window is not None))


def run(profile: Path | None, file: Path | None, assist: bool) -> int:
    with started(profile) as engine:
        app = application()
        windows = open_windows(engine, file)
        Shutdown(app, lambda: secure(windows))
        watch = QTimer(app, interval=_WATCH_MS)
        watch.timeout.connect(lambda: follow_profile(engine, windows))
        watch.start()
        sys.excepthook = ErrorReporter(windows)
        start_or_offer(windows[0].pane, assist)
        gc.freeze()  # or a full collection would walk the whole program in the middle of a key
        gc.enable()
        status = app.exec()
        for window in windows:  # those that a signal left open
            window.hide()  # while the engine is open, since a hidden keyboard returns the strip
            window.profile_tools.finish()
            window.panel.finish()
        return status


def follow_profile(engine: Engine, windows: list[MainWindow]) -> None:
    """Make the changes that were waiting, take up those of others, and tell of any trouble."""
    changed = engine.sync()
    for window in windows:
        if changed:
            window.refresh()
        window.pane.notices.show_once(engine.profile.notice)
        window.pane.follow_theme()


def secure(windows: list[MainWindow]) -> None:
    """What closing would keep, with unsaved text left in its recovery copy."""
    windows = [window for window in windows if window.isVisible()]
    for window in windows:
        window.files.protect()
    for window in windows:
        window.pane.session.learner.learn_everything()
        window.status.store_keys()


def open_windows(engine: Engine, file: Path | None) -> list[MainWindow]:
    """One for the file or a new text, and one more for each other text that a crash left."""
    windows = [_open_window(engine, file)]
    return windows + [_open_window(engine, None) for _ in range(windows[0].files.lost_texts())]


class ErrorReporter:
    """Stands in for `sys.excepthook`: secures the text, says what happened, and carries on."""

    def __init__(self, windows: list[MainWindow]) -> None:
        self._windows = windows
        self._reported: set[str] = set()

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        for window in self._windows:
            window.files.protect()
        window = next((each for each in self._windows if each.isVisible()), self._windows[0])
        if isinstance(error, KeyboardError):
            window.pane.notices.show_once(str(error))
        elif (place := "".join(traceback.format_tb(trace, -1))) not in self._reported:
            self._reported.add(place)  # or a fault at every key would bury the window in dialogs
            sys.__excepthook__(kind, error, trace)
            box = _error_box(
                "Something went wrong. Your text is safe.", f"{kind.__name__}: {error}"
            )
            box.setDetailedText("".join(traceback.format_exception(error)))
            box.setParent(window, Qt.WindowType.Dialog)
            QTimer.singleShot(0, box.show)  # the fault may have come in the middle of a paint


def _open_window(engine: Engine, file: Path | None) -> MainWindow:
    window = MainWindow(engine)
    window.show()
    window.files.start(file)
    return window


def _error_box(headline: str, cause: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, "Keyboard", f"{headline}\n\n{cause}")
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box
