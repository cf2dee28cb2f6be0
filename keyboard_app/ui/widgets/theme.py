"""The colours of each theme. Widgets read them when they paint."""

import sys
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from keyboard_app.ui.widgets.style import PlainStyle


@dataclass(frozen=True)
class Colours:
    page: QColor
    chrome: QColor  # everything around the page
    text: QColor
    faint: QColor  # captions; at least 4.5 to 1 against page, chrome and tint
    line: QColor
    accent: QColor
    tint: QColor  # a wash of the accent, behind ordinary text
    error: QColor
    doubt: QColor
    spoken: QColor  # behind the word being read aloud
    series: tuple[QColor, ...]  # for charts


_THEMES = {
    "light": (
        "#fdfcfa #f2f0ec #22252a #62676f #d8d4cd #245fc4 #dfe9fa #dc2318 #2a6fdb #ffe27a",
        "#8b95a3 #245fc4 #1a9273 #d98516 #9455c9",
    ),
    "dark": (
        "#1c1e22 #272a30 #e5e3de #a5abb5 #41464e #82b1ff #2c3d5a #ff6b61 #82b1ff #6b5716",
        "#7e8896 #6fa4fa #46c29f #eeab4d #bd8cec",
    ),
    "contrast": (
        "#000000 #000000 #ffffff #7dffa8 #ffffff #ffff00 #1c2f9e #ff5c5c #00ffff #7a007a",
        "#ffffff #ffff00 #00ffff #ff9d2e #ff7dff",
    ),
    "white contrast": (
        "#ffffff #ffffff #000000 #1f3d1f #000000 #0000c8 #d2e0ff #c00000 #0000c8 #ffff00",
        "#000000 #0000c8 #006b3c #a84300 #8a008a",
    ),
}
# The page under each tint, in the light theme and in the dark one.
_TINTS = {
    "cream": ("#fbf3d9", "#26231a"),
    "peach": ("#fde8da", "#2a201c"),
    "green": ("#e4f3e0", "#19241d"),
    "blue": ("#e6f1fb", "#17202d"),
    "lilac": ("#f1e9fa", "#231d2c"),
    "grey": ("#ebebeb", "#27282a"),
}

# Fusion derives its outlines by darkening the window's colour, which leaves none on black.
_OUTLINES = """
    QMenu, QLineEdit, QComboBox, QPushButton, QAbstractItemView, QTabBar::tab, QToolTip,
    QTextBrowser, QCheckBox::indicator { border: 1px solid palette(text) }
    QLineEdit, QComboBox, QPushButton, QTabBar::tab { padding: 4px 8px }
    QToolBar { border: none; border-bottom: 1px solid palette(text); padding: 2px }
    QToolBar QToolButton { border: 2px solid transparent; padding: 1px }
    QLineEdit:focus, QComboBox:focus, QPushButton:focus, QTabBar::tab:selected,
    QToolBar QToolButton:hover, QToolBar QToolButton:checked,
    QCheckBox::indicator:focus { border: 2px solid palette(highlight) }
    QCheckBox::indicator:checked { background: palette(highlight) }
    QMenu::item:selected { background: palette(highlight); color: palette(base) }
    QScrollBar { background: palette(base); border: 1px solid gray }
    QScrollBar::handle { background: palette(text); min-height: 24px; min-width: 12px }
    QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0 }
"""


def colours() -> Colours:
    app = application()
    return _colours_of(app.property("theme") or "light", app.property("tint") or "")


def apply_theme(name: str, tint: str = "") -> None:
    """Call it now and then too: not every system tells when its own theme changes."""
    app = application()
    name = _system_theme() if name == "system" else name
    tint = "" if "contrast" in name else tint
    if (app.property("theme"), app.property("tint")) == (name, tint):
        return
    if app.property("theme") is None:
        app.setStyle(PlainStyle())
        # Otherwise no font is inherited under a style sheet.
        app.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    app.setProperty("theme", name)
    app.setProperty("tint", tint)
    if app.styleSheet():  # it holds on to the palette that it was made under
        app.setStyleSheet("")
    app.setPalette(_palette(colours()))
    if "contrast" in name:
        app.setStyleSheet(_OUTLINES)


def blend(under: QColor, over: QColor, share: float) -> QColor:
    return QColor(
        round(under.red() + (over.red() - under.red()) * share),
        round(under.green() + (over.green() - under.green()) * share),
        round(under.blue() + (over.blue() - under.blue()) * share),
    )


def application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


def _system_theme() -> str:
    hints = application().styleHints()
    scheme, paper = hints.colorScheme(), ""
    if sys.platform == "win32":
        from keyboard_app.desktop.contrast import high_contrast_paper

        paper = high_contrast_paper()
    elif _wants_contrast():
        paper = "white" if scheme == Qt.ColorScheme.Light else "black"
    if paper:
        return "white contrast" if paper == "white" else "contrast"
    return "dark" if scheme == Qt.ColorScheme.Dark else "light"


def _wants_contrast() -> bool:
    hints = application().styleHints()
    if not hasattr(hints, "accessibility"):  # before Qt 6.10
        return False
    return hints.accessibility().contrastPreference() == Qt.ContrastPreference.HighContrast


@cache
def _colours_of(name: str, tint: str) -> Colours:
    roles, series = (tuple(map(QColor, row.split())) for row in _THEMES[name])
    page, chrome, text, faint, line, accent, wash, error, doubt, spoken = roles
    if tint:  # around the page too, or that would glare beside it
        page = QColor(_TINTS[tint][name == "dark"])
        chrome, line = blend(page, text, 0.04), blend(page, text, 0.18)
        wash = blend(wash, accent, 0.06)
        faint, accent = blend(faint, text, 0.25), blend(accent, text, 0.25)
    return Colours(page, chrome, text, faint, line, accent, wash, error, doubt, spoken, series)


def _palette(theme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(theme.chrome, theme.chrome)
    for colour, roles in (
        (theme.page, (role.Base, role.ToolTipBase, role.HighlightedText)),
        (theme.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (theme.accent, (role.Highlight, role.Accent, role.Link)),
        (theme.faint, (role.PlaceholderText,)),
        (theme.line, (role.Mid,)),
        (blend(theme.page, theme.chrome, 0.5), (role.AlternateBase,)),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, blend(theme.chrome, theme.text, 0.5))
    return palette
