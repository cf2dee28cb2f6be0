"""Securing the user's work when the program is ended from outside, as by logging out."""

import signal
import socket
import sys
from collections.abc import Callable

from PySide6.QtCore import (
    QMessageLogContext,
    QObject,
    QSocketNotifier,
    QtMsgType,
    qFormatLogMessage,
    qInstallMessageHandler,
)
from PySide6.QtWidgets import QApplication

_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # no system has them all
_DISPLAY_GONE = ("X11 connection broke", "Wayland connection")  # Qt exits straight after these


class Shutdown(QObject):
    """Calls `secure` first. Nothing is asked, for nobody may be there to answer."""

    def __init__(self, app: QApplication, secure: Callable[[], object]) -> None:
        super().__init__(app)
        self._app, self._secure = app, secure
        # Python handles a signal only while it runs, and then perhaps in the middle of an edit.
        # So the signal goes through a socket, and is acted on by the event loop.
        self._receiver, self._sender = socket.socketpair()
        self._sender.setblocking(False)
        signal.set_wakeup_fd(self._sender.fileno())
        for name in _SIGNALS:
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                signal.signal(number, lambda *_: None)
        notifier = QSocketNotifier(self._receiver.fileno(), QSocketNotifier.Type.Read, self)
        notifier.activated.connect(self._end)
        app.commitDataRequest.connect(lambda _: secure())
        app.aboutToQuit.connect(secure)
        qInstallMessageHandler(self._log)
        app.aboutToQuit.connect(lambda: qInstallMessageHandler(None))  # Qt outlives Python

    def _end(self) -> None:
        number = self._receiver.recv(1)[0]
        try:
            self._secure()
        finally:  # not `quit`, which would ask about each window's text
            self._app.exit(128 + number)

    def _log(self, kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        if any(sign in message for sign in _DISPLAY_GONE):
            self._secure()
        if sys.stderr:
            print(qFormatLogMessage(kind, context, message), file=sys.stderr)
