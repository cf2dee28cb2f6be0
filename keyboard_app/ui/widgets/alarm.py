"""Drives a session's agenda from Qt's event loop."""

from math import ceil

from PySide6.QtCore import QObject, QTimer

from keyboard_app.session.agenda import Agenda


def drive(agenda: Agenda, owner: QObject) -> None:
    timer = QTimer(owner, singleShot=True)
    timer.timeout.connect(lambda: agenda.run())
    agenda.wake.connect(lambda delay: timer.start(ceil(1000 * delay)))
    timer.start(0)
