"""The window's commands for the profile. Their widgets are loaded when first wanted."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from keyboard_app.ui.profile.importer import Importer
from keyboard_app.ui.profile.questions import ask

if TYPE_CHECKING:
    from keyboard_app.ui.profile.import_banner import ImportBanner
    from keyboard_app.ui.profile.my_words import MyWordsDialog
    from keyboard_app.ui.window import MainWindow

_FILTERS = (
    "Documents and mail (*.txt *.md *.markdown *.html *.htm *.docx *.odt *.rtf *.pdf *.eml *.mbox)"
    ";;All files (*)"
)
_OPEN, _IMPORT = "&Open", "&Import"


class ProfileTools(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.runner = window.desk.word_actions.runner
        self.importer = Importer(window.engine, self)
        self.importer.progressed.connect(self._add_banner)
        self.importer.ended.connect(window.desk.word_actions.changed)
        self.runner.ended.connect(window.refresh)  # restoring and erasing change the settings
        self.banner: ImportBanner | None = None
        self.my_words: MyWordsDialog | None = None

    def show_my_words(self) -> None:
        from keyboard_app.ui.profile.my_words import MyWordsDialog

        self.my_words = self.my_words or MyWordsDialog(self._window, self)
        self._window.desk.learner.learn_everything()
        self.my_words.show()
        self.my_words.raise_()
        self.my_words.activateWindow()

    def import_files(self, parent: QWidget | None = None) -> None:
        names, _ = QFileDialog.getOpenFileNames(
            parent or self._window, "Import files", "", _FILTERS
        )
        if names:
            self.importer.add([Path(name) for name in names])

    def import_folder(self, parent: QWidget | None = None) -> None:
        if name := QFileDialog.getExistingDirectory(parent or self._window, "Import a folder"):
            self.importer.add([Path(name)])

    def take_drop(self, paths: list[Path]) -> None:
        what = f"“{paths[0].name}”" if len(paths) == 1 else f"these {len(paths):,} items"
        detail = "Importing learns the words and phrases, and leaves the files as they are."
        if len(paths) == 1 and not paths[0].is_dir():
            answer = ask(self._window, f"Open {what}, or import it?", detail, _OPEN, _IMPORT)
        else:
            answer = ask(self._window, f"Import {what}?", detail, _IMPORT)
        if answer == _OPEN:
            self._window.files.open(paths[0])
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

            self.banner = ImportBanner(self.importer, self._window.desk)
            self._window.desk.add_banner(self.banner)
