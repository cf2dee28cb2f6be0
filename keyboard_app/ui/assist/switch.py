"""The page of Preferences that switches the assist on."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFileDialog,
    QHBoxLayout,
    QLabel,
    QProgressBar,
    QPushButton,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)

from keyboard_app.assist.download import DOWNLOAD_BYTES, FILES, MODEL
from keyboard_app.ui.assist.controller import AssistController, State
from keyboard_app.ui.widgets.access import announce, named

_MEGABYTE = 10**6
_SIZE = DOWNLOAD_BYTES // _MEGABYTE
_ABOUT = (
    "A small neural language model reads along as you write, and guesses your next word far more "
    "often. It runs on this computer, so your text never leaves it, and takes about 800 MB of "
    "memory while it is on."
)
_STATUS = {
    State.OFF: "The assist is off.",
    State.DOWNLOADING: "Downloading. You can go on writing.",
    State.LOADING: "Starting…",
    State.ON: "The assist is on.",
}
_ACTIONS = {State.OFF: "Switch &on", State.ON: "Switch &off"}


class AssistSwitch(QWidget):
    def __init__(self, controller: AssistController) -> None:
        super().__init__()
        self._controller = controller
        download = f"&Download {MODEL.split('/')[1]} from Hugging Face ({_SIZE} MB, once)"
        self.from_hub = named(QRadioButton(download), download)
        self.from_folder = named(QRadioButton("Use a model in a &folder…"), "Use a model folder")
        self.folder = _paragraph("")
        self.folder.setIndent(22)
        self.progress = named(QProgressBar(maximum=_SIZE), "Download")
        self.progress.setFormat("%v of %m MB")
        self.status = _paragraph("")
        self.button = QPushButton(autoDefault=False)
        self._lay_out()
        self.from_hub.clicked.connect(lambda: controller.choose_folder(None))
        self.from_folder.clicked.connect(self._ask_for_folder)
        self.button.clicked.connect(self._switch)
        controller.changed.connect(self._show_state)
        self._show_state()

    def _lay_out(self) -> None:
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 16, 16, 16)
        column.setSpacing(10)
        for widget in (_paragraph(_ABOUT), self.from_hub, self.from_folder, self.folder):
            column.addWidget(widget)
        column.addStretch()
        column.addWidget(self.progress)
        row = QHBoxLayout()
        row.addWidget(self.status, 1)
        row.addWidget(self.button, alignment=Qt.AlignmentFlag.AlignVCenter)
        column.addLayout(row)

    def _switch(self) -> None:
        if self._controller.state is State.OFF:
            self._controller.switch_on()
        else:
            self._controller.switch_off()

    def _ask_for_folder(self) -> None:
        start = str(self._controller.folder or Path.home())
        if chosen := QFileDialog.getExistingDirectory(self, "The model's folder", start):
            self._controller.choose_folder(Path(chosen))
        self._show_state()

    def _show_state(self) -> None:
        state, folder = self._controller.state, self._controller.folder
        (self.from_folder if folder else self.from_hub).setChecked(True)
        for choice in (self.from_hub, self.from_folder, self.folder):
            choice.setEnabled(state is State.OFF)
        self.folder.setText(str(folder or f"It must hold {', '.join(FILES)}."))
        self.progress.setVisible(state is State.DOWNLOADING)
        self.progress.setValue(min(self._controller.received // _MEGABYTE, _SIZE))
        self.button.setText(_ACTIONS.get(state, "Ca&ncel"))
        named(self.button, self.button.text())
        status = self._controller.problem or _STATUS[state]
        if status != self.status.text():
            self.status.setText(status)
            announce(self.status, status)


def _paragraph(text: str) -> QLabel:
    return QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
