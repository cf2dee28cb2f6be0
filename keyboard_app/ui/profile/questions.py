"""What the user is asked before an import, or before a change that cannot be undone."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget


def ask(window: QWidget, headline: str, detail: str, *answers: str, drastic: bool = False) -> str:
    """One of the answers, or "" for Cancel, which is what Enter gives if it is `drastic`."""
    box = QMessageBox(window)
    box.setIcon(QMessageBox.Icon.Warning if drastic else QMessageBox.Icon.Question)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(headline)
    box.setInformativeText(detail)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(cancel if drastic else buttons[0])
    box.exec()
    box.deleteLater()
    clicked = box.clickedButton()
    return answers[buttons.index(clicked)] if clicked in buttons else ""
