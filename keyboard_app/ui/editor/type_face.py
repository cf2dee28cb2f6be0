"""The page's font, with its spacing.

QPlainTextEdit takes a line's height from the font alone. So wider lines come from a font that has
tall metrics and no letters, named before the real one, which Qt then uses for every character.
That costs nothing at a key, and leaves the document and its undo history alone.
"""

from functools import lru_cache

from PySide6.QtGui import QFont, QFontDatabase, QFontInfo
from PySide6.QtWidgets import QApplication

from keyboard_app.session.preferences import Preferences
from keyboard_app.storage.arrays import shipped
from keyboard_app.ui.widgets.theme import application

SPACER = "Keyboard Spacing"  # how the names of those fonts begin
_WORD_GAP = 1.5  # grows by this many letter gaps more, or words would run together


def face(preferences: Preferences) -> QFont:
    font = QFont(preferences.font) if preferences.font else QApplication.font()
    font.setPointSize(preferences.font_size)
    return font


def page_font(preferences: Preferences) -> QFont:
    font = face(preferences)
    if preferences.letter_spacing:
        gap = QFontInfo(font).pixelSize() * preferences.letter_spacing / 100
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, gap)
        font.setWordSpacing(_WORD_GAP * gap)
    if preferences.line_spacing:
        family = QFontInfo(font).family()  # an alias, such as "Sans Serif", works only in front
        font.setFamilies([*_spacer(preferences.line_spacing, family), family])
    return font


@lru_cache(maxsize=1)
def _spacer(percent: int, family: str) -> list[str]:
    """Loaded afresh for each family, since Qt remembers the first that it saw behind it."""
    app = application()
    if (last := app.property("spacer")) is not None:
        QFontDatabase.removeApplicationFont(last)
    number = QFontDatabase.addApplicationFont(str(shipped("spacing") / f"{percent}.ttf"))
    app.setProperty("spacer", number)
    return QFontDatabase.applicationFontFamilies(number)[:1]
