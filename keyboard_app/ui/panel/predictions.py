"""The first tab: the likeliest words at the caret, and the reasons for the selected one."""

from dataclasses import dataclass, replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from keyboard_app.api.inspect import Prediction
from keyboard_app.engine import Engine
from keyboard_app.models.followers import Source
from keyboard_app.session.accepting import context
from keyboard_app.session.field import Caret
from keyboard_app.text.caret import word_after, word_before
from keyboard_app.text.sentences import opens_sentence
from keyboard_app.ui.editor.editor import Editor
from keyboard_app.ui.panel.bars import Bar, BarList, Legend
from keyboard_app.ui.panel.evidence import EvidenceView
from keyboard_app.ui.profile.word_actions import WordActions
from keyboard_app.ui.widgets.labels import LiveLabel, button, caption, percent, row

COUNT = 20


@dataclass(frozen=True)
class Gap:
    """The text on each side of the place that the words are for."""

    before: str
    after: str
    title: str


def gap_at(caret: Caret) -> Gap | None:
    """None if more than a word is selected."""
    if caret.selected:
        if word_after(caret.selected) != caret.selected:
            return None
        start, ending = word_before(caret.before), word_after(caret.after)
        title = f"In place of “{start}{caret.selected}{ending}”"
        return Gap(caret.before.removesuffix(start), caret.after.removeprefix(ending), title)
    gap = Gap(context(caret), " " * caret.apart + caret.after, "The next word")
    if typed := word_before(gap.before):
        return replace(gap, title=f"Words for “{typed}…”")
    if not caret.at_line_end:
        return replace(gap, title="Words that fit here")
    return replace(gap, title="To start a sentence") if opens_sentence(gap.before) else gap


class PredictionsTab(QWidget):
    def __init__(self, engine: Engine, editor: Editor, words: WordActions) -> None:
        super().__init__()
        self._engine, self._editor = engine, editor
        self._gap: Gap | None = None
        self.predictions: list[Prediction] = []
        self.title = LiveLabel(bold=True)
        self.list = BarList("Predictions", widest_figure="0.000%")
        self.legend = Legend()
        self.hint = caption("Select a word to see why.")
        self.evidence = EvidenceView()
        self.insert = button("Insert", self._insert)
        self.forget = button("Forget", lambda: words.forget(self._word()))
        self.block = button("Block", lambda: words.block(self._word()))
        self.details = QWidget(visible=False)
        self._opener = QTimer(self, singleShot=True)
        self._opener.timeout.connect(self._explain)
        self._lay_out()
        self.list.currentRowChanged.connect(self._select)
        self.list.doubleClicked.connect(self._insert)

    def refresh(self) -> None:
        gap = gap_at(self._editor.session.caret())
        found = self._engine.inspect.predictions(gap.before, COUNT, gap.after) if gap else []
        if (gap, found) == (self._gap, self.predictions):
            return
        # Learning and the assist change the figures under a selection, which should stay.
        kept = self._word() if gap == self._gap else ""
        self.list.setCurrentRow(-1)
        self._gap, self.predictions = gap, found
        self.title.show_text(gap.title if gap else "More than a word is selected")
        self.list.show_bars(
            [_bar(each, found[0].probability) for each in found],
            "No word fits here." if gap else "Select one word to see what could take its place.",
        )
        if found and Source.ASSIST in found[0].sources:
            self.legend.show_assist(True)  # for good, or it would blink while answers are awaited
        if kept in (words := [each.text for each in found]):
            self.list.setCurrentRow(words.index(kept))
        else:
            self.list.scrollToTop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.list.hasFocus():
            self._insert()
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        details = QVBoxLayout(self.details)
        details.setContentsMargins(0, 4, 0, 0)
        details.addWidget(self.evidence)
        details.addLayout(row(self.insert, self.forget, self.block))
        for each in self.insert, self.forget, self.block:
            each.setMinimumWidth(1)
        column = QVBoxLayout(self)
        column.addWidget(self.title)
        column.addWidget(self.list, 1)
        column.addWidget(self.legend)
        column.addWidget(self.hint)
        column.addWidget(self.details)

    def _word(self) -> str:
        at = self.list.currentRow()
        return self.predictions[at].text if at >= 0 else ""

    def _select(self, at: int) -> None:
        # Opening the details under a double-click would give its second click to a button.
        if at >= 0 and self.details.isHidden() and QApplication.mouseButtons():
            self._opener.start(QApplication.doubleClickInterval())
        else:
            self._explain()

    def _explain(self) -> None:
        self._opener.stop()
        gap, word = self._gap, self._word()
        if gap and word:
            explanation = self._engine.inspect.explain(word, gap.before, gap.after)
            self.evidence.explain(self.predictions[self.list.currentRow()], explanation)
        self.details.setVisible(bool(word))
        self.hint.setVisible(not word)

    def _insert(self) -> None:
        if word := self._word():
            self._editor.session.accept(word)
            self._editor.activateWindow()
            self._editor.setFocus()
            self.list.setCurrentRow(-1)


def _bar(prediction: Prediction, longest: float) -> Bar:
    parts = [(source, part / longest) for source, part in prediction.sources.items() if part]
    return Bar(prediction.text, percent(prediction.probability), parts)
