"""The My words dialog. It is not modal, so that the on-screen keyboard reaches it."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent
from PySide6.QtGui import QPalette, QShowEvent
from PySide6.QtWidgets import QDialog, QProgressBar, QTabWidget, QVBoxLayout, QWidget

from keyboard_app.errors import KeyboardError
from keyboard_app.session.session import Session
from keyboard_app.ui.profile.abbreviations import AbbreviationsPage
from keyboard_app.ui.profile.corpora import CorporaPage
from keyboard_app.ui.profile.importer import Importer
from keyboard_app.ui.profile.page import WordsTab
from keyboard_app.ui.profile.whole_profile import ProfilePage
from keyboard_app.ui.profile.word_actions import WordActions
from keyboard_app.ui.profile.word_pages import LearnedPage, ListPage, ReviewPage, WordListPage
from keyboard_app.ui.widgets.access import announce, named
from keyboard_app.ui.widgets.labels import button, label, row, scrolling
from keyboard_app.ui.widgets.sizes import fit_to_screen
from keyboard_app.ui.widgets.theme import colours


class MyWordsDialog(QDialog):
    def __init__(
        self, window: QWidget, session: Session, words: WordActions, importer: Importer
    ) -> None:
        super().__init__(window)
        self.setWindowTitle("My words")
        self.engine, self.importer, self.runner = session.engine, importer, words.runner
        self._changed = words.changed
        self.tabs = named(QTabWidget(usesScrollButtons=False), "Parts of My words")
        pages = self._pages()
        self._in_order = list(pages.values())
        for title, page in pages.items():
            self.tabs.addTab(scrolling(page), title)  # for the room above an on-screen keyboard
        self.message = label()
        self.working = named(QProgressBar(maximum=0, textVisible=False), "Working")
        self.working.setFixedWidth(80)
        self.working.hide()
        layout = QVBoxLayout(self)
        layout.addWidget(self.tabs, 1)
        layout.addLayout(row(self.working, self.message, button("Close", self.close), wide=1))
        fit_to_screen(self, 44, 37)
        self.tabs.currentChanged.connect(self._reload)
        self._changed.connect(self._reload)
        session.learner.learned.connect(self._reload)
        self.runner.said.connect(self.say)
        self.runner.failed.connect(self.complain)

    @property
    def page(self) -> WordsTab:
        return self._in_order[self.tabs.currentIndex()]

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

    def _pages(self) -> dict[str, WordsTab]:
        words = self.engine.words
        dictionary = WordListPage(
            "your dictionary",
            "These words are never underlined, and are suggested as you wrote them here.",
            words.dictionary,
            words.add,
            "remove",
        )
        blocked = WordListPage(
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
            self.page.reload()
