"""The page of Preferences where the accept keys are chosen."""

from functools import partial

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QKeySequenceEdit,
    QLabel,
    QVBoxLayout,
    QWidget,
)

from keyboard_app.session.preferences import FUNCTION_KEYS, MOST_SUGGESTIONS, Preferences
from keyboard_app.ui.profile.settings import Settings
from keyboard_app.ui.widgets.keys import shown
from keyboard_app.ui.widgets.labels import button

_LABELS = ("First", "Whole phrase", *(f"Number {n}" for n in range(1, MOST_SUGGESTIONS + 1)))
_HINT = "Choose a box, then press the key you want."
_EDITING_KEYS = ("Backspace", "Del", "Esc", "Left", "Right", "Up", "Down", "Return", "Enter")


class KeyBindings(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self.boxes = [
            QKeySequenceEdit(maximumSequenceLength=1, clearButtonEnabled=True) for _ in _LABELS
        ]
        self.hint = QLabel(_HINT, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 16, 16, 16)
        layout.setSpacing(10)
        layout.addLayout(self._presets())
        layout.addWidget(self.hint)
        layout.addLayout(self._grid())
        layout.addStretch()
        self._show()

    def _presets(self) -> QHBoxLayout:
        usual = Preferences()
        row = QHBoxLayout()
        for text, keys in (
            ("&Usual keys", [usual.first_key, usual.phrase_key, *usual.choice_keys]),
            ("&Single keys, F1 to F9", [usual.first_key, "F12", *FUNCTION_KEYS]),
        ):
            row.addWidget(button(text, partial(self._bind, keys)))
        return row

    def _grid(self) -> QGridLayout:
        grid = QGridLayout()
        for number, (label, box) in enumerate(zip(_LABELS, self.boxes, strict=True)):
            box.setAccessibleName(f"Key for: {label}")
            box.editingFinished.connect(partial(self._rebind, number))
            column, row = divmod(number, 6)
            grid.addWidget(QLabel(label), row, 2 * column)
            grid.addWidget(box, row, 2 * column + 1)
        return grid

    def _keys(self) -> list[str]:
        current = self._settings.current
        return [current.first_key, current.phrase_key, *current.choice_keys]

    def _rebind(self, number: int) -> None:
        sequence = self.boxes[number].keySequence()
        key, keys = sequence.toString(), self._keys()
        if key == keys[number]:
            return
        if key and _is_for_writing(sequence[0]):  # type: ignore[index]
            self.hint.setText(f"{shown(key)} is needed for writing. Choose another key.")
            self._show()
            return
        keys = ["" if other == key else other for other in keys]  # one key, one meaning
        keys[number] = key
        self._bind(keys)

    def _bind(self, keys: list[str]) -> None:
        self._settings.change(first_key=keys[0], phrase_key=keys[1], choice_keys=tuple(keys[2:]))
        self.hint.setText(_HINT)
        self._show()

    def _show(self) -> None:
        for box, key in zip(self.boxes, self._keys(), strict=True):
            box.setKeySequence(QKeySequence(key))


def _is_for_writing(key: QKeyCombination) -> bool:
    """Digits and marks may be given up for single-key choices; letters and editing keys not."""
    name = QKeySequence(key).toString().removeprefix("Shift+")
    return name in ("Space", *_EDITING_KEYS) or (len(name) == 1 and name.isalpha())
