"""Choosing a file's encoding from how its text looks in each."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from keyboard_app.documents.previews import Preview
from keyboard_app.ui.widgets.access import named
from keyboard_app.ui.widgets.labels import label
from keyboard_app.ui.widgets.sizes import fit_to_screen

_Button = QDialogButtonBox.StandardButton


def choose_encoding(
    window: QWidget, name: str, rows: Sequence[Preview], current: str
) -> str | None:
    dialog = QDialog(window)
    dialog.setWindowTitle("Choose an encoding")
    table = named(QTreeWidget(), "Encodings")
    table.setRootIsDecorated(False)
    table.setAllColumnsShowFocus(True)
    table.setHeaderLabels(["Encoding", "The text would read"])
    line = dialog.fontMetrics().height()
    for row in rows:
        QTreeWidgetItem(table, [row.name, row.text]).setSizeHint(1, QSize(0, line * 3 // 2))
    table.setColumnWidth(0, table.sizeHintForColumn(0) + line)
    place = next((at for at, row in enumerate(rows) if row.encoding == current), 0)
    table.setCurrentIndex(table.model().index(place, 0))
    table.itemDoubleClicked.connect(dialog.accept)
    buttons = QDialogButtonBox(_Button.Open | _Button.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    layout = QVBoxLayout(dialog)
    layout.addWidget(label(f"Choose the line in which “{name}” looks right."))
    layout.addWidget(table)
    layout.addWidget(buttons)
    fit_to_screen(dialog, 44, 28)
    accepted = dialog.exec()
    dialog.deleteLater()
    return rows[table.currentIndex().row()].encoding if accepted else None
