"""Starts the floating keyboard as a program of its own."""

import gc
import os
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QLockFile

from keyboard_app.desktop import system
from keyboard_app.errors import KeyboardError
from keyboard_app.ui.app import started
from keyboard_app.ui.keyboard.floating import FloatingKeyboard
from keyboard_app.ui.shutdown import Shutdown
from keyboard_app.ui.widgets.theme import application


def run(profile: Path | None, assist: bool) -> int:
    if system.on_wayland():  # only an X11 window can stay on top there, and refuse the focus
        os.environ["QT_QPA_PLATFORM"] = "xcb"
    with started(profile) as engine:
        lock = QLockFile(str(engine.profile.folder / "float.lock"))
        lock.setStaleLockTime(0)  # stale only once its process has gone
        if not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError:
            raise KeyboardError("The floating keyboard is already open.")
        keyboard = FloatingKeyboard(engine, system.connect(), assist)
        application().setApplicationDisplayName(keyboard.windowTitle())  # or it is added to that
        keyboard.show()

        def report(
            kind: type[BaseException], error: BaseException, trace: TracebackType | None
        ) -> None:
            if isinstance(error, KeyboardError):
                keyboard.notices.show_once(str(error))
            else:  # its message might hold what was typed in another program
                keyboard.notices.show_once(f"Something went wrong ({kind.__name__}).")

        sys.excepthook = report
        Shutdown(application(), lambda: keyboard.isVisible() and keyboard.close())
        gc.freeze()
        return application().exec()
