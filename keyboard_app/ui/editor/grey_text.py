"""The first suggestion, painted after the caret. It is never part of the document."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QApplication

from keyboard_app.ui.editor.page import Page
from keyboard_app.ui.widgets.theme import blend, colours

_STRENGTH = 0.76  # paler than a caption, so that it is never taken for typed text


class GreyText:
    def __init__(self, page: Page) -> None:
        self.text = ""
        self._key = ""
        self._page = page
        self._area = QRect()
        page.overlays.append(self._paint)

    def show(self, text: str, key: str = "") -> None:
        """`key` is named after the text, where it is not the usual one."""
        if not text and not self.text:
            return
        self.text, self._key = text, key
        viewport, caret = self._page.viewport(), self._page.cursorRect()
        viewport.update(self._area)
        viewport.update(0, caret.top(), viewport.width(), 2 * caret.height() + 2)

    def _paint(self, painter: QPainter, _region: QRect) -> None:
        page = self._page
        if (
            not self.text
            or page.textCursor().block().textDirection() == Qt.LayoutDirection.RightToLeft
        ):
            return
        caret, metrics = page.cursorRect(), QFontMetricsF(page.font())
        right = page.viewport().width()
        self._area = QRect(0, caret.top(), right, 2 * caret.height() + 2)
        painter.setFont(page.font())
        painter.setPen(blend(colours().page, colours().faint, _STRENGTH))
        at = QPointF(caret.left() + 1, caret.top() + metrics.ascent())
        text = self.text
        if at.x() + metrics.horizontalAdvance(text) > right and page.textCursor().atEnd():
            fitting = metrics.elidedText(text, Qt.TextElideMode.ElideRight, right - at.x())
            cut = fitting.rfind(" ") + 1
            painter.drawText(at, text[:cut])
            at = QPointF(page.document().documentMargin(), at.y() + caret.height())
            text = text[cut:]
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, right - at.x())
        painter.drawText(at, text)
        if self._key:
            self._paint_key(painter, at + QPointF(metrics.horizontalAdvance(text + "  "), 0), right)

    def _paint_key(self, painter: QPainter, at: QPointF, right: int) -> None:
        font = QApplication.font()  # the page's may be widely spaced
        font.setPointSizeF(max(8, painter.font().pointSizeF() * 0.6))
        metrics = QFontMetricsF(font)
        width, height = metrics.horizontalAdvance(self._key) + 10, metrics.height() + 1
        box = QRectF(int(at.x()) + 0.5, int(at.y() - metrics.ascent()) - 1.5, width, height)
        if box.right() < right:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self._key)
            painter.setPen(colours().line)
            painter.drawRoundedRect(box, 4, 4)
