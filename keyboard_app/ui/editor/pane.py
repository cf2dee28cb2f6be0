"""The middle of the window: the page, and everything that works on it."""

from PySide6.QtCore import QPoint, QRect, Signal
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from keyboard_app.engine import Engine
from keyboard_app.session.preferences import FONT_SIZES, Preferences
from keyboard_app.ui.editor.context_menus import ContextMenus
from keyboard_app.ui.editor.editor import Editor
from keyboard_app.ui.editor.find_bar import FindBar
from keyboard_app.ui.editor.grey_text import GreyText
from keyboard_app.ui.editor.reading import PageSpeech
from keyboard_app.ui.editor.type_face import face, page_font
from keyboard_app.ui.editor.underlines import Underlines
from keyboard_app.ui.profile.settings import Settings
from keyboard_app.ui.profile.word_actions import WordActions
from keyboard_app.ui.widgets.access import announce
from keyboard_app.ui.widgets.keys import shown
from keyboard_app.ui.widgets.notices import Notices
from keyboard_app.ui.widgets.strip import Strip
from keyboard_app.ui.widgets.theme import application, apply_theme

_LARGEST_STRIP_FONT = 28


class EditorPane(QWidget):
    said = Signal(str)
    pause_changed = Signal()

    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self.engine = engine
        self.notices = Notices()
        self.settings = Settings(engine, self.notices)
        self.editor = Editor(engine)
        self.session = self.editor.session
        self.word_actions = WordActions(engine, self)
        self.context_menus = ContextMenus(self.editor, self.word_actions)
        self.strip = Strip()
        self.speech = PageSpeech(self.editor, self.strip, self.notices)
        self.grey = GreyText(self.editor)
        self.underlines = Underlines(self.editor, self.session.proofreader)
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
        self.session.refresh()
        self.session.proofreader.recheck()

    def follow_theme(self) -> None:
        apply_theme(self.settings.current.theme, self.settings.current.tint)

    def copy_all(self) -> None:
        self.session.learner.learn_everything()
        QApplication.clipboard().setText(self.editor.text())
        self.said.emit("Copied all the text")

    def zoom(self, steps: int | None) -> None:
        """None goes back to the usual size."""
        size = Preferences.font_size if steps is None else self.settings.current.font_size + steps
        self.settings.change(font_size=min(max(size, FONT_SIZES[0]), FONT_SIZES[-1]))

    def set_paused(self, paused: bool) -> None:
        self.session.learner.learn_everything()
        self.settings.keep("paused", paused)
        self.pause_changed.emit()

    def lend_strip(self, column: QVBoxLayout | None) -> None:
        """Put the strip at the top of a layout, or with None back where it belongs."""
        self._strip_home = column
        usual = self.settings.current
        preferences = self.session.preferences = usual if column is None else usual.for_pointer()
        self.strip.floats = column is None and preferences.strip_at_caret
        self.strip.names_keys = column is None
        font = face(preferences)
        font.setPointSize(min(preferences.font_size, _LARGEST_STRIP_FONT))
        self.strip.set_up(preferences.suggestions, font)
        if column is not None:
            column.insertWidget(0, self.strip)
        elif self.strip.floats:
            self._column.removeWidget(self.strip)
            self.strip.setParent(self)
        else:
            self._column.addWidget(self.strip)
        self.strip.show()
        self._column.activate()  # now, or a small window would grow to fit the old layout
        self.session.refresh()

    def _connect(self) -> None:
        session, runner = self.session, self.word_actions.runner
        session.view_changed.connect(self._show_view)
        session.learner.failed.connect(self.notices.show_once)
        session.learner.must_wait = lambda: runner.busy
        runner.about_to_change.connect(session.learner.learn_everything)
        self.strip.chosen.connect(self._take)
        self.strip.menu_wanted.connect(self.context_menus.show_for_candidate)
        self.context_menus.pointed.connect(self.speech.point_at)
        self.speech.remarked.connect(self.said)
        self.word_actions.changed.connect(self.refresh)
        self.word_actions.changed.connect(self.settings.reload)
        self.word_actions.done.connect(self.said)
        self.word_actions.failed.connect(self.notices.show_once)
        self.settings.changed.connect(self._apply_preferences)
        self.editor.zoom_wanted.connect(self.zoom)
        for shifted in (self.editor.reflowed, self.editor.verticalScrollBar().valueChanged):
            shifted.connect(self._follow_caret)
            shifted.connect(lambda: session.proofreader.recheck())
        application().styleHints().colorSchemeChanged.connect(self.follow_theme)

    def _apply_preferences(self) -> None:
        preferences = self.session.preferences = self.settings.current
        self.follow_theme()
        self.editor.setFont(page_font(preferences))
        key = preferences.first_key or preferences.choice_keys[0]
        how = f"{shown(key)} takes the suggestion" if key else "Click a suggestion to take it"
        self.editor.setPlaceholderText(f"Start writing. {how}.")
        self.speech.follow_preferences()
        self.lend_strip(self._strip_home)

    def _take(self, number: int) -> None:
        self.session.take(number)
        self.session.catch_up()
        self.editor.activateWindow()  # the strip may be in a floating dock
        self.editor.setFocus()

    def _show_view(self) -> None:
        view, preferences = self.session.view, self.settings.current
        first = next(iter(view.candidates), None)
        if preferences.announce and first and first != self.strip.slots[0].candidate:
            announce(self.editor, first.label)
        self.strip.show_view(view, preferences)
        self.grey.show(view.grey, shown(preferences.phrase_key) if view.phrase else "")
        self._follow_caret()

    def _follow_caret(self) -> None:
        if not self.strip.floats:
            return
        caret = self.editor.cursorRect()
        self.strip.setVisible(bool(self.session.view.candidates) and self.editor.caret_is_in_view())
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
