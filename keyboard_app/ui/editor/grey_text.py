"""The first suggestion or its phrase, painted after the caret. It is never part of the document."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QApplication

from keyboard_app.ui.editor.page import Page
from keyboard_app.ui.widgets.theme import blend, colours

_STRENGTH = 0.76  # paler than a caption, so that it is never taken for typed text
_LINE_BREAK = " ↵ "


class GreyText:
    def __init__(self, page: Page) -> None:
        self.text = ""
        self._key = ""
        self._page = page
        self._area = QRect()
        page.overlays.append(self._paint)
        page.document().contentsChanged.connect(lambda: self.show(""))  # until the next is known

    def show(self, text: str, key: str = "") -> None:
        """`key` is named after the text, where it is not the usual one."""
        if not text and not self.text:
            return
        self.text, self._key = text, key
        self._page.viewport().update(self._area)
        if text:
            self._page.viewport().update(self._area_of(len(self.lines())))

    def lines(self) -> list[str]:
        """As painted: on as many lines as are free below the caret, and cut short after those."""
        page, caret = self._page, self._page.cursorRect()
        metrics, right = QFontMetricsF(page.font()), page.viewport().width()
        room, rest = right - caret.left() - 1.0, self.text
        if "\n" not in rest and metrics.horizontalAdvance(rest) <= room:
            return [rest]
        lines = []
        for _ in range(self._free_lines()):
            line, is_broken, later = rest.partition("\n")
            if metrics.horizontalAdvance(line) > room:
                cut = metrics.elidedText(line, Qt.TextElideMode.ElideRight, room).rfind(" ") + 1
                line, later = rest[:cut], rest[cut:]
            elif not is_broken:
                break
            lines.append(line)
            room, rest = right - 2 * page.document().documentMargin(), later
        rest = _LINE_BREAK.join(filter(None, rest.split("\n")))
        return [*lines, metrics.elidedText(rest, Qt.TextElideMode.ElideRight, room)]

    def _free_lines(self) -> int:
        page, caret = self._page, self._page.cursorRect()
        in_view = (page.viewport().height() - caret.bottom()) // caret.height()
        block = page.textCursor().block()
        for empty in range(in_view):
            if not (block := block.next()).isValid():
                break
            if block.length() > 1:
                return empty
        return in_view

    def _area_of(self, lines: int) -> QRect:
        caret = self._page.cursorRect()
        return QRect(0, caret.top(), self._page.viewport().width(), (lines + 1) * caret.height())

    def _paint(self, painter: QPainter, _region: QRect) -> None:
        page = self._page
        if (
            not self.text
            or page.textCursor().block().textDirection() == Qt.LayoutDirection.RightToLeft
        ):
            return
        caret, metrics, lines = page.cursorRect(), QFontMetricsF(page.font()), self.lines()
        self._area = self._area_of(len(lines))
        painter.setFont(page.font())
        painter.setPen(blend(colours().page, colours().faint, _STRENGTH))
        for number, line in enumerate(lines):
            left = page.document().documentMargin() if number else caret.left() + 1
            at = QPointF(left, caret.top() + number * caret.height() + metrics.ascent())
            painter.drawText(at, line)
        if self._key:
            at += QPointF(metrics.horizontalAdvance(lines[-1] + "  "), 0)
            self._paint_key(painter, at, is_free_below=len(lines) <= self._free_lines())

    def _paint_key(self, painter: QPainter, at: QPointF, is_free_below: bool) -> None:
        page, font = self._page, QApplication.font()  # the page's may be widely spaced
        right = page.viewport().width()
        font.setPointSizeF(max(8, painter.font().pointSizeF() * 0.6))
        metrics = QFontMetricsF(font)
        width, height = metrics.horizontalAdvance(self._key) + 10, metrics.height() + 1
        box = QRectF(int(at.x()) + 0.5, int(at.y() - metrics.ascent()) - 1.5, width, height)
        if box.right() >= right and is_free_below:
            box.translate(0, page.cursorRect().height())
            box.moveLeft(int(page.document().documentMargin()) + 0.5)
        if box.right() < right:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self._key)
            painter.setPen(colours().line)
            painter.drawRoundedRect(box, 4, 4)
