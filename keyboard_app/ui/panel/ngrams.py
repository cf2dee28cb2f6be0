"""The second tab: frequency tables, what stands on each side of a word, and similar words."""

from typing import cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QStandardItemModel
from PySide6.QtWidgets import QComboBox, QVBoxLayout, QWidget

from keyboard_app.corpus.store import Corpus
from keyboard_app.engine import Engine
from keyboard_app.insight.tables import Sort
from keyboard_app.session.field import Caret
from keyboard_app.text.caret import word_after, word_before
from keyboard_app.text.symbols import ORDER
from keyboard_app.ui.editor.editor import Editor
from keyboard_app.ui.panel.counter import Counter
from keyboard_app.ui.panel.counting import (
    CORPUS,
    DOCUMENT,
    MOST_ROWS,
    TYPING,
    Counted,
    Query,
    Subject,
)
from keyboard_app.ui.profile.word_actions import WordActions
from keyboard_app.ui.widgets.labels import button, caption, choice, field, percent, row
from keyboard_app.ui.widgets.table import Table

VIEWS = WORDS, CHARACTERS, AROUND, SIMILAR = "Words", "Characters", "Around a word", "Similar words"
LARGEST_FOLLOWED = 200_000  # characters; a longer document is counted again only on request

_OWN_TEXTS = {"This document": DOCUMENT, "Your typing": TYPING}
_SORTS: dict[str, Sort] = {
    "Commonest": "commonest",
    "Rarest": "rarest",
    "A to Z": "a-z",
    "Z to A": "z-a",
}
_NO_WORD = "Click a word on the page, or type one above."
_PAUSE_MS = 400  # after an edit
_PATIENCE_MS = 300  # the old rows stay this long, so that a quick answer does not flicker


