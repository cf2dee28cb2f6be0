"""Preferences. Each change applies at once."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFontComboBox,
    QFormLayout,
    QGridLayout,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from keyboard_app.session.preferences import (
    DWELL_MS,
    FONT_SIZES,
    MOST_SUGGESTIONS,
    THEMES,
    TREMOR_MS,
)
from keyboard_app.ui.assist.controller import controller_for
from keyboard_app.ui.assist.switch import AssistSwitch
from keyboard_app.ui.dialogs.key_bindings import KeyBindings
from keyboard_app.ui.dialogs.other_programs import OtherProgramsPage
from keyboard_app.ui.editor.pane import EditorPane
from keyboard_app.ui.widgets.access import named
from keyboard_app.ui.widgets.labels import choice

_THEME_NAMES = dict(zip(THEMES, ("As the system", "Light", "Dark", "High contrast"), strict=True))
_LAYOUTS = {
    "": "As the language that I write in",
    "qwerty": "English (QWERTY)",
    "qwerty-es": "Spanish (QWERTY)",
    "azerty": "French (AZERTY)",
    "qwertz": "German (QWERTZ)",
}
_SPELLINGS = {"any": "American and British", "american": "American", "british": "British"}


class PreferencesDialog(QDialog):
    def __init__(self, pane: EditorPane) -> None:
        super().__init__(pane.window())
        self.setWindowTitle("Preferences")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._pane = pane
        self._settings = pane.settings
        tabs = named(QTabWidget(), "Kinds of preference")
        tabs.addTab(self._writing(), "&Writing")
        tabs.addTab(self._appearance(), "&Appearance")
        tabs.addTab(KeyBindings(self._settings), "&Keys")
        tabs.addTab(self._screen_keyboard(), "&On-screen keyboard")
        tabs.addTab(AssistSwitch(controller_for(pane)), "Ass&ist")
        tabs.addTab(OtherProgramsPage(pane.engine), "O&ther programs")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        layout = QVBoxLayout(self)
        layout.addWidget(tabs)
        layout.addWidget(buttons)

    def _writing(self) -> QWidget:
        page, form = _form()
        counts = {count: str(count) for count in range(1, MOST_SUGGESTIONS + 1)}
        self._add_preference(form, "&Number of suggestions", "suggestions", counts)
        places = {False: "Below the page", True: "At the caret"}
        self._add_preference(form, "&Show them", "strip_at_caret", places)
        form.addRow("Languages", self._languages())
        variety = self._pane.engine.profile.setting("spelling", "any")
        _add_choice(form, "English s&pelling", _SPELLINGS, variety, self._set_spelling)
        self._add_switch(form, "Show the first suggestion as &grey text", "grey_text")
        self._add_switch(form, "Add a space a&fter a suggestion", "auto_space")
        self._add_switch(form, "Have a screen &reader say the first suggestion", "announce")
        return page

    def _languages(self) -> QWidget:
        """Those that the writing may lead to. The last one ticked cannot be unticked."""
        languages, group = self._pane.engine.languages, QWidget()
        boxes: dict[str, QCheckBox] = {}
        grid = QGridLayout(group)
        grid.setContentsMargins(0, 0, 0, 0)

        def keep() -> None:
            ticked = [code for code, box in boxes.items() if box.isChecked()]
            if ticked:
                self._settings.keep("languages", ticked if len(ticked) < len(boxes) else None)
                self._pane.refresh()
            else:
                boxes[languages.allowed[0].code].setChecked(True)

        for at, language in enumerate(sorted(languages.available, key=lambda each: each.name)):
            boxes[language.code] = box = named(QCheckBox(language.name), language.name)
            box.setChecked(language in languages.allowed)
            box.toggled.connect(keep)
            grid.addWidget(box, *divmod(at, 2))
        return group

    def _appearance(self) -> QWidget:
        page, form = _form()
        self._add_preference(form, "&Theme", "theme", _THEME_NAMES)
        fonts = QFontComboBox()
        fonts.setEditable(False)
        fonts.setMinimumContentsLength(16)
        fonts.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        fonts.setCurrentFont(QFont(self._pane.editor.fontInfo().family()))
        fonts.currentFontChanged.connect(lambda font: self._settings.change(font=font.family()))
        form.addRow("&Font", named(fonts, "Font"))
        self._add_preference(
            form, "&Size", "font_size", {size: f"{size} pt" for size in FONT_SIZES}
        )
        return page

    def _screen_keyboard(self) -> QWidget:
        page, form = _form()
        self._add_preference(form, "&Layout", "layout", _LAYOUTS)
        waits = {ms: f"After {ms / 1000:g} s" if ms else "Never" for ms in DWELL_MS}
        self._add_preference(form, "Click by &resting on a key", "dwell_ms", waits)
        gaps = {ms: f"Within {ms / 1000:g} s" if ms else "Never" for ms in TREMOR_MS}
        self._add_preference(form, "Ignore a &second click", "tremor_ms", gaps)
        return page

    def _add_preference(
        self, form: QFormLayout, label: str, name: str, options: Mapping[Any, str]
    ) -> None:
        current = getattr(self._settings.current, name)
        _add_choice(form, label, options, current, partial(self._change, name))

    def _add_switch(self, form: QFormLayout, label: str, name: str) -> None:
        box = named(QCheckBox(label), label)
        box.setChecked(getattr(self._settings.current, name))
        box.toggled.connect(partial(self._change, name))
        form.addRow(box)

    def _change(self, name: str, value: object) -> None:
        self._settings.change(**{name: value})

    def _set_spelling(self, variety: str) -> None:
        self._settings.keep("spelling", variety)
        self._pane.refresh()


def _form() -> tuple[QWidget, QFormLayout]:
    page = QWidget()
    form = QFormLayout(page, verticalSpacing=10, horizontalSpacing=16)
    form.setContentsMargins(16, 16, 16, 16)
    return page, form


def _add_choice(
    form: QFormLayout,
    label: str,
    options: Mapping[Any, str],
    current: object,
    change: Callable[[Any], None],
) -> None:
    box = choice(label, {text: value for value, text in options.items()})
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.setCurrentIndex(box.findData(current))
    box.currentIndexChanged.connect(lambda: change(box.currentData()))
    form.addRow(label, box)
