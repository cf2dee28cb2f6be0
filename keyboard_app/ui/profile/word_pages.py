"""The tabs of My words that list words: learned, waiting for review, dictionary and blocked."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QModelIndex, QObject, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QCheckBox,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionButton,
    QStyleOptionViewItem,
)

from keyboard_app.text.tokens import fold
from keyboard_app.ui.profile.page import TabHost, WordsTab
from keyboard_app.ui.profile.questions import ask
from keyboard_app.ui.profile.runner import naming
from keyboard_app.ui.widgets.access import named
from keyboard_app.ui.widgets.labels import button, caption, field, row
from keyboard_app.ui.widgets.table import Index, Table

MOST_LEARNED = 500
_SEARCH_PAUSE_MS = 120


class LearnedPage(WordsTab):
    def __init__(self, dialog: TabHost) -> None:
        super().__init__(dialog, "Words from your typing and your corpora, the most used first.")
        self.search = field("Search")
        self.new_only = named(QCheckBox("&New words only"), "Only words that the dictionary lacks")
        self.table = Table("Learned words", "Word", "Typed", "Imported")
        self.note = caption()
        self.forget = self.for_chosen(self.table, "&Forget", self._forget)
        self.block = self.for_chosen(self.table, "Bloc&k", self._block)
        self.column.addLayout(row(self.search, self.new_only))
        self.column.addWidget(self.table)
        self.column.addLayout(row(self.note, self.forget, self.block, wide=0))
        typing = QTimer(self, singleShot=True, interval=_SEARCH_PAUSE_MS)
        typing.timeout.connect(self.reload)
        self.search.textChanged.connect(lambda: typing.start())
        self.new_only.toggled.connect(self.reload)

    def reload(self) -> None:
        search, new_only = self.search.text().strip(), self.new_only.isChecked()
        found = self.engine.words.learned(search, MOST_LEARNED, new_only)
        self.table.show_rows(
            [(word.text, f"{word.typed:,}", f"{word.imported:,}") for word in found],
            "No learned word matches."
            if search or new_only
            else "Nothing yet. Words appear here as you type, or when you import your writing.",
        )
        more = f"The first {MOST_LEARNED} are listed. Search to find the others."
        self.note.setText(more if len(found) == MOST_LEARNED else "")

    def _forget(self, words: list[str]) -> None:
        detail = "They are removed from all that you typed and imported. This cannot be undone."
        if len(words) == 1 or ask(
            self, f"Forget {naming(words)}?", detail, "&Forget", drastic=True
        ):
            self.dialog.runner.forget(*words)

    def _block(self, words: list[str]) -> None:
        self.change_each("block", words, f"Blocked {naming(words)}")


class ReviewPage(WordsTab):
    def __init__(self, dialog: TabHost) -> None:
        super().__init__(
            dialog,
            "You typed these, but they look misspelt, so they are not suggested. "
            "Keep a word to put it in your dictionary.",
        )
        self.table = Table("Words to review", "Word", "")
        self.table.setItemDelegateForColumn(1, _ButtonPainter(self.table))
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 14)
        self._pressed = False
        self.table.clicked.connect(self._click)
        self.table.viewport().installEventFilter(self)
        self.keep = self.for_chosen(self.table, "&Keep", self._keep)
        self.forget = self.for_chosen(self.table, "&Forget", lambda w: dialog.runner.forget(*w))
        self.column.addWidget(self.table)
        self.column.addLayout(row(None, self.keep, self.forget))

    def reload(self) -> None:
        rows = [(word, "Keep") for word in self.engine.words.review()]
        self.table.show_rows(rows, "No words are waiting.")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A second click would keep the word that has moved up into the row."""
        if event.type() == QEvent.Type.MouseButtonPress:
            self._pressed = True
        elif event.type() == QEvent.Type.MouseButtonDblClick:
            self._pressed = False
        return False

    def _click(self, index: QModelIndex) -> None:
        if index.column() == 1 and self._pressed:
            self._keep([self.table.rows[index.row()][0]])

    def _keep(self, words: list[str]) -> None:
        self.change_each("add", words, f"Added {naming(words)} to your dictionary")


@dataclass(frozen=True)
class WordListPage:
    name: str
    purpose: str
    read: Callable[[], list[str]]
    add: Callable[[str], None]
    removal: str  # the action's name


class ListPage(WordsTab):
    def __init__(self, dialog: TabHost, words: WordListPage) -> None:
        super().__init__(dialog, words.purpose)
        self._list = words
        self._all: list[tuple[str, tuple[str]]] = []  # folded, and as a row
        self.entry = field("Search, or type a word to add")
        self.add = button("Add", self._add)
        self.table = Table(words.name.capitalize(), "Word")
        self.remove = self.for_chosen(self.table, "Re&move", self._remove)
        self.column.addLayout(row(self.entry, self.add))
        self.column.addWidget(self.table)
        self.column.addLayout(row(None, self.remove))
        self.entry.textChanged.connect(self._filter)
        self.entry.returnPressed.connect(self.add.click)

    def reload(self) -> None:
        self._all = [(fold(word), (word,)) for word in self._list.read()]
        self._filter()

    def _filter(self) -> None:
        search = fold(self.entry.text().strip())
        self.add.setEnabled(bool(search))
        self.table.show_rows(
            [cells for word, cells in self._all if search in word],
            "Not in this list. Press Enter to add it." if search else "No words yet.",
        )

    def _add(self) -> None:
        word = self.entry.text().strip()
        with self.dialog.changing(f"Added “{word}” to {self._list.name}"):
            self._list.add(word)
            self.entry.clear()

    def _remove(self, words: list[str]) -> None:
        done = f"Removed {naming(words)} from {self._list.name}"
        self.change_each(self._list.removal, words, done)


class _ButtonPainter(QStyledItemDelegate):
    """A real button in each row would make a long list slow."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(40, 0)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        style = option.widget.style()
        style.drawPrimitive(QStyle.PrimitiveElement.PE_PanelItemViewItem, option, painter)
        face = QStyleOptionButton()
        face.initFrom(option.widget)
        face.state = QStyle.StateFlag.State_Enabled
        face.rect = QRect(option.rect).adjusted(4, 3, -4, -3)
        face.text = index.data(Qt.ItemDataRole.DisplayRole)
        style.drawControl(QStyle.ControlElement.CE_PushButton, face, painter)
