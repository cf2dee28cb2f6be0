"""A page of Preferences whose rows each set one preference."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QWidget

from keyboard_app.ui.profile.settings import Settings
from keyboard_app.ui.widgets.access import named
from keyboard_app.ui.widgets.labels import choice


class Form(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.rows = QFormLayout(self, verticalSpacing=10, horizontalSpacing=16)
        self.rows.setContentsMargins(16, 16, 16, 16)
        self.rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)

    def add_preference(self, label: str, name: str, options: Mapping[Any, str]) -> QComboBox:
        current = getattr(self.settings.current, name)
        return self.add_choice(label, options, current, partial(self._change, name))

    def add_switch(self, label: str, name: str) -> None:
        box = named(QCheckBox(label), label)
        box.setChecked(getattr(self.settings.current, name))
        box.toggled.connect(partial(self._change, name))
        self.rows.addRow(box)

    def add_choice(
        self, label: str, options: Mapping[Any, str], current: object, change: Callable[[Any], None]
    ) -> QComboBox:
        box = choice(label, {text: value for value, text in options.items()})
        box.setMinimumContentsLength(16)
        box.setCurrentIndex(box.findData(current))
        box.currentIndexChanged.connect(lambda: change(box.currentData()))
        self.rows.addRow(label, box)
        return box

    def _change(self, name: str, value: object) -> None:
        self.settings.change(**{name: value})
