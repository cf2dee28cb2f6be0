"""The colours of each theme. Widgets read them when they paint."""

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
    series: tuple[QColor, ...]  # for charts


_THEMES = {
    "light": (
        "#fdfcfa #f2f0ec #22252a #62676f #d8d4cd #245fc4 #dfe9fa #dc2318 #2a6fdb",
        "#8b95a3 #245fc4 #1a9273 #d98516 #9455c9",
    ),
    "dark": (
        "#1c1e22 #272a30 #e5e3de #a5abb5 #41464e #82b1ff #2c3d5a #ff6b61 #82b1ff",
        "#7e8896 #6fa4fa #46c29f #eeab4d #bd8cec",
    ),
    "contrast": (
        "#000000 #000000 #ffffff #7dffa8 #ffffff #ffff00 #1c2f9e #ff5c5c #00ffff",
        "#ffffff #ffff00 #00ffff #ff9d2e #ff7dff",
    ),
}

# Fusion derives its outlines by darkening the window's colour, which leaves none on black.
_OUTLINES = """
    QMenu, QLineEdit, QComboBox, QPushButton, QAbstractItemView, QTabBar::tab, QToolTip,
    QCheckBox::indicator { border: 1px solid white }
    QLineEdit, QComboBox, QPushButton, QTabBar::tab { padding: 4px 8px }
    QLineEdit:focus, QComboBox:focus, QPushButton:focus, QTabBar::tab:selected,
    QCheckBox::indicator:focus { border: 2px solid yellow }
    QCheckBox::indicator:checked { background: yellow }
    QMenu::item:selected { background: yellow; color: black }
    QScrollBar { background: black; border: 1px solid gray }
    QScrollBar::handle { background: white; min-height: 24px; min-width: 12px }
    QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0 }
"""


def colours() -> Colours:
    return _colours_of(application().property("theme") or "light")


def apply_theme(name: str) -> None:
    app = application()
    if name == "system":
        is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        name = "dark" if is_dark else "light"
    if app.property("theme") == name:
        return
    if app.property("theme") is None:
        app.setStyle(PlainStyle())
    app.setProperty("theme", name)
    app.setPalette(_palette(colours()))
    sheet = _OUTLINES if name == "contrast" else ""
    if sheet != app.styleSheet():
        app.setStyleSheet(sheet)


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


@cache
def _colours_of(name: str) -> Colours:
    roles, series = (tuple(map(QColor, row.split())) for row in _THEMES[name])
    page, chrome, text, faint, line, accent, tint, error, doubt = roles
    return Colours(page, chrome, text, faint, line, accent, tint, error, doubt, series)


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
