"""The on-screen keyboard. Its keys send real key events, so they work in any text field."""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDockWidget,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from keyboard_app.ui.editor.editor import Editor
from keyboard_app.ui.widgets.access import literal
from keyboard_app.ui.widgets.theme import application, blend, colours

_Key = Qt.Key
_ARROWS = (_Key.Key_Left, _Key.Key_Right, _Key.Key_Up, _Key.Key_Down)
_COLUMNS = 14
_GAP = 4
_TINTED = 5


@dataclass(frozen=True)
class KeyCap:
    label: str
    shifted: str = ""  # empty for a key that is not a character
    width: float = 1
    key: Qt.Key = _Key.Key_unknown
    name: str = ""  # where the label is a symbol


def _characters(plain: str, shifted: str) -> tuple[KeyCap, ...]:
    return tuple(map(KeyCap, plain, shifted))


_SHIFT = KeyCap("Shift", width=2, key=_Key.Key_Shift)
_PHRASE = KeyCap("Phrase", width=2, name="Take the whole phrase")
_SPACE = KeyCap("Space", width=6, key=_Key.Key_Space)
_ROWS = (
    (
        *_characters("1234567890-=", "!@#$%^&*()_+"),
        KeyCap("Backspace", width=2, key=_Key.Key_Backspace),
    ),
    (KeyCap("Tab", key=_Key.Key_Tab), *_characters("qwertyuiop[]\\", "QWERTYUIOP{}|")),
    (
        KeyCap("Esc", width=1.25, key=_Key.Key_Escape),
        *_characters("asdfghjkl;'", 'ASDFGHJKL:"'),
        KeyCap("Enter", width=1.75, key=_Key.Key_Return),
    ),
    (
        _SHIFT,
        *_characters("zxcvbnm,.?", "ZXCVBNM<>/"),
        KeyCap("↑", key=_Key.Key_Up, name="Up"),
        KeyCap("Del", key=_Key.Key_Delete, name="Delete"),
    ),
    (
        _PHRASE,
        *_characters("£", "€"),
        _SPACE,
        *_characters("!`", "–~"),
        KeyCap("←", key=_Key.Key_Left, name="Left"),
        KeyCap("↓", key=_Key.Key_Down, name="Down"),
        KeyCap("→", key=_Key.Key_Right, name="Right"),
    ),
)


class KeyButton(QAbstractButton):
    def __init__(self, cap: KeyCap, parent: QWidget) -> None:
        super().__init__(parent)
        self.cap = cap
        self.label = ""
        self.glow = 0.0
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.relabel(cap.label)

    def relabel(self, label: str) -> None:
        self.label = label
        self.setText(literal(label))
        self.setAccessibleName(self.cap.name or label)

    def light(self, glow: float) -> None:
        if glow != self.glow:
            self.glow = glow
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, is_character = colours(), bool(self.cap.shifted)
        plain = theme.page if is_character else blend(theme.chrome, theme.page, 0.4)
        lit = blend(theme.tint, theme.accent, 0.22) if theme.page.value() else theme.tint
        active = self.isDown() or self.underMouse()
        font = QFont(self.font())
        unit = min(self.height(), self.width() / self.cap.width)
        font.setPixelSize(max(11, round(unit * (0.48 if len(self.label) == 1 else 0.3))))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(blend(plain, lit, 1 if self.isDown() else self.glow))
            painter.setPen(QPen(theme.accent if active else theme.line, 1))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            painter.setFont(font)
            painter.setPen(theme.text)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.label)


class ScreenKeyboard(QWidget):
    phrase_wanted = Signal()

    def __init__(self, editor: QWidget) -> None:
        super().__init__()
        self._editor = self._field = editor
        self._shift = 0  # 1: for the next key; 2: locked
        self.buttons = {cap.label: KeyButton(cap, self) for row in _ROWS for cap in row}
        for button in self.buttons.values():
            button.clicked.connect(lambda _=False, cap=button.cap: self._press(cap))
        application().focusChanged.connect(self._follow_focus)
        self.setAccessibleName("On-screen keyboard")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(_COLUMNS * 34, len(_ROWS) * 32)

    def tint(self, chances: dict[str, float]) -> None:
        """Light the likeliest next letters, each by its chance beside the likeliest of all."""
        letters = {key: chance for key, chance in chances.items() if key in self.buttons}
        likeliest = sorted(letters, key=letters.__getitem__, reverse=True)[:_TINTED]
        best = max(chances.values(), default=0)
        for label, button in self.buttons.items():
            if label.isalpha() and button.cap.shifted:
                share = letters[label] / best if best and label in likeliest else 0
                button.light(round(share**0.5, 1) if share > 0.05 else 0)

    def sizeHint(self) -> QSize:
        return QSize(_COLUMNS * 52, len(_ROWS) * 46)

    def resizeEvent(self, event: QResizeEvent) -> None:
        height = (self.height() - _GAP) / len(_ROWS)
        unit = min((self.width() - 3 * _GAP) / _COLUMNS, 1.6 * height)
        for number, row in enumerate(_ROWS):
            x = (self.width() - _COLUMNS * unit + _GAP) / 2
            for cap in row:
                box = QRectF(x, number * height, cap.width * unit - _GAP, height - _GAP)
                self.buttons[cap.label].setGeometry(box.toRect())
                x += cap.width * unit

    def _press(self, cap: KeyCap) -> None:
        if cap is _SHIFT:
            self._set_shift((self._shift + 1) % 3)
        elif cap is _PHRASE:
            self.phrase_wanted.emit()
        else:
            self._send(cap)
            if self._shift == 1:
                self._set_shift(0)

    def _send(self, cap: KeyCap) -> None:
        text = self.buttons[cap.label].label if cap.shifted else " " if cap is _SPACE else ""
        selects = self._shift and cap.key in _ARROWS
        held = Qt.KeyboardModifier.ShiftModifier if selects else Qt.KeyboardModifier.NoModifier
        target = self._field if isValid(self._field) and self._field.isVisible() else self._editor
        target.activateWindow()  # so its caret shows, though the click was in another window
        target.setFocus()
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            QApplication.sendEvent(target, QKeyEvent(kind, cap.key, held, text))

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        # A click on a key takes the focus from a dialog, whose field is still the one meant.
        if isinstance(new, QLineEdit | QPlainTextEdit) and not self.underMouse():
            self._field = new

    def _set_shift(self, shift: int) -> None:
        self._shift = shift
        for button in self.buttons.values():
            if button.cap.shifted:
                button.relabel(button.cap.shifted if shift else button.cap.label)
        self.buttons[_SHIFT.label].relabel("Caps lock" if shift == 2 else _SHIFT.label)
        self.buttons[_SHIFT.label].light(min(shift, 1))


class KeyboardDock(QDockWidget):
    """The keys, with room above them for the suggestions."""

    def __init__(self, editor: Editor) -> None:
        super().__init__("On-screen keyboard")
        self._engine = editor.session.engine
        self._editor = editor
        self.keys = ScreenKeyboard(editor)
        self.setObjectName("keyboard")
        self.setWidget(QWidget())
        self.column = QVBoxLayout(self.widget())
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self.column.addWidget(self.keys)
        self.keys.phrase_wanted.connect(editor.session.take_phrase)
        editor.session.view_changed.connect(self._tint)
        self.visibilityChanged.connect(self._tint)

    def _tint(self) -> None:
        if self.isVisible():
            self.keys.tint(self._engine.inspect.next_letters(self._editor.session.caret().before))
