"""Sizes that follow the type, yet stay on a small screen."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

_FRAME = QSize(8, 36)  # a window's, whose size is known only once it shows


def fit_to_screen(window: QWidget, across: int, down: int) -> None:
    """The size that is wanted, in heights of a line."""
    resize_within_screen(window, QSize(across, down) * window.fontMetrics().height())


def move_onto_screen(window: QWidget) -> None:
    """For one that has grown downwards."""
    room, frame = window.screen().availableGeometry(), window.frameGeometry()
    if frame.bottom() > room.bottom():
        window.move(frame.left(), max(room.top(), room.bottom() + 1 - frame.height()))


def resize_within_screen(window: QWidget, wanted: QSize) -> None:
    window.resize(wanted.boundedTo(window.screen().availableSize() - _FRAME))
