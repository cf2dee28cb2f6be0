"""Offers the assist once, above the page, where it takes no keys from the text."""

from PySide6.QtCore import Qt

from keyboard_app.assist.download import STANDARD
from keyboard_app.session.assist import AssistState
from keyboard_app.ui.assist.controller import AssistController
from keyboard_app.ui.assist.switch import DownloadBar
from keyboard_app.ui.widgets.access import announce
from keyboard_app.ui.widgets.labels import button, label, row
from keyboard_app.ui.widgets.notices import Banner

_OFFER = (
    "Would you like better suggestions? The assist, a small language model, saves about "
    f"{STANDARD.more_keys_saved} more keys in 100. It is a {STANDARD.download_mb} MB download, "
    "and your text stays on this computer."
)
_TEXTS = {
    AssistState.DOWNLOADING: "Downloading the assist. You can go on writing.",
    AssistState.LOADING: "Starting the assist…",
    AssistState.ON: "The assist is on. Its size and its switch are in Preferences.",
}


class AssistOffer(Banner):
    def __init__(self, controller: AssistController) -> None:
        super().__init__()
        self._driver = controller.driver
        self.text = label(_OFFER)
        self.progress = DownloadBar()
        self.progress.setFixedWidth(180)
        self.accept = button("Download", self._accept)
        self.decline = button("No thanks", self._decline)
        for each in self.accept, self.decline:
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the page
        layout = row(self.text, self.progress, self.accept, self.decline, wide=0)
        layout.setContentsMargins(16, 8, 12, 8)
        self.setLayout(layout)
        self.progress.hide()
        controller.changed.connect(self._follow)
        announce(self, _OFFER)

    def _accept(self) -> None:
        self._driver.choose(STANDARD)
        self._driver.switch_on()

    def _decline(self) -> None:
        if self._driver.state in (AssistState.DOWNLOADING, AssistState.LOADING):
            self._driver.switch_off()
        self.hide()

    def _follow(self) -> None:
        state = self._driver.state
        if state is AssistState.OFF:
            if self.accept.isHidden():  # it was cancelled, or a notice says why it failed
                self.hide()
            return
        self.accept.hide()
        self.progress.follow(self._driver)
        self.text.setText(_TEXTS[state])
        self.decline.setText("Dismiss" if state is AssistState.ON else "Cancel")
        self.decline.setAccessibleName(self.decline.text())
