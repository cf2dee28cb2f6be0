"""What the user is asked before an import, or before a change that cannot be undone."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from keyboard_app.ui.widgets.folders import documents_folder
from keyboard_app.ui.widgets.labels import message_box

_FILTERS = (
    "Documents and mail (*.txt *.md *.markdown *.html *.htm *.docx *.odt *.rtf *.pdf *.eml *.mbox)"
    ";;All files (*)"
)


def choose_files(parent: QWidget, then: Callable[[list[Path]], None]) -> None:
    start = str(documents_folder())
    if names := QFileDialog.getOpenFileNames(parent, "Import files", start, _FILTERS)[0]:
        then([Path(name) for name in names])


def choose_folder(parent: QWidget, then: Callable[[list[Path]], None]) -> None:
    if name := QFileDialog.getExistingDirectory(parent, "Import a folder", str(documents_folder())):
        then([Path(name)])


def ask(window: QWidget, headline: str, detail: str, *answers: str, drastic: bool = False) -> str:
    """One of the answers, or "" for Cancel, which is what Enter gives if it is `drastic`."""
    box = message_box(window, headline, detail)
    if not drastic:
        box.setIcon(QMessageBox.Icon.Question)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(cancel if drastic else buttons[0])
    box.exec()
    box.deleteLater()
    clicked = box.clickedButton()
    return answers[buttons.index(clicked)] if clicked in buttons else ""
