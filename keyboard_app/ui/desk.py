"""The middle of the window: the page, and everything that works on it."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from keyboard_app.engine import Engine
from keyboard_app.ui.context_menus import ContextMenus
from keyboard_app.ui.editor import Editor
from keyboard_app.ui.find_bar import FindBar
from keyboard_app.ui.keys import shown
from keyboard_app.ui.learner import Learner
from keyboard_app.ui.notices import Notices
from keyboard_app.ui.proofreader import Proofreader
from keyboard_app.ui.settings import Settings
from keyboard_app.ui.suggester import Suggester
from keyboard_app.ui.theme import application, apply_theme
from keyboard_app.ui.word_actions import WordActions

_LARGEST_STRIP_FONT = 28


class Desk(QWidget):
    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self.notices = Notices()
        self.settings = Settings(engine, self.notices)
        self.editor = Editor()
        self.word_actions = WordActions(engine, self)
        self.learner = Learner(engine, self.editor, self.notices, self.word_actions.runner)
        self.proofreader = Proofreader(engine, self.editor)
        self.suggester = Suggester(engine, self.editor, self.settings, self.proofreader)
        self.context_menus = ContextMenus(self.editor, self.proofreader, self.word_actions)
        self.strip = self.suggester.strip
        self._find_bar: FindBar | None = None
        self._strip_home: QVBoxLayout | None = None
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self.editor, 1)
        self.banners: list[QWidget] = []
        self.add_banner(self.notices)
        self._connect()
        self._apply_preferences()

    @property
    def find_bar(self) -> FindBar:
        if self._find_bar is None:
            self._find_bar = FindBar(self.editor)
            self._find_bar.hide()
            self.add_banner(self._find_bar)
        return self._find_bar

    def add_banner(self, banner: QWidget) -> None:
        """Above the page, where it takes no keys from the text as a dialog would."""
        self.banners.append(banner)
        self._column.insertWidget(self._column.indexOf(self.editor), banner)

    def refresh(self) -> None:
        """For when the words have changed under the same text."""
        self.suggester.refresh()
        self.proofreader.recheck()

    def lend_strip(self, column: QVBoxLayout | None) -> None:
        """Put the strip at the top of a layout, or with None back where it belongs."""
        self._strip_home = column
        self.strip.floats = column is None and self.settings.current.strip_at_caret
        if column is not None:
            column.insertWidget(0, self.strip)
        elif self.strip.floats:
            self._column.removeWidget(self.strip)
            self.strip.setParent(self)
        else:
            self._column.addWidget(self.strip)
        self.strip.show()
        self._follow_caret()

    def _connect(self) -> None:
        self.strip.menu_wanted.connect(self.context_menus.show_for_offer)
        self.word_actions.changed.connect(self.refresh)
        self.word_actions.failed.connect(self.notices.show_once)
        self.learner.learned.connect(self.proofreader.recheck)
        self.settings.changed.connect(self._apply_preferences)
        self.suggester.refreshed.connect(self._follow_caret)
        self.editor.reflowed.connect(self._follow_caret)
        self.editor.verticalScrollBar().valueChanged.connect(self._follow_caret)
        application().styleHints().colorSchemeChanged.connect(self._apply_preferences)

    def _apply_preferences(self) -> None:
        preferences = self.settings.current
        apply_theme(preferences.theme)
        font = QFont(preferences.font) if preferences.font else QApplication.font()
        font.setPointSize(preferences.font_size)
        self.editor.setFont(font)
        font.setPointSize(min(preferences.font_size, _LARGEST_STRIP_FONT))
        self.strip.set_up(preferences.suggestions, font)
        self.editor.auto_space = preferences.auto_space
        key = preferences.first_key or preferences.choice_keys[0]
        how = f"{shown(key)} takes the suggestion" if key else "Click a suggestion to take it"
        self.editor.setPlaceholderText(f"Start a word. {how}.")
        self.lend_strip(self._strip_home)
        self.suggester.refresh()

    def _follow_caret(self) -> None:
        if not self.strip.floats:
            return
        caret = self.editor.cursorRect()
        self.strip.setVisible(bool(self.suggester.offers) and self.editor.caret_is_in_view())
        caret.translate(self.editor.viewport().mapTo(self, QPoint()))
        self.strip.resize(
            min(self.strip.sizeHint().width(), self.width() - 16), self.strip.height()
        )
        box = QRect(QPoint(caret.left() - 40, caret.bottom() + 6), self.strip.size())
        if box.bottom() > self.height():
            box.moveBottom(caret.top() - 6)
        box.moveLeft(max(8, min(box.left(), self.width() - box.width() - 8)))
        self.strip.move(box.topLeft())
        self.strip.raise_()
