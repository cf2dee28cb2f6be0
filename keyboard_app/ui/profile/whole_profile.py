"""The tab of My words for the profile as a whole: where it is, export, restore and erase."""

from datetime import date
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QGridLayout, QLineEdit

from keyboard_app.ui.profile.page import TabHost, WordsTab
from keyboard_app.ui.profile.questions import ask
from keyboard_app.ui.widgets.access import named
from keyboard_app.ui.widgets.labels import button, caption, heading, row

_FILTERS = "Exported profiles (*.keyboard);;All files (*)"
_EVERYTHING = "Your learned words, corpora, lists, abbreviations and preferences"


class ProfilePage(WordsTab):
    def __init__(self, dialog: TabHost) -> None:
        super().__init__(
            dialog,
            "Everything is kept in one folder on this computer. It holds your phrases, "
            "which can reveal what you wrote, and so does an export.",
        )
        self.folder = named(QLineEdit(str(self.engine.profile.folder)), "Profile folder")
        self.folder.setReadOnly(True)
        self.holds = caption()
        self.export = button("&Export…", self._export)
        self.restore = button("Re&store…", self._restore)
        self.erase = button("Erase…", self._erase)
        self.column.addLayout(row(self.folder, button("&Open the folder", self._open_folder)))
        self.column.addWidget(self.holds)
        grid = QGridLayout()
        grid.setSpacing(12)
        for line, (command, effect) in enumerate(
            (
                (self.export, "Write it all to one file, as a backup or for another computer."),
                (self.restore, "Replace it all with an exported file."),
                (self.erase, "Remove it all, and start afresh."),
            )
        ):
            grid.addWidget(command, line, 0)
            grid.addWidget(caption(effect), line, 1)
        grid.setColumnStretch(1, 1)
        self.column.addSpacing(10)
        self.column.addWidget(heading("The whole profile"))
        self.column.addLayout(grid)
        self.column.addStretch()

    def reload(self) -> None:
        imported = sum(corpus.words for corpus in self.engine.corpora.list())
        typed = self.engine.words.typed_total()
        self.holds.setText(f"Words typed: {typed:,}. Words imported: {imported:,}.")

    def _open_folder(self) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(self.folder.text())):
            self.dialog.complain("No file manager could open the folder.")

    def _export(self) -> None:
        proposal = str(Path.home() / f"profile-{date.today()}.keyboard")
        name, _ = QFileDialog.getSaveFileName(self, "Export the profile", proposal, _FILTERS)
        if name:
            self.dialog.runner.run([("profile.export", name)], "Exporting…", f"Exported to {name}")

    def _restore(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, "Restore a profile", str(Path.home()), _FILTERS)
        headline = f"Replace your profile with “{Path(name).name}”?"
        detail = f"{_EVERYTHING} are all replaced. This cannot be undone."
        if name and ask(self, headline, detail, "&Replace", drastic=True):
            self._replace(("profile.restore", name), "Restoring…", "Restored the profile")

    def _erase(self) -> None:
        detail = f"{_EVERYTHING} are all removed. This cannot be undone. Your documents stay."
        if ask(self, "Erase your whole profile?", detail, "&Erase everything", drastic=True):
            self._replace(("profile.erase",), "Erasing…", "Erased the profile")

    def _replace(self, call: tuple[str, ...], doing: str, done: str) -> None:
        self.dialog.importer.cancel()  # or it would land in the new profile
        self.dialog.runner.run([call], doing, done)
