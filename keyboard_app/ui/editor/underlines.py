"""Paints the underlines: a red wave for a misspelling, blue dots for a word out of place."""

from collections.abc import Iterator
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRect, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from keyboard_app.session.proofreader import Mark, Proofreader
from keyboard_app.ui.editor.page import Page
from keyboard_app.ui.widgets.theme import colours

_HALF_HEIGHT = 2


class Underlines:
    def __init__(self, page: Page, proofreader: Proofreader) -> None:
        self._page, self._proofreader = page, proofreader
        page.overlays.append(self._paint)
        proofreader.marks_changed.connect(page.viewport().update)

    def lines_under(self, mark: Mark) -> Iterator[QLineF]:
        below = self._page.font().pointSizeF() / 4.5
        return (line.translated(0, below) for line in self._page.baselines(mark.start, mark.end))

    def _paint(self, painter: QPainter, region: QRect) -> None:
        if not self._proofreader.marks:
            return
        start, end = self._page.range_in(region)
        size = max(1.0, self._page.font().pointSizeF() / 14)
        scale = self._page.devicePixelRatioF()
        for mark in self._proofreader.marks:
            if start <= mark.end and mark.start <= end:
                misplaced = mark.misspelling.misplaced
                colour = colours().doubt if misplaced else colours().error
                for line in self.lines_under(mark):
                    image = _underline(misplaced, round(line.dx()), size, scale, colour.rgb())
                    painter.drawImage(
                        round(line.x1()), round(line.y1() - _HALF_HEIGHT * size), image
                    )


@lru_cache(maxsize=256)
def _underline(dotted: bool, width: int, size: float, scale: float, colour: int) -> QImage:
    """Kept, since stroking a wave takes ten times as long as copying one."""
    middle = _HALF_HEIGHT * size
    pixels = QSizeF(width + 1, 2 * middle + 1) * scale
    image = QImage(pixels.toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(scale)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if dotted:
            painter.setPen(QPen(QColor(colour), 2.4 * size, c=Qt.PenCapStyle.RoundCap))
            for x in range(round(2 * size), width, round(5 * size)):
                painter.drawPoint(QPointF(x, middle))
        else:
            painter.setPen(QPen(QColor(colour), 1.4 * size, j=Qt.PenJoinStyle.RoundJoin))
            corners = enumerate(range(0, width + 1, round(3 * size)))
            painter.drawPolyline([QPointF(x, middle + 1.2 * size * (-1) ** n) for n, x in corners])
    return image
