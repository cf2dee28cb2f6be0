"""What the user is asked and told about files."""

from enum import Enum

from PySide6.QtWidgets import QMessageBox, QWidget

from keyboard_app.ui.widgets.labels import message_box

Role = QMessageBox.ButtonRole


class Answer(Enum):
    """A button's label, and the role that places it as the platform expects."""

    OK = "OK", Role.AcceptRole
    SAVE = "&Save", Role.AcceptRole
    SAVE_AS = "Save &as…", Role.AcceptRole
    SAVE_AS_UTF8 = "&Save as UTF-8", Role.AcceptRole
    CHOOSE_ENCODING = "&Choose an encoding…", Role.AcceptRole
    RELOAD = "&Reload", Role.AcceptRole
    DISCARD = "&Don’t save", Role.DestructiveRole
    OVERWRITE = "&Overwrite", Role.DestructiveRole
    KEEP = "&Keep this version", Role.RejectRole
    CANCEL = "Cancel", Role.RejectRole


def tell(window: QWidget, headline: str, detail: str) -> None:
    _ask(window, headline, detail, Answer.OK)


def about_unsaved(window: QWidget, name: str) -> Answer:
    headline = f"Save the changes to “{name}”?"
    detail = "If you don’t save, they will be lost."
    return _ask(window, headline, detail, Answer.SAVE, Answer.DISCARD, Answer.CANCEL)


def about_overwriting(window: QWidget, name: str) -> Answer:
    detail = "Overwriting it loses those changes. Saving under another name keeps both versions."
    return _ask(window, _changed(name), detail, Answer.SAVE_AS, Answer.OVERWRITE, Answer.CANCEL)


def about_reloading(window: QWidget, name: str) -> Answer:
    return _ask(window, _changed(name), "Load the new version?", Answer.RELOAD, Answer.KEEP)


def about_utf8(window: QWidget, name: str, cause: str) -> Answer:
    detail = f"{cause} UTF-8 has every character."
    return _ask(window, f"Save “{name}” as UTF-8?", detail, Answer.SAVE_AS_UTF8, Answer.CANCEL)


def about_broken(window: QWidget, name: str, cause: str) -> Answer:
    return _ask(window, f"“{name}” was not opened.", cause, Answer.CHOOSE_ENCODING, Answer.CANCEL)


def _changed(name: str) -> str:
    return f"Another program has changed “{name}”."


def _ask(window: QWidget, headline: str, detail: str, *answers: Answer) -> Answer:
    """Enter gives the first answer and Esc the last, so neither may lose anything."""
    box = message_box(window, headline, detail)
    buttons = [box.addButton(*answer.value) for answer in answers]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    box.exec()
    box.deleteLater()
    clicked = box.clickedButton()
    return answers[buttons.index(clicked) if clicked in buttons else -1]
