"""A read-only table that costs the same however many rows it has."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from keyboard_app.ui.widgets.theme import colours

Index = QModelIndex | QPersistentModelIndex
Cells = Sequence[str]

_Role = Qt.ItemDataRole
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Table(QTableView):
    """The first `wide` columns hold text and share the width; the others hold figures."""

    chosen_changed = Signal(bool)  # whether any row is selected

    def __init__(self, name: str, *headings: str, wide: int = 1) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._rows = _Rows(headings, wide, self)
        self._when_empty, self._line = "", self.fontMetrics().height()
        self.setModel(self._rows)
        self.selectionModel().selectionChanged.connect(self._tell_chosen)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setAlternatingRowColors(True)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        header.setResizeContentsPrecision(40)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        for column in range(wide):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        self._fit_figures()

    @property
    def rows(self) -> Sequence[Cells]:
        return self._rows.rows

    def show_rows(self, rows: Sequence[Cells], when_empty: str = "") -> None:
        """The selection stays with its rows, by their first cells."""
        self._when_empty = when_empty
        self.viewport().update()
        if rows == self.rows:
            return
        place, chosen = self.currentIndex().row(), self.chosen()
        self._rows.replace(rows)
        self._fit_figures()
        if rows and len(chosen) == 1:
            same = (at for at, cells in enumerate(rows) if cells[0] == chosen[0])
            self.selectRow(next(same, min(place, len(rows) - 1)))
        else:
            self._tell_chosen()

    def chosen(self) -> list[str]:
        """The first cell of each selected row."""
        spans = self.selectionModel().selection()
        places = {
            at
            for span in map(spans.at, range(spans.count()))
            for at in range(span.top(), span.bottom() + 1)
        }
        return [self.rows[at][0] for at in sorted(places)]

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def changeEvent(self, event: QEvent) -> None:
        before = self.verticalHeader().defaultSectionSize()
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self._line != self.fontMetrics().height():
            padding, self._line = before - self._line, self.fontMetrics().height()
            self.verticalHeader().setDefaultSectionSize(self._line + padding)
            self._fit_figures()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        by_key = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        if by_key and not self.selectionModel().hasSelection():
            self.selectRow(self.currentIndex().row())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            paint_placeholder(self.viewport(), self._when_empty)

    def _fit_figures(self) -> None:
        for column in range(self._rows.wide, self._rows.columnCount()):
            self.resizeColumnToContents(column)
            self.setColumnWidth(column, self.columnWidth(column) + 14)

    def _tell_chosen(self) -> None:
        self.chosen_changed.emit(self.selectionModel().hasSelection())


def paint_placeholder(widget: QWidget, text: str) -> None:
    with QPainter(widget) as painter:
        painter.setPen(colours().faint)
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        painter.drawText(widget.rect().adjusted(16, 0, -16, 0), flags, text)


class _Rows(QAbstractTableModel):
    def __init__(self, headings: Cells, wide: int, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: Sequence[Cells] = []
        self.wide = wide
        self._headings = headings

    def replace(self, rows: Sequence[Cells]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._headings)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        return self._cell(self.rows[index.row()], index.column(), role)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        is_column = orientation == Qt.Orientation.Horizontal
        return self._cell(self._headings, section, role) if is_column else None

    def _cell(self, cells: Cells, column: int, role: int) -> Any:
        if role == _Role.TextAlignmentRole:
            return _LEFT if column < self.wide else _RIGHT
        return cells[column] if role == _Role.DisplayRole else None
