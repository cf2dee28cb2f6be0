"""The window's commands for the profile. Their widgets are loaded when first wanted."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from keyboard_app.session.session import Session
from keyboard_app.ui.profile.importer import Importer
from keyboard_app.ui.profile.questions import ask, choose_files, choose_folder
from keyboard_app.ui.profile.word_actions import WordActions

if TYPE_CHECKING:
    from keyboard_app.ui.profile.import_banner import ImportBanner
    from keyboard_app.ui.profile.my_words import MyWordsDialog

_OPEN, _IMPORT = "&Open", "&Import"


class ProfileTools(QObject):
    banner_made = Signal(QWidget)
    open_wanted = Signal(Path)

    def __init__(self, window: QWidget, session: Session, words: WordActions) -> None:
        super().__init__(window)
        self._window, self._session, self._words = window, session, words
        self.runner = words.runner
        self.importer = Importer(session.engine, self)
        self.importer.progressed.connect(self._add_banner)
        self.importer.ended.connect(words.changed)
        self.import_files = partial(choose_files, window, self.importer.add)
        self.import_folder = partial(choose_folder, window, self.importer.add)
        self.banner: ImportBanner | None = None
        self.my_words: MyWordsDialog | None = None

    def show_my_words(self) -> None:
        from keyboard_app.ui.profile.my_words import MyWordsDialog

        self.my_words = self.my_words or MyWordsDialog(
            self._window, self._session, self._words, self.importer
        )
        self._session.learner.learn_everything()
        self.my_words.show()
        self.my_words.raise_()
        self.my_words.activateWindow()

    def take_drop(self, paths: list[Path]) -> None:
        what = f"“{paths[0].name}”" if len(paths) == 1 else f"these {len(paths):,} items"
        detail = "Importing learns the words and phrases, and leaves the files as they are."
        if len(paths) == 1 and not paths[0].is_dir():
            answer = ask(self._window, f"Open {what}, or import it?", detail, _OPEN, _IMPORT)
        else:
            answer = ask(self._window, f"Import {what}?", detail, _IMPORT)
        if answer == _OPEN:
            self.open_wanted.emit(paths[0])
        elif answer == _IMPORT:
            self.importer.add(paths)

    def finish(self) -> None:
        self.importer.cancel()
        self.runner.finish()
        if self.my_words:
            self.my_words.close()

    def _add_banner(self) -> None:
        if self.banner is None:
            from keyboard_app.ui.profile.import_banner import ImportBanner

            self.banner = ImportBanner(self.importer, self._window)
            self.banner_made.emit(self.banner)
