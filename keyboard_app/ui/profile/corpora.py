"""The tab of My words that manages what was imported."""

from PySide6.QtCore import QDate, QLocale

from keyboard_app.corpus.store import Corpus
from keyboard_app.ui.profile.import_banner import ImportBanner
from keyboard_app.ui.profile.page import TabHost, WordsTab
from keyboard_app.ui.profile.questions import ask, choose_files, choose_folder
from keyboard_app.ui.widgets.access import named
from keyboard_app.ui.widgets.labels import button, caption, row
from keyboard_app.ui.widgets.table import Table


class CorporaPage(WordsTab):
    def __init__(self, dialog: TabHost) -> None:
        super().__init__(
            dialog, "Each import is a corpus. One that is switched off is kept, but not used."
        )
        self._corpora: dict[str, Corpus] = {}
        self.table = Table("Corpora", "Name", "Words", "Files", "Imported", "In use")
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.origin = caption()
        self.origin.setWordWrap(False)
        self.switch = self.for_chosen(self.table, "&Switch off", lambda names: self._switch(*names))
        self.refresh = self.for_chosen(
            self.table, "Refres&h", lambda names: dialog.importer.refresh(*names)
        )
        self.remove = self.for_chosen(self.table, "Re&move…", lambda names: self._remove(*names))
        files = button("Import &files…", lambda: choose_files(self, dialog.importer.add))
        folder = button("Import f&older…", lambda: choose_folder(self, dialog.importer.add))
        self.column.addWidget(ImportBanner(dialog.importer, self))
        self.column.addWidget(self.table, 1)
        self.column.addWidget(self.origin)
        self.column.addLayout(row(files, folder, None, self.switch, self.refresh, self.remove))
        self.table.chosen_changed.connect(self._describe_chosen)

    def reload(self) -> None:
        self._corpora = {corpus.name: corpus for corpus in self.engine.corpora.list()}
        self.table.show_rows(
            [_cells(corpus) for corpus in self._corpora.values()],
            "Nothing imported yet. Letters, documents and sent mail teach it how you write.",
        )
        self._describe_chosen()

    def _describe_chosen(self) -> None:
        corpus = next((self._corpora[name] for name in self.table.chosen()), None)
        self.origin.setText(f"From {', '.join(map(str, corpus.paths))}" if corpus else "")
        text = "&Switch on" if corpus and not corpus.enabled else "&Switch off"
        named(self.switch, text).setText(text)

    def _switch(self, name: str) -> None:
        state = "off" if self._corpora[name].enabled else "on"
        doing, done = f"Switching “{name}” {state}…", f"Switched “{name}” {state}"
        self.dialog.runner.run([("corpora.switch", name, state == "on")], doing, done)

    def _remove(self, name: str) -> None:
        detail = "What was learned from it is removed. Your files are not touched."
        if ask(self, f"Remove “{name}”?", detail, "&Remove", drastic=True):
            calls = [("corpora.remove", name)]
            self.dialog.runner.run(calls, f"Removing “{name}”…", f"Removed “{name}”")


def _cells(corpus: Corpus) -> tuple[str, ...]:
    day = QDate(corpus.imported.year, corpus.imported.month, corpus.imported.day)
    return (
        corpus.name,
        f"{corpus.words:,}",
        f"{corpus.files:,}",
        QLocale().toString(day, "d MMM yyyy"),
        "On" if corpus.enabled else "Off",
    )
