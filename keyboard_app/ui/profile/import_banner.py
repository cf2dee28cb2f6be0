"""An import's progress, and then its report. Not a dialog, which would take the typist's keys."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QProgressBar, QPushButton, QVBoxLayout, QWidget

from keyboard_app.ui.profile.importer import Importer
from keyboard_app.ui.widgets.access import announce, named
from keyboard_app.ui.widgets.labels import button, label, row
from keyboard_app.ui.widgets.notices import Banner
from keyboard_app.worker import Outcome

_MOST_LINES_SHOWN = 5


class ImportBanner(Banner):
    def __init__(self, importer: Importer, parent: QWidget) -> None:
        super().__init__(parent)
        self.report = label()
        self.activity = label()
        self.activity.setWordWrap(False)
        self.bar = named(QProgressBar(), "Progress of the import")
        self.bar.setFixedWidth(150)
        self.cancel = named(button("Cancel", importer.cancel), "Cancel the import")
        self.dismiss = named(button("Dismiss", self._dismiss), "Dismiss the report")
        self.skipped = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Skipped files")
        self._lay_out()
        importer.progressed.connect(self._show_progress)
        importer.ended.connect(self._show_outcome)
        self._set_running(False)
        self._dismiss()
        if importer.busy:
            self._show_progress(*importer.step)

    def _lay_out(self) -> None:
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 8, 12, 8)
        column.addLayout(row(self.activity, self.bar, self.cancel, wide=0))
        column.addLayout(row(self.report, self.dismiss, wide=0))
        column.addWidget(self.skipped)
        for each in self.findChildren(QPushButton):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the page

    def _show_progress(self, fraction: float, activity: str) -> None:
        if not fraction and self.bar.isHidden() and self.skipped.isHidden():
            self._dismiss()  # an earlier report stays only if it names files that were missed
        self.activity.setText(f"{activity}…")
        self.bar.setValue(round(100 * fraction))
        self._set_running(True)
        self.show()

    def _show_outcome(self, outcome: Outcome) -> None:
        text = outcome.error or "The import was cancelled."
        if report := outcome.result:
            text = " ".join(report.summary())
            self._add_details(report.details())
        self.report.setText(text)
        self.report.show()
        self.dismiss.show()
        self._set_running(False)
        self.show()
        announce(self, text)

    def _add_details(self, details: list[str]) -> None:
        if details:
            self.skipped.appendPlainText("\n".join(details))
            self.skipped.moveCursor(self.skipped.textCursor().MoveOperation.Start)
            lines = min(self.skipped.blockCount() + 1, _MOST_LINES_SHOWN)
            self.skipped.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 12)
            self.skipped.show()

    def _set_running(self, running: bool) -> None:
        for widget in self.activity, self.bar, self.cancel:
            widget.setVisible(running)

    def _dismiss(self) -> None:
        self.skipped.clear()
        for widget in self.report, self.dismiss, self.skipped:
            widget.hide()
        if self.bar.isHidden():
            self.hide()