class NgramsTab(QWidget):
    def __init__(self, engine: Engine, editor: Editor, words: WordActions) -> None:
        super().__init__()
        self._engine, self._editor = engine, editor
        self._query: Query | None = None
        self._edits = self._counted_edits = self._changes = 0
        self._corpora: dict[str, Corpus] = {}
        self._revision = -1
        self.source = choice("Text to count", _OWN_TEXTS)
        self.view = choice("What to count", {name: name for name in VIEWS})
        self.length = choice("Length", {f"{n}-grams": n for n in range(1, ORDER + 1)})
        self.length.setCurrentIndex(1)
        self.search = field("Search")
        self.table = Table("N-grams", "N-gram", "Count", "Share")
        self.before = Table("Words before it", "Before it", "Count", "Share")
        self.after = Table("Words after it", "After it", "Count", "Share")
        self.similar = Table("Similar words", "Used like it", "Similarity")
        self.sort = choice("Order", _SORTS)
        self.summary = caption()
        self.recount = button("Count the changes", self._count_edits)
        self.counter = Counter(engine.profile.folder, editor, self)
        self._after_edit = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._lay_out()
        self._connect()
        words.changed.connect(self._note_change)

    def refresh(self) -> None:
        if self._revision != self._engine.revision:
            self._revision = self._engine.revision
            self._list_corpora()
        if self._query is None:
            self._count_edits()
            return
        self._ask()
        if self._edits != self._counted_edits and self.source.currentData() == DOCUMENT:
            if self._editor.length() <= LARGEST_FOLLOWED:
                self._after_edit.start()
            else:
                self.recount.show()

    def hideEvent(self, event: QHideEvent) -> None:
        self._after_edit.stop()
        self._patience.stop()
        self.counter.stop()
        self._query = None

    def _lay_out(self) -> None:
        column = QVBoxLayout(self)
        column.addLayout(row(self.view, self.length))
        column.addWidget(self.source)
        column.addLayout(row(self.search, self.sort))
        self.sort.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        for widget in self.table, self.before, self.after, self.similar, self.summary, self.recount:
            column.addWidget(widget)

    def _connect(self) -> None:
        for box in self.source, self.view, self.length, self.sort:
            box.currentIndexChanged.connect(self._ask)
        self.search.textChanged.connect(self._ask)
        self.table.horizontalHeader().setSectionsClickable(True)
        self.table.horizontalHeader().sectionClicked.connect(self._sort_by)
        self.counter.answered.connect(self._show)
        self._after_edit.timeout.connect(self._count_edits)
        self._patience.timeout.connect(self._show_waiting)
        self._editor.session.editing.edited.connect(self._note_edit)

    def _sort_by(self, column: int) -> None:
        usual, reverse = ("commonest", "rarest") if column else ("a-z", "z-a")
        wanted = reverse if self.sort.currentData() == usual else usual
        self.sort.setCurrentIndex(self.sort.findData(wanted))

    def _note_edit(self, *_: object) -> None:
        self._edits += 1

    def _note_change(self) -> None:
        self._changes += 1

    def _count_edits(self) -> None:
        self._counted_edits = self._edits
        self.recount.hide()
        self._ask()

    def _list_corpora(self) -> None:
        self._corpora = {corpus.name: corpus for corpus in self._engine.corpora.list()}
        box, first = self.source, len(_OWN_TEXTS)
        if [box.itemText(at) for at in range(first, box.count())] == list(self._corpora):
            return
        current = box.currentText()
        box.blockSignals(True)
        box.model().removeRows(first, box.count() - first)
        for name in self._corpora:
            box.addItem(name, CORPUS)
        box.setCurrentIndex(max(box.findText(current, Qt.MatchFlag.MatchCaseSensitive), 0))
        box.blockSignals(False)

    def _ask(self) -> None:
        is_similar = self.view.currentData() == SIMILAR
        self.similar.setVisible(is_similar)
        self.source.setVisible(not is_similar)
        if is_similar:
            self._show_similar()
            return
        query = self._chosen()
        if query == self._query:
            return
        self._query = query
        self.length.setVisible(not query.around)
        self.sort.setVisible(not query.around)
        self.table.setVisible(not query.around)
        self.before.setVisible(query.around)
        self.after.setVisible(query.around)
        self.search.setPlaceholderText(_prompt(query.search) if query.around else "Search")
        if query.subject.kind != DOCUMENT:
            self.recount.hide()
        if not self._patience.isActive():
            self._patience.start()
        self.counter.ask(query)

    def _show_similar(self) -> None:
        self._query = None
        self._patience.stop()
        for widget in self.length, self.sort, self.table, self.before, self.after, self.recount:
            widget.hide()
        word, before = self._word(), self._editor.session.caret().before
        self.search.setPlaceholderText(_prompt(word))
        found = self._engine.inspect.similar(word, before=before) if word else []
        self.similar.show_rows(
            [(each.text, f"{each.similarity:.2f}") for each in found],
            "Too little is known of how this word is used." if word else _NO_WORD,
        )
        self.summary.setText("Used in the same way, so opposites are listed too." if found else "")

    def _word(self) -> str:
        return self.search.text().strip() or _word_at(self._editor.session.caret())

    def _chosen(self) -> Query:
        kind, name, view = self.source.currentData(), self.source.currentText(), self.view
        if kind != DOCUMENT and view.currentData() == CHARACTERS:
            view.setCurrentText(WORDS)
        items = cast(QStandardItemModel, view.model())
        items.item(view.findData(CHARACTERS)).setEnabled(kind == DOCUMENT)
        around = view.currentData() == AROUND
        version = self._version(kind, name)
        n = 2 if around else self.length.currentData()
        subject = Subject(kind, name, n, view.currentData() == CHARACTERS, version)
        search = self._word() if around else self.search.text()
        return Query(subject, search, self.sort.currentData(), around)

    def _version(self, kind: str, name: str) -> str:
        """Counting a corpus takes seconds, so learning a sentence must not start it again."""
        if kind == CORPUS:
            return f"{self._corpora[name]} {self._changes}"
        return str(self._revision if kind == TYPING else self._counted_edits)

    def _show_waiting(self) -> None:
        self.summary.setText("Counting…")
        for table in self.table, self.before, self.after:
            table.show_rows([], "Counting…")

    def _show(self, answer: Counted) -> None:
        self._patience.stop()
        query = self._query
        if query is None:  # similar words have been chosen since
            return
        tables = [self.before, self.after] if query.around else [self.table]
        for table, rows in zip(tables, answer.lists or [[], []], strict=False):
            table.show_rows(
                [
                    (_visible(text) if query.subject.chars else text, f"{n:,}", percent(share))
                    for text, n, share in rows
                ],
                answer.error or _when_empty(query, answer),
            )
        self.summary.setText(_summary(query, answer) if answer.total else "")


def _word_at(caret: Caret) -> str:
    """The one that is selected or holds the caret, or else the last on its line."""
    start = caret.before + caret.selected
    word = word_before(start) + word_after(caret.after)
    return word or word_before(start.rstrip(" "))


def _prompt(word: str) -> str:
    return f"{word}, or type another word" if word else "Type a word"


def _visible(characters: str) -> str:
    return characters.replace(" ", "␣").replace("\t", "⇥")


def _when_empty(query: Query, answer: Counted) -> str:
    if not answer.total:
        return "There is not enough text to count yet."
    if query.around:
        return "Nothing." if query.search.strip() else _NO_WORD
    return "Nothing matches."


def _summary(query: Query, answer: Counted) -> str:
    if query.around:
        return "Shares are of all the words on that side of it."
    cut = f" The first {MOST_ROWS:,} are listed." if len(answer.lists[0]) == MOST_ROWS else ""
    return f"{answer.total:,} in all, {answer.distinct:,} different.{cut}"
