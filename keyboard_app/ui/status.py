"""The status bar: words, language, keys saved, and whether learning is paused."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLabel, QStatusBar, QToolButton, QWidget

from keyboard_app.session.spans import Change, Origin
from keyboard_app.session.tally import Tally
from keyboard_app.text.wording import counted
from keyboard_app.ui.editor.pane import EditorPane
from keyboard_app.ui.language import LanguageButton
from keyboard_app.ui.widgets.access import announce, named

_PAUSE_MS = 120  # a new figure lays the bar out again, which is better done between keys
_STORE_MS = 5_000
_MESSAGE_MS = 6_000
_AMBER = "QToolButton { background: #ffd15c; color: black; border-radius: 4px; padding: 1px 8px }"


class Status(QStatusBar):
    def __init__(self, pane: EditorPane) -> None:
        super().__init__(sizeGripEnabled=False)
        session = pane.session
        self._profile = pane.engine.profile
        self._notices = pane.notices
        self._tally = Tally(pane.editor.excerpt)
        self._pressed = self._saved = 0  # not yet in the profile
        self._message_is_of_caret = False
        self.words = named(QLabel(), "Word count")
        self.language = LanguageButton(pane)
        self.keys_saved = named(QLabel(), "Keys saved")
        self.paused = named(QToolButton(), "Resume learning")
        self.paused.setText("Learning is paused")
        self.paused.setToolTip("Nothing you type now is learned. Click to resume.")
        self.paused.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.paused.clicked.connect(lambda: pane.set_paused(False))
        self.addWidget(_quiet(self.words))
        self.addWidget(self.language)
        self.addPermanentWidget(self.paused)
        self.paused.hide()
        self.add_label(self.keys_saved)
        self._counter = QTimer(self, singleShot=True)
        self._counter.timeout.connect(self._count)
        self._storer = QTimer(self, singleShot=True, interval=_STORE_MS)
        self._storer.timeout.connect(self.store_keys)
        session.editing.edited.connect(self._follow)
        session.editing.moved.connect(self._leave_caret)
        session.editing.key_counted.connect(self._count_key)
        session.proofreader.searched.connect(self.say_of_caret)
        pane.said.connect(self.say)
        pane.pause_changed.connect(self.refresh)
        pane.word_actions.changed.connect(self.refresh)
        self.refresh()

    def add_label(self, label: QLabel) -> None:
        self.addPermanentWidget(_quiet(label))

    def say(self, message: str) -> None:
        self.showMessage(f"  {message}", _MESSAGE_MS)
        self._message_is_of_caret = False
        announce(self, message)

    def say_of_caret(self, message: str) -> None:
        """For what holds only until the text or the caret changes."""
        self.say(message)
        self._message_is_of_caret = True

    def refresh(self) -> None:
        """Read the profile again."""
        self._stored = self._profile.keys_saved()
        self._count()

    def store_keys(self) -> None:
        pressed, saved, self._pressed, self._saved = self._pressed, self._saved, 0, 0
        if pressed:
            with self._notices.reporting():
                self._profile.count_keys(pressed, saved)
            self.refresh()

    def _follow(self, change: Change, origin: Origin) -> None:
        if origin is Origin.LOADED:
            self.words.clear()
        self._tally.follow(change)
        self._counter.start(_PAUSE_MS)

    def _leave_caret(self) -> None:
        if self._message_is_of_caret:
            self._message_is_of_caret = False
            self.clearMessage()

    def _count_key(self, saved: int) -> None:
        self._pressed += 1
        self._saved += saved
        if not self._storer.isActive():
            self._storer.start()

    def _count(self) -> None:
        self._tally.count_a_piece()
        total = self._tally.total
        if total is None:
            self._counter.start(1)
        else:
            self.words.setText(counted(total, "word"))
        if self._profile.paused == self.paused.isHidden():  # the command line can pause too
            self.paused.setVisible(self._profile.paused)
            self.paused.setStyleSheet(_AMBER)
        today, in_all = (max(0, stored + self._saved) for stored in self._stored)
        self.keys_saved.setText(f"Keys saved: {today:,} today, {in_all:,} in all")


def _quiet(label: QLabel) -> QWidget:
    label.setContentsMargins(8, 2, 8, 2)
    label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label
