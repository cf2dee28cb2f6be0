"""A list of words, each with a bar and a figure, and the key to the bars' patterns."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QBrush, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QWidget,
)

from keyboard_app.models.followers import Source
from keyboard_app.ui.widgets.labels import caption, draw_whole
from keyboard_app.ui.widgets.table import paint_placeholder
from keyboard_app.ui.widgets.theme import Colours, colours

# Each source has a pattern as well as a colour, which not everyone can tell apart.
_PATTERNS = {
    Source.GENERAL: Qt.BrushStyle.NoBrush,
    Source.TYPED: Qt.BrushStyle.BDiagPattern,
    Source.CORPORA: Qt.BrushStyle.Dense6Pattern,
    Source.DOCUMENT: Qt.BrushStyle.HorPattern,
    Source.ASSIST: Qt.BrushStyle.DiagCrossPattern,
}
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_EDGE = 8


@dataclass(frozen=True)
class Bar:
    word: str
    figure: str
    parts: Sequence[tuple[Source | None, float]]  # shares of the longest bar that fits


class BarList(QListWidget):
    """Qt's list for keys, selection and screen readers, painted in one pass for speed."""

    def __init__(self, name: str, widest_figure: str) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = []
        self._when_empty, self._widest_word = "", 0
        self._widest_figure = widest_figure
        self._measure()
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_bars(self, bars: Sequence[Bar], when_empty: str) -> None:
        self.bars, self._when_empty = bars, when_empty
        longest = max((bar.word for bar in bars), key=len, default="")
        self._widest_word = self.fontMetrics().horizontalAdvance(longest) + 6
        while self.count() > len(bars):
            self.takeItem(self.count() - 1)
        while self.count() < len(bars):
            QListWidgetItem(self).setSizeHint(QSize(1, self._step))
        with QSignalBlocker(self.model()):  # or the list is laid out and painted a second time
            for at, bar in enumerate(bars):
                self.item(at).setText(f"{bar.word}, {bar.figure}")
        self.viewport().update()

    def sizeHint(self) -> QSize:
        return QSize(0, 4 * self._step)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._measure()
            for at in range(self.count()):
                self.item(at).setSizeHint(QSize(1, self._step))
            self.show_bars(self.bars, self._when_empty)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def paintEvent(self, event: QPaintEvent) -> None:
        viewport, step = self.viewport(), self._step
        if not self.bars:
            paint_placeholder(viewport, self._when_empty)
            return
        theme, top = colours(), self.visualItemRect(self.item(0)).top()
        with QPainter(viewport) as painter:
            if (current := self.currentRow()) >= 0:
                painter.fillRect(0, top + current * step, viewport.width(), step, theme.tint)
                painter.fillRect(0, top + current * step, 3, step, theme.accent)
            for at, bar in enumerate(self.bars):
                box = QRect(_EDGE, top + at * step, viewport.width() - 2 * _EDGE, step)
                if box.intersects(event.rect()):
                    self._paint_row(painter, box, bar, theme)

    def _measure(self) -> None:
        self._figure_width = self.fontMetrics().horizontalAdvance(self._widest_figure) + 4
        self._step = self.fontMetrics().height() + 6

    def _paint_row(self, painter: QPainter, box: QRect, bar: Bar, theme: Colours) -> None:
        usual = min(box.width() // 3, self._step * 6)
        word_width = min(max(self._widest_word, usual), box.width() * 3 // 5)
        painter.setPen(theme.text)
        draw_whole(painter, box.adjusted(0, 0, word_width - box.width() - 4, 0), _LEFT, bar.word)
        painter.setPen(theme.faint)
        painter.drawText(box, _RIGHT, bar.figure)
        _paint_parts(painter, box.adjusted(word_width, 5, -self._figure_width, -5), bar, theme)


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.labels: dict[Source, QLabel] = {}
        self._swatches = {source: _Swatch(source) for source in _PATTERNS}
        grid = QGridLayout(self)
        grid.setSpacing(3)
        grid.setContentsMargins(0, 0, 0, 0)
        for at, source in enumerate(_PATTERNS):
            line, side = divmod(at, 2)
            self.labels[source] = caption(source[0].upper() + source[1:])
            self.labels[source].setWordWrap(False)
            grid.addWidget(self._swatches[source], line, 2 * side)
            grid.addWidget(self.labels[source], line, 2 * side + 1)
        self.show_assist(False)

    def show_assist(self, shown: bool) -> None:
        self.labels[Source.ASSIST].setVisible(shown)
        self._swatches[Source.ASSIST].setVisible(shown)


class _Swatch(QWidget):
    def __init__(self, source: Source) -> None:
        super().__init__()
        self._source = source
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().height(), self.fontMetrics().height() - 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _fill(painter, self.rect(), self._source, colours())


def _paint_parts(painter: QPainter, box: QRect, bar: Bar, theme: Colours) -> None:
    start, length = 0, 0.0
    for source, share in bar.parts:
        length += share
        end = max(round(length * box.width()), 1)
        if end > start:
            part = QRect(box.left() + start, box.top(), end - start, box.height())
            _fill(painter, part, source, theme)
        start = end


def _fill(painter: QPainter, box: QRect, source: Source | None, theme: Colours) -> None:
    colour = theme.series[list(_PATTERNS).index(source)] if source else theme.accent
    painter.fillRect(box, colour)
    if source and source is not Source.GENERAL and box.width() > 2:
        painter.setBrushOrigin(box.topLeft())
        painter.fillRect(box, QBrush(theme.page, _PATTERNS[source]))
