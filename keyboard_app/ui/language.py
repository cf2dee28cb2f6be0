"""The status bar's language: it shows the one at the caret, and its menu can fix one."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup, QPalette
from PySide6.QtWidgets import QMenu, QToolButton

from keyboard_app.engine import Language
from keyboard_app.ui.editor.pane import EditorPane
from keyboard_app.ui.widgets.access import named


class LanguageMenu(QMenu):
    def __init__(self, pane: EditorPane) -> None:
        super().__init__("&Language", pane)
        self._pane, self._languages = pane, pane.engine.languages
        self._choices = QActionGroup(self)
        self._add("&Follow my writing", None)
        self.addSeparator()
        for language in sorted(self._languages.available, key=lambda each: each.name):
            self._add(f"Always &{language.name}", language.code)
        self.aboutToShow.connect(self._tick)

    def _add(self, text: str, code: str | None) -> None:
        action = self._choices.addAction(self.addAction(text))
        action.setCheckable(True)
        action.setData(code)
        action.triggered.connect(partial(self._fix, code))

    def _tick(self) -> None:
        fixed = self._languages.fixed
        for action in self._choices.actions():
            action.setChecked(action.data() == (fixed.code if fixed else None))

    def _fix(self, code: str | None, _checked: bool = True) -> None:
        self._pane.settings.keep("language", code)
        self._pane.refresh()


class LanguageButton(QToolButton):
    def __init__(self, pane: EditorPane) -> None:
        super().__init__(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self._languages = pane.engine.languages
        named(self, "Language")
        self.setToolTip("The language of suggestions and spelling. Click to choose.")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.setStyleSheet(
            "QToolButton::menu-indicator { image: none }"
        )  # the text has a neater one
        self.setMenu(LanguageMenu(pane))
        self._show(self._languages.at(""))
        pane.session.proofreader.language_changed.connect(self._show)

    def _show(self, language: Language) -> None:
        if language not in self._languages.available:
            self.setText(f"{language.name}: spelling not checked ▾")
        else:
            self.setText(f"{'Always ' if self._languages.fixed else ''}{language.name} ▾")
