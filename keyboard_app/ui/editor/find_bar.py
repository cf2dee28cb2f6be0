"""Find and replace."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextDocument
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QLineEdit, QWidget

from keyboard_app.ui.editor.editor import Editor
from keyboard_app.ui.widgets.access import named
from keyboard_app.ui.widgets.labels import button

_Flag = QTextDocument.FindFlag


class FindBar(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.wanted = named(QLineEdit(placeholderText="Find"), "Find")
        self.replacement = named(QLineEdit(placeholderText="Replace with"), "Replace with")
        self.match_case = named(QCheckBox("Match &case"), "Match case")
        self.outcome = named(QLabel(), "Outcome")
        grid = QGridLayout(self)
        grid.setContentsMargins(10, 8, 10, 8)
        grid.setColumnMinimumWidth(0, self.fontMetrics().horizontalAdvance("Replace with") + 20)
        grid.addWidget(self.wanted, 0, 0)
        grid.addWidget(self.replacement, 1, 0)
        for text, command, row, column in (
            ("&Next", self.find_next, 0, 1),
            ("&Previous", self.find_previous, 0, 2),
            ("&Replace", self.replace, 1, 1),
            ("Replace &all", self.replace_all, 1, 2),
            ("Close", self.close_bar, 0, 3),
        ):
            control = button(text, command)
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            control.setMinimumWidth(self.fontMetrics().horizontalAdvance(text) + 10)
            grid.addWidget(control, row, column)
        grid.addWidget(self.match_case, 1, 3)
        grid.addWidget(self.outcome, 2, 0, 1, 4)
        self._report("")
        self.wanted.textEdited.connect(self._find_as_typed)
        self.wanted.returnPressed.connect(self.find_next)
        self.replacement.returnPressed.connect(self.replace)

    def open_bar(self) -> None:
        selected = self._editor.session.caret().selected
        if selected and "\n" not in selected:
            self.wanted.setText(selected)
        self._report("")
        self.show()
        self.wanted.selectAll()
        self.wanted.setFocus()

    def close_bar(self) -> None:
        self._editor.setFocus()
        self.hide()

    def find_next(self) -> None:
        self._find(self._editor.textCursor().selectionEnd(), 0, _Flag(0))

    def find_previous(self) -> None:
        start = self._editor.textCursor().selectionStart()
        self._find(start, self._editor.length(), _Flag.FindBackward)

    def replace(self) -> None:
        if self.wanted.text() and self._pattern().fullmatch(self._editor.session.caret().selected):
            self._editor.insert_unlearned(self.replacement.text())
        self.find_next()

    def replace_all(self) -> None:
        """As one edit from the first match to the last, which is quick and one step to undo."""
        editor, pattern = self._editor, self._pattern()
        whole = editor.excerpt(0, editor.length())
        found = [match.span() for match in pattern.finditer(whole.text) if match[0]]
        if not found:
            self._report("Not found")
            return
        start, end = found[0][0], found[-1][1]
        editor.session.learner.learn_everything()
        editor.select(whole.position(start), whole.position(end))
        text = self.replacement.text().join(pattern.split(whole.text[start:end]))
        self._report(f"Replaced {len(found):,}" if editor.insert_unlearned(text) else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close_bar()
        else:
            super().keyPressEvent(event)

    def _pattern(self) -> re.Pattern[str]:
        # Qt's own search takes a no-break space for a space.
        wanted = re.escape(self.wanted.text()).replace("\\ ", "[ \u00a0]")
        return re.compile(wanted, 0 if self.match_case.isChecked() else re.IGNORECASE)

    def _find_as_typed(self) -> None:
        self._find(self._editor.textCursor().selectionStart(), 0, _Flag(0))

    def _find(self, start: int, restart: int, flags: QTextDocument.FindFlag) -> None:
        if self.match_case.isChecked():
            flags |= _Flag.FindCaseSensitively
        for position in (start, restart):
            found = self._editor.document().find(self.wanted.text(), position, flags)
            if not found.isNull():
                self._editor.setTextCursor(found)
                self._report("")
                return
        self._report("Not found" if self.wanted.text() else "")

    def _report(self, outcome: str) -> None:
        self.outcome.setText(outcome)
        self.outcome.setVisible(bool(outcome))
