"""The tab of My words where abbreviations are defined."""

from PySide6.QtWidgets import QFormLayout, QHeaderView, QPlainTextEdit

from keyboard_app.insight.blocks import LEFT_OUT, Block
from keyboard_app.ui.profile.page import TabHost, WordsTab
from keyboard_app.ui.widgets.access import named
from keyboard_app.ui.widgets.labels import button, field, row
from keyboard_app.ui.widgets.table import Table


class AbbreviationsPage(WordsTab):
    def __init__(self, dialog: TabHost) -> None:
        super().__init__(
            dialog,
            "Type a short form, and its text is offered among the suggestions. "
            "It never expands unless you take it.",
        )
        self.table = Table("Abbreviations", "Short form", "Text", wide=2)
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        self.table.setColumnWidth(0, 7 * self.fontMetrics().height())
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.recurring = Table("Text that you often write", "You often write", "Times")
        self.recurring.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.adopt = button("Ma&ke it an abbreviation", self._adopt)
        self._blocks: list[Block] = []
        self.short = field("Short form")
        self.short.setPlaceholderText("One word, such as addr")
        self.text = named(QPlainTextEdit(tabChangesFocus=True), "Text")
        self.text.setPlaceholderText("What it stands for, in as many lines as you like")
        self.text.setFixedHeight(4 * self.fontMetrics().lineSpacing() + 12)
        self.save = button("&Save", self._save)
        self.remove = self.for_chosen(self.table, "Re&move", lambda shorts: self._remove(*shorts))
        form = QFormLayout()
        form.addRow("Short &form", self.short)
        form.addRow("&Text", self.text)
        self.column.addWidget(self.table, 1)
        self.column.addWidget(self.recurring)
        self.column.addLayout(row(None, self.adopt))
        self.column.addLayout(form)
        self.column.addLayout(row(None, self.save, self.remove))
        self.table.chosen_changed.connect(self._edit_chosen)
        self.recurring.activated.connect(self._adopt)
        self.short.textChanged.connect(self._enable)
        self.short.returnPressed.connect(self.text.setFocus)
        self.text.textChanged.connect(self._enable)
        self._enable()

    def reload(self) -> None:
        defined = self.engine.words.abbreviations()
        rows = [(short, _on_one_line(text)) for short, text in defined.items()]
        self.table.show_rows(rows, "No abbreviations yet. Define one below.")
        self._blocks = blocks = self.engine.inspect.blocks()
        offers = self.recurring
        offers.show_rows([(_on_one_line(block.text), f"{block.uses:,}") for block in blocks])
        rows_height = len(blocks) * offers.verticalHeader().defaultSectionSize()
        offers.setFixedHeight(offers.horizontalHeader().sizeHint().height() + rows_height + 4)
        offers.setVisible(bool(blocks))
        self.adopt.setVisible(bool(blocks))

    def _adopt(self, *_: object) -> None:
        """Only fills in the form, so that what was never stored can be added."""
        text = self._blocks[max(self.recurring.currentIndex().row(), 0)].text
        self.table.clearSelection()
        self._fill("", text)
        self.short.setFocus()

    def _entered(self) -> tuple[str, str]:
        # toPlainText() would turn no-break spaces into spaces.
        text = self.text.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
        return self.short.text().strip(), text

    def _fill(self, short: str = "", text: str = "") -> None:
        self.short.setText(short)
        self.text.setPlainText(text)

    def _enable(self) -> None:
        short, text = self._entered()
        self.save.setEnabled(bool(short and text.strip()))

    def _edit_chosen(self) -> None:
        for short in self.table.chosen():
            self._fill(short, self.engine.words.expansion(short) or "")

    def _save(self) -> None:
        short, text = self._entered()
        if any(LEFT_OUT in block.text and text == block.text for block in self._blocks):
            self.dialog.complain(
                f"Long numbers are never stored. Type yours in place of “{LEFT_OUT}”."
            )
            self.text.setFocus()
            self.text.find(LEFT_OUT)
            return
        verb = "Changed" if self.engine.words.expansion(short) else "Saved"
        with self.dialog.changing(f"{verb} “{short}”"):
            self.engine.words.abbreviate(short, text)
            self.table.clearSelection()
            self._fill()
            self.short.setFocus()

    def _remove(self, short: str) -> None:
        """The form keeps the text, so Save undoes a slip."""
        self.table.clearSelection()
        with self.dialog.changing(f"Removed “{short}”"):
            self.engine.words.unabbreviate(short)


def _on_one_line(text: str) -> str:
    return " ⏎ ".join(filter(None, text.splitlines()))
