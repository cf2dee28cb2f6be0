"""What a key press types, and which bindings it matches."""

import sys
import unicodedata
from functools import cache

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

_Modifier = Qt.KeyboardModifier
_CHORD = (
    _Modifier.ShiftModifier
    | _Modifier.ControlModifier
    | _Modifier.AltModifier
    | _Modifier.MetaModifier
)
# The keys 1 to 9 by their place, for layouts such as French where the digits need Shift.
_NUMBER_ROW = {"darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25), "win32": tuple(range(2, 11))}.get(
    sys.platform, tuple(range(10, 19))
)


def names_of(event: QKeyEvent) -> list[str]:
    """The names, such as "Ctrl+1", that a binding for this key press might have."""
    held = event.modifiers() & _CHORD
    key = {Qt.Key.Key_Enter: Qt.Key.Key_Return, Qt.Key.Key_Backtab: Qt.Key.Key_Tab}.get(
        Qt.Key(event.key()), Qt.Key(event.key())
    )
    keys = [key]
    place = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    if held == _Modifier.ControlModifier and place in _NUMBER_ROW:
        keys.append(Qt.Key(Qt.Key.Key_1 + _NUMBER_ROW.index(place)))
    return [QKeySequence(QKeyCombination(held, key)).toString() for key in keys]


def typed_by(event: QKeyEvent) -> str:
    """The text that a key stands for; none for a command. Windows gives AltGr as Ctrl+Alt."""
    held = event.modifiers()
    if held & _Modifier.ControlModifier and not held & _Modifier.AltModifier:
        return ""
    if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
        return "\n"  # with Shift too, where Qt would insert U+2028
    if event.key() == Qt.Key.Key_Tab:
        return "\t"
    text = event.text()
    return text if text and unicodedata.category(text[0]) != "Cc" else ""


@cache
def shown(key: str) -> str:
    """A key as this system writes it."""
    text = QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
    return text.replace("Return", "Enter")
