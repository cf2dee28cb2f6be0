"""The page of Preferences that chooses the assist's size, switches it on, and removes it."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QFileDialog,
    QGridLayout,
    QProgressBar,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)

from keyboard_app.assist.download import (
    FILES,
    SIZES,
    Model,
    Size,
    bytes_on_disk,
    missing_files,
)
from keyboard_app.session.assist import AssistDriver, AssistState
from keyboard_app.ui.assist.controller import AssistController
from keyboard_app.ui.widgets.access import announce, named
from keyboard_app.ui.widgets.labels import button, caption, label, row

_MEGABYTE = 10**6
_ABOUT = (
    "A small language model reads along as you write in English, and guesses your next word far "
    "more often. Your text stays on this computer."
)
_STATUS = {
    AssistState.OFF: "The assist is off.",
    AssistState.DOWNLOADING: "Downloading from Hugging Face. You can go on writing.",
    AssistState.LOADING: "Starting…",
    AssistState.ON: "The assist is on. Switch it off to choose another size.",
}


class DownloadBar(QProgressBar):
    def __init__(self) -> None:
        super().__init__()
        named(self, "Download").setFormat("%v of %m MB")

    def follow(self, driver: AssistDriver) -> None:
        self.setVisible(driver.state is AssistState.DOWNLOADING)
        if isinstance(model := driver.model, Size):
            self.setMaximum(model.download_mb)
            self.setValue(min(driver.received // _MEGABYTE, model.download_mb))


class ModelChoice:
    """A radio button, what that model costs and gains, and a button that frees its space."""

    def __init__(self, grid: QGridLayout, title: str, about: str) -> None:
        self.radio = named(QRadioButton(title), title)
        self.radio.setAccessibleDescription(about)
        self.about = caption(about)
        self.about.setIndent(22)
        self.remove = button("Remove", bool)
        line = grid.rowCount()
        grid.addWidget(self.radio, line, 0)
        grid.addWidget(self.about, line + 1, 0)
        grid.addWidget(self.remove, line, 1, 2, 1)
        grid.setRowMinimumHeight(line + 2, 10)

    def show_space(self, model: Model | None) -> None:
        size = bytes_on_disk(model) if model else 0
        self.remove.setVisible(bool(size))
        self.remove.setText(f"Remove ({size // _MEGABYTE:,} MB)")


class AssistSwitch(QWidget):
    def __init__(self, controller: AssistController) -> None:
        super().__init__()
        self._driver = driver = controller.driver
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(0, 1)
        self.sizes = {size: ModelChoice(grid, _title(size), _costs(size)) for size in SIZES}
        self.own = ModelChoice(grid, "A model in a &folder…", "")
        self.progress = DownloadBar()
        self.status = label()
        self.button = button("", self._switch)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 16, 16, 16)
        column.setSpacing(10)
        column.addWidget(label(_ABOUT))
        column.addLayout(grid)
        column.addStretch()
        column.addWidget(self.progress)
        column.addLayout(row(self.status, self.button, wide=0))
        for size, choice in self.sizes.items():
            choice.radio.clicked.connect(partial(self._choose, size))
            choice.remove.clicked.connect(partial(self._remove, size))
            named(choice.remove, f"Remove the {size.name} model")
        self.own.radio.clicked.connect(self._ask_for_folder)
        self.own.remove.clicked.connect(lambda: driver.remove(driver.model))
        named(self.own.remove, "Remove the converted copy of the folder's model")
        controller.changed.connect(self._show_state)
        self._show_state()

    def showEvent(self, event: QShowEvent) -> None:
        self._driver.time_this_computer()

    def _choose(self, size: Size, *_: object) -> None:
        self._driver.choose(size)

    def _remove(self, size: Size, *_: object) -> None:
        self._driver.remove(size)

    def _switch(self) -> None:
        if self._driver.state is AssistState.OFF:
            self._driver.switch_on()
        else:
            self._driver.switch_off()

    def _ask_for_folder(self) -> None:
        start = model if isinstance(model := self._driver.model, Path) else Path.home()
        if chosen := QFileDialog.getExistingDirectory(self, "The model's folder", str(start)):
            self._driver.choose(Path(chosen))
        self._show_state()

    def _show_state(self) -> None:
        driver, state, model = self._driver, self._driver.state, self._driver.model
        (self.own if isinstance(model, Path) else self.sizes[model]).radio.setChecked(True)
        folder = model if isinstance(model, Path) else None
        for each, choice in [*self.sizes.items(), (folder, self.own)]:
            choice.radio.setEnabled(state is AssistState.OFF)
            choice.show_space(each if state in (AssistState.OFF, AssistState.ON) else None)
        for size, choice in self.sizes.items():
            title = _title(size) + " (recommended for this computer)" * (size == driver.recommended)
            named(choice.radio, title).setText(title)
        self.own.about.setText(str(folder or f"It must hold {', '.join(FILES)}."))
        self.progress.follow(driver)
        named(self.button, action := _action(state, model)).setText(action)
        if (status := driver.problem or _STATUS[state]) != self.status.text():
            self.status.setText(status)
            announce(self.status, status)


def _title(size: Size) -> str:
    return f"&{size.name.capitalize()}"


def _costs(size: Size) -> str:
    return (
        f"Saves about {size.more_keys_saved} more keys in 100. "
        f"A {size.download_mb} MB download, which takes {size.disk_mb:,} MB of disk and "
        f"{size.memory_mb} MB of memory."
    )


def _action(state: AssistState, model: Model) -> str:
    if state is not AssistState.OFF:
        return "Switch &off" if state is AssistState.ON else "Ca&ncel"
    is_absent = isinstance(model, Size) and missing_files(model.folder)
    return "Download and switch &on" if is_absent else "Switch &on"
