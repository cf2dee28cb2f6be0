"""Paints the underlines: a red wave for a misspelling, blue dots for a word out of place."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from PySide6.QtCore import QLineF, QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QPen

from keyboard_app.editing.spans import Change
from keyboard_app.engine import Misspelling
from keyboard_app.ui.page import Page
from keyboard_app.ui.theme import colours


@dataclass(frozen=True)
class Mark:
    start: int
    end: int
    misspelling: Misspelling


class Underlines:
    def __init__(self, page: Page) -> None:
        self.marks: list[Mark] = []
        self._page = page
        page.overlays.append(self._paint)

    def show(self, marks: list[Mark]) -> None:
        looks = [
            [(m.start, m.end, m.misspelling.misplaced) for m in ms] for ms in (marks, self.marks)
        ]
        self.marks = marks
        if looks[0] != looks[1]:
            self._page.viewport().update()

    def follow(self, change: Change) -> None:
        """Keep each mark under its word until the next check."""
        self.marks = [
            mark
            if mark.end <= change.position
            else replace(mark, start=mark.start + change.growth, end=mark.end + change.growth)
            for mark in self.marks
            if mark.end <= change.position or mark.start >= change.old_end
        ]

    def lines_under(self, mark: Mark) -> Iterator[QLineF]:
        """From the glyphs themselves, which holds for either direction of writing."""
        page = self._page
        block = page.document().findBlock(mark.start)
        origin = page.blockBoundingGeometry(block).topLeft() + page.contentOffset()
        layout, start = block.layout(), mark.start - block.position()
        first, last = (
            layout.lineForTextPosition(at) for at in (start, start + mark.end - mark.start)
        )
        if not (first.isValid() and last.isValid()):
            return
        for number in range(first.lineNumber(), last.lineNumber() + 1):
            line = layout.lineAt(number)
            y = origin.y() + line.y() + line.ascent() + min(line.descent() - 2, line.ascent() / 5)
            for run in line.glyphRuns(start, mark.end - mark.start):
                box = run.boundingRect()
                yield QLineF(origin.x() + box.left(), y, origin.x() + box.right(), y)

    def _paint(self, painter: QPainter, region: QRect) -> None:
        if not self.marks:
            return
        start, end = self._page.range_in(region)
        size = max(1.0, self._page.font().pointSizeF() / 14)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for mark in self.marks:
            if start <= mark.end and mark.start <= end:
                draw = _draw_dots if mark.misspelling.misplaced else _draw_wave
                for line in self.lines_under(mark):
                    draw(painter, line, size)
        painter.restore()


def _draw_wave(painter: QPainter, line: QLineF, size: float) -> None:
    steps = max(2, round(line.dx() / (3 * size)))
    step, swing = line.dx() / steps, 1.2 * size
    painter.setPen(QPen(colours().error, 1.4 * size, j=Qt.PenJoinStyle.RoundJoin))
    painter.drawPolyline(
        [
            QPointF(line.x1() + at * step, line.y1() + (-swing if at % 2 else swing))
            for at in range(steps + 1)
        ]
    )


def _draw_dots(painter: QPainter, line: QLineF, size: float) -> None:
    pen = QPen(colours().doubt, 2.2 * size, c=Qt.PenCapStyle.RoundCap)
    pen.setDashPattern([0.01, 2])
    painter.setPen(pen)
    painter.drawLine(line.translated(size, 0))
