"""A Qt editor, a line and a password field, which keep their texts in the file named first."""

import json
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget


def write(*_):
    texts = [editor.toPlainText(), line.text(), password.text()]
    focus = next((index for index, field in enumerate(fields) if field.hasFocus()), None)
    draft = report.with_suffix(".new")
    draft.write_text(json.dumps({"texts": texts, "focus": focus}))
    draft.replace(report)


report = Path(sys.argv[1])
app = QApplication([])
app.setApplicationName(sys.argv[2])
editor, line = QPlainTextEdit(tabChangesFocus=True), QLineEdit()
password = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
fields = [editor, line, password]
window = QWidget(windowTitle=report.name)
layout = QVBoxLayout(window)
layout.setContentsMargins(0, 0, 0, 0)
for field in fields:
    layout.addWidget(field)
    field.textChanged.connect(write)
app.focusChanged.connect(write)
window.resize(600, 240)
window.show()
write()
app.exec()
