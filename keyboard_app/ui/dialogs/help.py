"""Getting started, the list of keys, and About."""

from collections.abc import Iterator
from html import escape
from importlib.metadata import version
from importlib.resources import files

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QMainWindow,
    QMenu,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from keyboard_app.session.preferences import Preferences
from keyboard_app.ui.widgets.access import named
from keyboard_app.ui.widgets.keys import shown
from keyboard_app.ui.widgets.sizes import fit_to_screen

_PRIVACY = "What you write stays on this computer."


class _Sheet(QDialog):
    def __init__(self, parent: QWidget, title: str, html: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = named(QTextBrowser(openLinks=False), title)
        self.text.document().setDocumentMargin(16)
        self.text.setHtml(html)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        layout = QVBoxLayout(self)
        layout.addWidget(self.text)
        layout.addWidget(buttons)
        fit_to_screen(self, 36, 32)


class StartDialog(_Sheet):
    def __init__(self, parent: QWidget, preferences: Preferences) -> None:
        key = preferences.first_key or preferences.choice_keys[0]
        take = f"Press <b>{escape(shown(key))}</b> to take the first, or click" if key else "Click"
        steps = {
            "Write": f"Type a letter or two, and words are suggested. {take} any of them."
            " They get better as you write.",
            "Mend the spelling": "Click <b>Next error</b>. The right word is usually the first"
            " suggestion.",
            "Hear it": f"Click <b>Read aloud</b>. To hear the suggestions one by one, press"
            f" <b>{shown('Alt+Down')}</b>.",
            "Use it elsewhere": "Click <b>Copy all</b> and paste, or have <b>Send</b> type it into"
            " another program. <b>View > Floating keyboard</b> writes there directly.",
            "Make it yours": "<b>Keyboard</b> shows keys to click. <b>Edit > Preferences</b> has"
            " larger type, wider spacing, a tint and the voice.",
        }
        html = "".join(f"<h3>{title}</h3><p>{text}</p>" for title, text in steps.items())
        super().__init__(parent, "Getting started", f"{html}<p>{_PRIVACY}</p>")
        font = self.text.font()
        font.setPointSizeF(font.pointSizeF() * preferences.zoom)
        self.text.setFont(font)


class KeysDialog(_Sheet):
    def __init__(self, window: QMainWindow, preferences: Preferences) -> None:
        choices = preferences.choice_keys[: preferences.suggestions]
        suggestions = [
            ("Take the highlighted one", shown(preferences.first_key)),
            ("Take one by its place", ", ".join(map(shown, choices))),
            ("Take the whole grey phrase", shown(preferences.phrase_key)),
            ("Hide them", shown("Esc")),
        ]
        taken = {preferences.first_key, preferences.phrase_key, *choices}
        rows = _section("Suggestions", suggestions)
        # Not QAction.menu, after which PySide 6.9 deletes the menu along with the action's wrapper.
        bar = window.menuBar()
        for menu in bar.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if menu.menuAction() in bar.actions():
                rows += _section(menu.menuAction().iconText(), list(_commands(menu, taken)))
        super().__init__(window, "Keys", f'<table width="100%" cellpadding="3">{rows}</table>')


class AboutDialog(_Sheet):
    def __init__(self, parent: QWidget) -> None:
        notice = (files("keyboard_app_data") / "NOTICE").read_text(encoding="utf-8")
        super().__init__(
            parent,
            "About",
            f"<h2>Keyboard {version('keyboard-app')}</h2>"
            f"<p>A text editor that suggests, corrects and learns. {_PRIVACY}"
            " Free software under the MIT licence, built on Qt (LGPL 3).</p>"
            f'<h3>Data credits</h3><p style="white-space: pre-wrap">{escape(notice)}</p>',
        )


def _commands(menu: QMenu, taken: set[str]) -> Iterator[tuple[str, str]]:
    for action in menu.actions():
        keys = [key for key in action.shortcuts() if key.toString() not in taken and _is_usual(key)]
        if names := list(dict.fromkeys(shown(key.toString()) for key in keys)):
            yield action.iconText().rstrip("…"), " or ".join(names[:2])


def _is_usual(key: QKeySequence) -> bool:
    """Not a key, such as F16 or Undo, that few keyboards have."""
    return not Qt.Key.Key_F12 < key[0].key() < Qt.Key.Key_unknown  # type: ignore[index]


def _section(title: str, rows: list[tuple[str, str]]) -> str:
    cells = "".join(
        f'<tr><td width="50%">{escape(what)}</td><td>{escape(keys)}</td></tr>'
        for what, keys in rows
    )
    return f'<tr><td colspan="2"><h3>{escape(title)}</h3></td></tr>{cells}<tr><td></td></tr>'
