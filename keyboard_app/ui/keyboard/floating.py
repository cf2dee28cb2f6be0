"""The on-screen keyboard as a window that never takes the focus, and types into other programs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QByteArray, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QFont, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QPushButton, QVBoxLayout, QWidget

from keyboard_app.desktop.focus import Focus
from keyboard_app.desktop.system import LOOK_EVERY_MS, Desktop, on_wayland
from keyboard_app.desktop.typist import Typist
from keyboard_app.engine import Engine
from keyboard_app.session.assist import AssistDriver
from keyboard_app.session.view import CandidateKind
from keyboard_app.ui.keyboard.keys import ScreenKeyboard
from keyboard_app.ui.keyboard.pointer_aids import PointerAids
from keyboard_app.ui.profile.settings import Settings
from keyboard_app.ui.widgets.access import literal, named
from keyboard_app.ui.widgets.alarm import drive
from keyboard_app.ui.widgets.courier import Courier
from keyboard_app.ui.widgets.labels import LiveLabel, button, row
from keyboard_app.ui.widgets.notices import Notices
from keyboard_app.ui.widgets.speech import Speech
from keyboard_app.ui.widgets.strip import Strip
from keyboard_app.ui.widgets.theme import apply_theme

_FIRST_SIZE = QSize(860, 350)
_LEAST_SIZE = QSize(560, 240)
_STEP = 1.15  # of Larger and Smaller
_SYNC_MS = 1000
_FLAGS = (
    Qt.WindowType.Tool | Qt.WindowType.WindowStaysOnTopHint | Qt.WindowType.WindowDoesNotAcceptFocus
)
_TIPS = (
    "Remember the words that you write in this program",
    "Suggest nothing and keep nothing, as for a password",
    "Say the suggestion under the pointer",
    "Go to the top of the screen, or back to the bottom",
)
_SILENCES = {
    "private": "Private",
    "password": "A password",
    "address": "An address",
    "number": "A number",
    "terminal": "A terminal",
    "password manager": "A password manager",
}


class FloatingKeyboard(QWidget):
    def __init__(self, engine: Engine, desktop: Desktop, assist: bool) -> None:
        super().__init__(None, _FLAGS)
        self.setWindowTitle("Floating keyboard")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_AlwaysShowToolTips)  # it is never active
        self.engine = engine
        self.notices = Notices()
        self.settings = Settings(engine, self.notices)
        self.typist = Typist(engine, self.settings.current, desktop)
        self.session = self.typist.session
        self.strip, self.keys, self.status = Strip(), ScreenKeyboard(self.typist), LiveLabel()
        self.strip.names_keys = False
        self.learn = _switch("Learn", self.typist.allow_learning)
        self.private = _switch("Private", partial(setattr, self.typist, "private"))
        self.speech = Speech(self.session, self.strip, self.notices)
        self.speak = _switch("Speak", lambda on: self.settings.change(say_pointed=on))
        self.assist = AssistDriver(engine, Courier(self).post)
        self._follows_assist_setting = not assist
        self.setMinimumSize(_LEAST_SIZE)
        self._lay_out()
        self.aids = PointerAids(self, self.session, self.findChildren(QAbstractButton))
        self._timers = [self._every(LOOK_EVERY_MS, self._look), self._every(_SYNC_MS, self._sync)]
        drive(self.session.agenda, self)
        self.strip.chosen.connect(self.typist.take)
        self.session.view_changed.connect(self._show_view)
        self.session.learner.failed.connect(self.notices.show_once)
        self.typist.state_changed.connect(self._show_switches)
        self.settings.changed.connect(self._apply_preferences)
        self.assist.refined.connect(self.session.refresh)
        self.assist.failed.connect(self.notices.show_once)
        self._take_place()
        self._apply_preferences()
        self._sync()
        if assist:
            self.assist.resume()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_strip()

    def closeEvent(self, event: QCloseEvent) -> None:
        for timer in self._timers:
            timer.stop()
        self.settings.keep("float_place", bytes(self.saveGeometry().data()).hex())
        self.speech.close()
        self.typist.close()
        self.assist.close()

    def _lay_out(self) -> None:
        controls = [
            self.learn,
            self.private,
            self.speak,
            button("Move", self._move_away),
            named(button("−", partial(self._scale, 1 / _STEP)), "Smaller"),
            named(button("+", partial(self._scale, _STEP)), "Larger"),
            button("Close", self.close),
        ]
        for each, tip in zip(controls, _TIPS, strict=False):
            each.setToolTip(tip)  # which a screen reader takes as its description
        for each in controls[1:]:
            each.setFixedWidth(self.fontMetrics().horizontalAdvance(each.text()) + 24)
        bar = row(self.status, *controls, wide=0)
        bar.setContentsMargins(10, 4, 8, 4)
        bar.setSpacing(4)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.notices)
        column.addLayout(bar)
        column.addWidget(self.strip)
        column.addWidget(self.keys, 1)
        for control in self.findChildren(QAbstractButton):
            control.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def _every(self, milliseconds: int, call: Callable[[], None]) -> QTimer:
        timer = QTimer(self)
        timer.timeout.connect(call)
        timer.start(milliseconds)
        return timer

    def _look(self) -> None:
        with self.notices.reporting():
            self.typist.look()

    def _sync(self) -> None:
        """Preferences are changed in the editor, which is another process."""
        self.engine.sync()
        self.settings.reload()
        self._follow_theme()
        self._show_switches()
        if self._follows_assist_setting:
            self.assist.follow_settings()
        self.notices.show_once(self.engine.profile.notice)

    def _apply_preferences(self) -> None:
        self.session.preferences = self.settings.current.for_pointer()
        self._follow_theme()
        self.speak.setChecked(self.settings.current.say_pointed)
        self._fit_strip()
        self.session.refresh()

    def _follow_theme(self) -> None:
        apply_theme(self.settings.current.theme, self.settings.current.tint)

    def _fit_strip(self) -> None:
        """The words grow with the keys, and stay in one row."""
        preferences, font = self.session.preferences, QFont(self.font())
        font.setFamily(preferences.font or font.family())
        room = self.width() / max(preferences.suggestions, 5) / 8
        font.setPointSizeF(max(8, min(self.height() / 21, room)))
        self.strip.set_up(preferences.suggestions, font)

    def _show_view(self) -> None:
        view, typist = self.session.view, self.typist
        self.strip.show_view(view, self.settings.current)
        if view.candidates and view.candidates[0].kind is CandidateKind.CORRECTION:
            text = f"In place of “{view.misspelt}”:"
        elif view.phrase:
            text = "Phrase: " + " ".join(view.phrase.split())
        elif typist.silence in _SILENCES:
            text = f"{_SILENCES[typist.silence]}: nothing is suggested or kept"
        else:
            usual = f"Typing into {typist.focus.program}" if typist.focus.program else ""
            if on_wayland() and typist.focus != Focus():  # a field, in a program with no name
                usual = usual or "Typing into the active window"
            text = usual or "Click where the text should go"
        self.status.show_text(text)

    def _show_switches(self) -> None:
        typist = self.typist
        text = f"Learn in {typist.focus.program[:16]}" if typist.can_learn else "Learn"
        named(self.learn, text).setText(literal(text))
        self.learn.setEnabled(typist.can_learn)
        self.learn.setChecked(typist.learns)

    def _room(self) -> QRect:
        """Where the keyboard may be, less its frame, whose size is known only once it shows."""
        title = max(self.geometry().top() - self.frameGeometry().top(), 28)
        return self.screen().availableGeometry().adjusted(4, title, -4, -6)

    def _take_place(self) -> None:
        stored = str(self.engine.profile.setting("float_place", ""))
        if not self.restoreGeometry(QByteArray.fromHex(stored.encode())):
            room = self._room()
            box = QRect(
                room.topLeft(), _FIRST_SIZE.boundedTo(QSize(room.width(), room.height() * 7 // 10))
            )
            self._put(box, room.center().x(), at_top=False)

    def _is_high(self) -> bool:
        return self.geometry().center().y() < self._room().center().y()

    def _move_away(self) -> None:
        """Dragging is hard, so one click swaps between the top and the bottom of the screen."""
        self._put(self.geometry(), self.geometry().center().x(), at_top=not self._is_high())

    def _scale(self, factor: float) -> None:
        box = QRect(self.pos(), (self.size() * factor).boundedTo(self._room().size()))
        self._put(box, self.geometry().center().x(), self._is_high())

    def _put(self, box: QRect, middle: int, at_top: bool) -> None:
        room = self._room()
        box.setSize(box.size().expandedTo(_LEAST_SIZE))
        box.moveLeft(max(min(middle - box.width() // 2, room.right() - box.width()), room.left()))
        box.moveTop(room.top()) if at_top else box.moveBottom(room.bottom())
        self.setGeometry(box)


def _switch(text: str, change: Callable[[bool], object]) -> QPushButton:
    switch = named(QPushButton(text), text)
    switch.setCheckable(True)
    switch.setStyleSheet("QPushButton:checked { background: #ffd15c; color: black }")
    switch.clicked.connect(lambda: change(switch.isChecked()))
    return switch
