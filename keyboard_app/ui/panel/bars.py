"""A list of words, each with a bar and a figure, and the key to the bars' patterns."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QBrush, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QLabel,
    QListWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from keyboard_app.models.followers import Source
from keyboard_app.ui.labels import caption
from keyboard_app.ui.table import Index, paint_placeholder
from keyboard_app.ui.theme import colours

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
    def __init__(self, name: str, widest_figure: str) -> None:
        super().__init__()
        self.widest_figure = widest_figure
        self.bars: Sequence[Bar] = []
        self._when_empty = ""
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_BarPainter(self))

    def show_bars(self, bars: Sequence[Bar], when_empty: str) -> None:
        self.bars, self._when_empty = bars, when_empty
        while self.count() > len(bars):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(bars) - self.count()))
        for at, bar in enumerate(bars):
            self.item(at).setText(f"{bar.word}, {bar.figure}")  # for screen readers
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.bars:
            paint_placeholder(self.viewport(), self._when_empty)


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.labels: dict[Source, QLabel] = {}
        self._swatches = {source: _Swatch(source) for source in _PATTERNS}
        grid = QGridLayout(self)
        grid.setVerticalSpacing(2)
        grid.setContentsMargins(0, 0, 0, 0)
        for at, source in enumerate(_PATTERNS):
            line, side = divmod(at, 2)
            self.labels[source] = caption(source[0].upper() + source[1:])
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
        self.setFixedSize(18, self.fontMetrics().height() - 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _fill(painter, self.rect(), self._source)


class _BarPainter(QStyledItemDelegate):
    def __init__(self, view: BarList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, self._view.fontMetrics().height() + 6)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        bar, theme, metrics = self._view.bars[index.row()], colours(), option.fontMetrics
        if index.row() == self._view.currentRow():
            painter.fillRect(option.rect, theme.tint)
            painter.fillRect(0, option.rect.top(), 3, option.rect.height(), theme.accent)
        box = option.rect.adjusted(_EDGE, 0, -_EDGE, 0)
        word_width = min(box.width() // 3, metrics.height() * 8)
        painter.setPen(theme.text)
        word = metrics.elidedText(bar.word, Qt.TextElideMode.ElideRight, word_width - 4)
        painter.drawText(box, _LEFT, word)
        painter.setPen(theme.faint)
        painter.drawText(box, _RIGHT, bar.figure)
        box.adjust(word_width, 5, -metrics.horizontalAdvance(self._view.widest_figure) - 4, -5)
        _paint_parts(painter, box, bar)


def _paint_parts(painter: QPainter, box: QRect, bar: Bar) -> None:
    start, length = 0, 0.0
    for source, share in bar.parts:
        length += share
        end = max(round(length * box.width()), 1)
        if end > start:
            _fill(painter, QRect(box.left() + start, box.top(), end - start, box.height()), source)
        start = end


def _fill(painter: QPainter, box: QRect, source: Source | None) -> None:
    theme = colours()
    colour = theme.series[list(Source).index(source)] if source else theme.accent
    painter.fillRect(box, colour)
    if source and source is not Source.GENERAL:
        painter.setBrushOrigin(box.topLeft())
        painter.fillRect(box, QBrush(theme.page, _PATTERNS[source]))
