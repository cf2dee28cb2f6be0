"""The third tab: the sentence at the caret word by word, and sentences that the model makes up."""

import math

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPlainTextEdit, QVBoxLayout, QWidget

from keyboard_app.api.inspect import UNSEEN, Score
from keyboard_app.engine import Engine
from keyboard_app.errors import KeyboardError
from keyboard_app.session.field import Caret
from keyboard_app.text.caret import head, tail
from keyboard_app.text.sentences import is_finished, sentence_spans
from keyboard_app.text.tokens import Kind, Token, scan
from keyboard_app.ui.editor.editor import Editor
from keyboard_app.ui.panel.bars import Bar, BarList
from keyboard_app.ui.widgets.access import announce, named
from keyboard_app.ui.widgets.labels import LiveLabel, button, caption, choice, heading, percent, row

_REACH = 600  # characters on each side of the caret
_DECADES = 6  # the bars run from one in a million to certainty
_ORDERS = {
    "1-grams: word salad": 1,
    "2-grams": 2,
    "3-grams": 3,
    "4-grams": 4,
    "5-grams: the full model": 5,
}


def sentence_at(caret: Caret) -> tuple[str, str]:
    """The sentence at the caret, and the part of it that stands before the caret."""
    before = tail(caret.line_before, _REACH)
    text = before + head(caret.selected + caret.after, _REACH).partition("\n")[0]
    spans = [span for span in sentence_spans(text) if span[0] <= len(before)]
    start, end = spans[-1] if spans else (0, 0)
    return text[start:end], before[start:]


class SentenceTab(QWidget):
    def __init__(self, engine: Engine, editor: Editor) -> None:
        super().__init__()
        self._engine = engine
        self._editor = editor
        self._revision = engine.revision
        self._sentence = ""
        self._words: list[Token] = []
        self._scored: dict[str, tuple[str, float]] = {}  # by the sentence up to that word's end
        self.chart = BarList("Each word’s probability", widest_figure="1 in 999,000")
        self.total = LiveLabel()
        self.perplexity = LiveLabel()
        self.generator = GeneratorView(engine, editor)
        self.timer = QTimer(self, singleShot=True, interval=0)
        self.timer.timeout.connect(self._score_next)
        column = QVBoxLayout(self)
        column.addWidget(heading("The sentence at the caret"))
        column.addWidget(self.chart, 1)
        column.addWidget(caption("Each word’s chance after those before it (log scale)"))
        column.addWidget(self.total)
        column.addWidget(self.perplexity)
        column.addSpacing(8)
        column.addWidget(self.generator)

    def refresh(self) -> None:
        self._sentence = sentence = sentence_at(self._editor.session.caret())[0]
        self._words = [token for token in scan(sentence) if token.kind is Kind.WORD]
        still_true = self._scored if self._revision == self._engine.revision else {}
        self._scored = {start: v for start, v in still_true.items() if sentence.startswith(start)}
        self._revision = self._engine.revision
        self.generator.follow_caret()
        self._score_next()

    def _score_next(self) -> None:
        """One word for each turn of the event loop, so that no key waits for a whole sentence."""
        sentence = self._sentence
        for word in self._words:
            if sentence[: word.end] not in self._scored:
                scored = self._engine.inspect.score(word.text, sentence[: word.start]).words
                self._scored[sentence[: word.end]] = (word.text, scored[0][1] if scored else UNSEEN)
                self.timer.start()
                return
        self._show(Score.of([self._scored[sentence[: word.end]] for word in self._words]))

    def _show(self, score: Score) -> None:
        self.chart.show_bars(
            [_bar(word, chance) for word, chance in score.words],
            "Put the caret in a sentence to see how likely each word was.",
        )
        power = math.floor(score.log10_probability)
        product = f"{10 ** (score.log10_probability - power):.1f} × 10{_raised(power)}"
        self.total.show_text(f"Chain-rule total: {product}" if score.words else "")
        self.perplexity.show_text(f"Perplexity: {score.perplexity:,.1f}" if score.words else "")


class GeneratorView(QWidget):
    def __init__(self, engine: Engine, editor: Editor) -> None:
        super().__init__()
        self._engine, self._editor = engine, editor
        self._rest = ""
        self._continues: Caret | None = None
        self.order = choice("Order of the model", _ORDERS)
        self.order.setCurrentIndex(self.order.count() - 1)
        self.material = choice(
            "Text to draw on", {"From everything": False, "From your text alone": True}
        )
        self.new = button("New sentence", lambda: self._generate(None))
        self.go_on = button("Continue", lambda: self._generate(editor.session.caret()))
        self.result = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Generated text")
        self.insert = button("Insert at the caret", self._insert)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(heading("Generate"))
        column.addWidget(self.order)
        column.addWidget(self.material)
        column.addLayout(row(self.new, self.go_on))
        column.addWidget(self.result)
        column.addWidget(self.insert)
        self._show("", "")

    def resizeEvent(self, event: object) -> None:
        self.result.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 12)  # zoom changes it

    def follow_caret(self) -> None:
        caret = self._editor.session.caret()
        start = sentence_at(caret)[1]
        self.go_on.setEnabled(bool(start.strip()) and not caret.selected and not is_finished(start))
        if self._continues and self._continues != caret:
            self._continues = None
            self._show("", "")

    def _generate(self, continues: Caret | None) -> None:
        self._continues = continues
        start = sentence_at(continues)[1] if continues else ""
        order, personal = self.order.currentData(), self.material.currentData()
        try:
            self._show(start, self._engine.inspect.generate(start, order, personal=personal))
        except KeyboardError as error:
            self._show("", "", str(error))

    def _show(self, start: str, rest: str, note: str = "") -> None:
        self._rest = rest
        self.result.setPlaceholderText(note or "It is inserted only if you ask, and not learned.")
        self.result.setPlainText(start + rest)
        self.result.moveCursor(self.result.textCursor().MoveOperation.End)
        self.insert.setEnabled(bool(rest))
        if rest or note:
            announce(self, note or start + rest)

    def _insert(self) -> None:
        end = self._editor.textCursor().selectionEnd()
        self._editor.select(end, end)  # a selection is not what the sentence is meant to replace
        caret = self._editor.session.caret()
        lead = " " if not self._continues and caret.before[-1:].strip() else ""
        trail = " " if caret.after[:1].isalnum() else ""
        self._editor.activateWindow()
        self._editor.setFocus()
        if self._editor.insert_unlearned(lead + self._rest + trail):
            self._show("", "")


def _bar(word: str, chance: float) -> Bar:
    length = 1 + math.log10(chance) / _DECADES
    if length <= 0:
        return Bar(word, "very unlikely", [(None, 0)])
    odds = f"1 in {float(f'{1 / chance:.2g}'):,.0f}"
    return Bar(word, percent(chance) if chance >= 0.01 else odds, [(None, length)])


def _raised(power: int) -> str:
    return str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
