"""Drives a session's agenda from Qt's event loop."""

from math import ceil

from PySide6.QtCore import QObject, QTimer

from keyboard_app.session.agenda import Agenda


def drive(agenda: Agenda, owner: QObject) -> None:
    timer, turn = QTimer(owner, singleShot=True), QTimer(owner, singleShot=True, interval=0)
    # A job waits one more turn of the loop, so that keys and paints go first.
    timer.timeout.connect(turn.start)
    turn.timeout.connect(lambda: agenda.run())
    agenda.wake.connect(lambda delay: timer.start(ceil(1000 * delay)))
    timer.start(0)
