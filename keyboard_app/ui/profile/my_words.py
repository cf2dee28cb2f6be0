"""The My words dialog. It is not modal, so that the on-screen keyboard reaches it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QPalette, QShowEvent
from PySide6.QtWidgets import QDialog, QProgressBar, QTabWidget, QVBoxLayout

from keyboard_app.errors import KeyboardError
from keyboard_app.ui.access import announce, named
from keyboard_app.ui.labels import button, label, row
from keyboard_app.ui.profile.abbreviations import AbbreviationsPage
from keyboard_app.ui.profile.corpora import CorporaPage
from keyboard_app.ui.profile.page import Page
from keyboard_app.ui.profile.runner import Runner
from keyboard_app.ui.profile.whole_profile import ProfilePage
from keyboard_app.ui.profile.word_pages import LearnedPage, ListPage, ReviewPage, WordList
from keyboard_app.ui.theme import colours

if TYPE_CHECKING:
    from keyboard_app.ui.profile.tools import ProfileTools
    from keyboard_app.ui.window import MainWindow


class MyWordsDialog(QDialog):
    def __init__(self, window: "MainWindow", tools: "ProfileTools") -> None:
        super().__init__(window)
        self.setWindowTitle("My words")
        self.engine, self.tools = window.engine, tools
        self.runner: Runner = tools.runner
        self._changed = window.desk.word_actions.changed
        self.tabs = named(QTabWidget(usesScrollButtons=False), "Parts of My words")
        for title, page in self._pages().items():
            self.tabs.addTab(page, title)
        self.message = label()
        self.working = named(QProgressBar(maximum=0, textVisible=False), "Working")
        self.working.setFixedWidth(80)
        self.working.hide()
        layout = QVBoxLayout(self)
        layout.addWidget(self.tabs, 1)
        layout.addLayout(row(self.working, self.message, button("Close", self.close), wide=1))
        self.resize(QSize(42, 32) * self.fontMetrics().height())
        self.resize(self.size().boundedTo(self.screen().availableSize() * 0.92))
        self.tabs.currentChanged.connect(self._reload)
        self._changed.connect(self._reload)
        window.desk.learner.learned.connect(self._reload)
        self.runner.said.connect(self.say)
        self.runner.failed.connect(self.complain)

    def say(self, text: str) -> None:
        self.message.setText(text)
        self.message.setPalette(QPalette())
        self.working.setVisible(self.runner.busy)
        announce(self, text)

    def complain(self, text: str) -> None:
        self.say(text)
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.WindowText, colours().error)
        self.message.setPalette(palette)

    @contextmanager
    def changing(self, done: str) -> Iterator[None]:
        """Around a quick change: says how it went, and has the window take it up."""
        try:
            yield
        except KeyboardError as error:
            self.complain(str(error))
        else:
            self.say(done)
        self._changed.emit()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self.runner.busy:
            self.message.clear()
        self._reload()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        activated = event.type() == QEvent.Type.ActivationChange and self.isActiveWindow()
        if activated and self.engine.sync():
            self._changed.emit()

    def _pages(self) -> dict[str, Page]:
        words = self.engine.words
        dictionary = WordList(
            "your dictionary",
            "These words are never underlined, and are suggested as you wrote them here.",
            words.dictionary,
            words.add,
            "remove",
        )
        blocked = WordList(
            "the blocked words",
            "These words are never suggested, in any letter case.",
            words.blocked,
            words.block,
            "unblock",
        )
        return {
            "&Learned": LearnedPage(self),
            "&Review": ReviewPage(self),
            "&Dictionary": ListPage(self, dictionary),
            "&Blocked": ListPage(self, blocked),
            "&Abbreviations": AbbreviationsPage(self),
            "&Corpora": CorporaPage(self),
            "&Profile": ProfilePage(self),
        }

    def _reload(self) -> None:
        if self.isVisible():
            cast(Page, self.tabs.currentWidget()).reload()
