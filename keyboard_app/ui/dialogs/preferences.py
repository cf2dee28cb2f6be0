"""Preferences. Each change applies at once."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontInfo
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QListWidget,
    QListWidgetItem,
    QStackedWidget,
    QWidget,
)

from keyboard_app.session.preferences import (
    DWELL_MS,
    FONT_SIZES,
    LETTER_SPACINGS,
    LINE_SPACINGS,
    MOST_SUGGESTIONS,
    THEMES,
    TINTS,
    TREMOR_MS,
)
from keyboard_app.ui.assist.controller import controller_for
from keyboard_app.ui.assist.switch import AssistSwitch
from keyboard_app.ui.dialogs.form import Form
from keyboard_app.ui.dialogs.key_bindings import KeyBindings
from keyboard_app.ui.dialogs.other_programs import OtherProgramsPage
from keyboard_app.ui.dialogs.speech import SpeechPage
from keyboard_app.ui.editor.pane import EditorPane
from keyboard_app.ui.editor.type_face import SPACER, face
from keyboard_app.ui.widgets.access import named
from keyboard_app.ui.widgets.labels import scrolling
from keyboard_app.ui.widgets.sizes import fit_to_screen

_COUNTS = {count: str(count) for count in range(1, MOST_SUGGESTIONS + 1)}
_THEMES = ("As the system", "Light", "Dark", "High contrast, black", "High contrast, white")
_SPACINGS = ("Usual", "Wide", "Wider", "Widest")
_LAYOUTS = {
    "": "As the language",
    "qwerty": "English (QWERTY)",
    "qwerty-es": "Spanish (QWERTY)",
    "azerty": "French (AZERTY)",
    "qwertz": "German (QWERTZ)",
}
_SPELLINGS = {"any": "American and British", "american": "American", "british": "British"}


class PreferencesDialog(QDialog):
    def __init__(self, pane: EditorPane, first_page: str) -> None:
        super().__init__(pane.window())
        self.setWindowTitle("Preferences")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._pane = pane
        self._settings = pane.settings
        pages = {
            "Writing": self._writing(),
            "Appearance": self._appearance(),
            "Speech": SpeechPage(pane),
            "Keys": KeyBindings(self._settings),
            "On-screen keys": self._screen_keyboard(),
            "Other programs": OtherProgramsPage(pane.engine),
            "Assist": AssistSwitch(controller_for(pane)),
        }
        self.titles = named(QListWidget(), "Kinds of preference")
        self._lay_out(pages)
        self.titles.setCurrentRow(list(pages).index(first_page))
        fit_to_screen(self, 44, 28)

    def _lay_out(self, pages: dict[str, QWidget]) -> None:
        stack, metrics = QStackedWidget(), self.fontMetrics()
        for title, page in pages.items():
            QListWidgetItem(f" {title}", self.titles).setSizeHint(QSize(1, 2 * metrics.height()))
            stack.addWidget(scrolling(page))
        self.titles.setFixedWidth(max(map(metrics.horizontalAdvance, pages)) + 36)  # may scroll
        self.titles.currentRowChanged.connect(stack.setCurrentIndex)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(0)
        grid.addWidget(self.titles, 0, 0, 2, 1)
        grid.addWidget(stack, 0, 1)
        grid.addWidget(buttons, 1, 1)

    def _writing(self) -> QWidget:
        form = Form(self._settings)
        form.add_preference("&Number of suggestions", "suggestions", _COUNTS)
        places = {False: "Below the page", True: "Under the line being written"}
        form.add_preference("&Show them", "strip_at_caret", places)
        form.rows.addRow("Languages", self._languages())
        variety = self._pane.engine.profile.setting("spelling", "any")
        form.add_choice("English s&pelling", _SPELLINGS, variety, self._set_spelling)
        form.add_switch("Show the first suggestion as &grey text", "grey_text")
        form.add_switch("Add a space a&fter a suggestion", "auto_space")
        form.add_switch("Have a screen &reader say the first suggestion", "announce")
        return form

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
        form = Form(self._settings)
        form.add_preference("&Theme", "theme", dict(zip(THEMES, _THEMES, strict=True)))
        form.add_preference("&Page tint", "tint", {tint: tint.title() or "None" for tint in TINTS})
        families = [name for name in QFontDatabase.families() if not name.startswith(SPACER)]
        fonts = form.add_choice(
            "&Font",
            {name: name for name in families},
            QFontInfo(face(self._settings.current)).family(),
            lambda name: self._settings.change(font=name),
        )
        for at, name in enumerate(families):
            if QFontDatabase.WritingSystem.Latin in QFontDatabase.writingSystems(name):
                fonts.setItemData(at, QFont(name), Qt.ItemDataRole.FontRole)
        form.add_preference("&Size", "font_size", {size: f"{size} pt" for size in FONT_SIZES})
        for label, name, values in (
            ("&Line spacing", "line_spacing", LINE_SPACINGS),
            ("L&etter spacing", "letter_spacing", LETTER_SPACINGS),
        ):
            form.add_preference(label, name, dict(zip(values, _SPACINGS, strict=True)))
        return form

    def _screen_keyboard(self) -> QWidget:
        form = Form(self._settings)
        form.add_preference("&Words above the keys", "screen_suggestions", _COUNTS)
        form.add_preference("&Layout", "layout", _LAYOUTS)
        waits = {ms: f"After {ms / 1000:g} s" if ms else "Never" for ms in DWELL_MS}
        form.add_preference("Click by &resting on a key", "dwell_ms", waits)
        gaps = {ms: f"Within {ms / 1000:g} s" if ms else "Never" for ms in TREMOR_MS}
        form.add_preference("Ignore a &second click", "tremor_ms", gaps)
        return form

    def _set_spelling(self, variety: str) -> None:
        self._settings.keep("spelling", variety)
        self._pane.refresh()
