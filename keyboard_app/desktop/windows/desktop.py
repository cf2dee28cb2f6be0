"""The desktop interface on Windows."""

import os
from ctypes import byref, c_uint32, create_unicode_buffer, sizeof
from pathlib import PureWindowsPath

from keyboard_app.desktop.focus import Focus, program_name
from keyboard_app.desktop.keys import MODIFIERS, NAMED, Chord
from keyboard_app.desktop.waiting import wait_for
from keyboard_app.desktop.windows import api, strokes
from keyboard_app.errors import KeyboardError

_KEYBOARD_INPUT, _STYLE, _PASSWORD_STYLE, _RESTORE, _QUERY_LIMITED = 1, -16, 0x20, 9, 0x1000
_MOUSE_BUTTONS = (1, 2, 4)
_TICK_MS = 20  # the grain of the clock that stamps input
_CONSOLES = ("ConsoleWindowClass", "CASCADIA_HOSTING_WINDOW_CLASS")
_TASKBAR = ("Shell_TrayWnd", "Shell_SecondaryTrayWnd", "XamlExplorerHostIslandWindow")


class WindowsDesktop:
    def __init__(self) -> None:
        self._user, self._kernel = api.load("user32"), api.load("kernel32")
        self._place = (0, 0)  # the active window, and its control that has the focus
        self._program = ""
        self._visit = 0
        self._used_last = 0
        self._input_known_until = self._kernel.GetTickCount()
        self._pointer = (0, 0)
        self._pointer_was_busy = False

    def type(self, text: str) -> None:
        self._send(strokes.for_text(text))

    def press(self, key: str, times: int = 1) -> None:
        chord = Chord.parse(key)
        keys = [MODIFIERS[name].virtual for name in chord.modifiers] + self._keys_for(chord.key)
        self._send(strokes.for_chord(list(dict.fromkeys(keys))) * times)

    def look(self) -> Focus:
        window = self._user.GetForegroundWindow() or 0
        thread, process = self._owner(window)
        info = api.ThreadInfo(sizeof(api.ThreadInfo))
        self._user.GetGUIThreadInfo(thread, byref(info))
        place = window, info.focus or 0
        if place != self._place:
            self._place, self._program = place, self._name_of(process)
            self._visit += 1
        self._notice_other_input()
        ours = process == os.getpid()
        if window and not ours and self._class_of(window) not in _TASKBAR:
            self._used_last = window
        return Focus(self._program, self._visit, self._flag(*place), ours)

    def return_focus(self) -> Focus | None:
        self.look()
        window, keys = self._used_last, (NAMED["Return"].virtual, *strokes.MODIFIER_KEYS)
        # A key that is still down, such as the Enter that asked for this, would repeat there.
        if not self._user.IsWindow(window) or not wait_for(lambda: not self._down(keys)):
            return None
        if self._user.IsIconic(window):
            self._user.ShowWindow(window, _RESTORE)
        self._user.SetForegroundWindow(window)
        return self.look() if wait_for(lambda: self._user.GetForegroundWindow() == window) else None

    def close(self) -> None:
        """Nothing was borrowed."""

    def _send(self, wanted: list[strokes.Stroke]) -> None:
        if not wanted:
            return
        self._notice_other_input()
        wanted = strokes.for_letting_go(self._down(strokes.MODIFIER_KEYS)) + wanted
        events = (api.Input * len(wanted))()
        for event, stroke in zip(events, wanted, strict=True):
            scan = stroke.unit or self._user.MapVirtualKeyW(stroke.virtual, 0)
            event.kind = _KEYBOARD_INPUT
            event.event.key = api.KeyInput(stroke.virtual, scan, stroke.flags)
        sent = self._user.SendInput(len(events), events, sizeof(api.Input))
        self._input_known_until = self._kernel.GetTickCount()
        if sent != len(events):
            raise KeyboardError(
                "Windows refused the keys. It does so for a program that runs as administrator."
            )

    def _keys_for(self, key: str) -> list[int]:
        if key in NAMED:
            return [NAMED[key].virtual]
        if key.isascii() and key.isalnum():  # these codes are the same on every layout
            return [ord(key.upper())]
        layout = self._user.GetKeyboardLayout(self._owner(self._user.GetForegroundWindow())[0])
        found = self._user.VkKeyScanExW(ord(key), layout) if key <= "\uffff" else -1
        if found == -1:
            raise KeyboardError(f"The keyboard layout has no key for {key}.")
        bits = {"Shift": 0x100, "Ctrl": 0x200, "Alt": 0x400}
        return [MODIFIERS[name].virtual for name in bits if found & bits[name]] + [found & 0xFF]

    def _notice_other_input(self) -> None:
        """A click outside our windows, or input that the mouse does not explain: so a key."""
        point, last = api.Point(), api.LastInput(sizeof(api.LastInput))
        self._user.GetLastInputInfo(byref(last))
        self._user.GetCursorPos(byref(point))
        # The lowest bit tells of a press since the last call, so a quick tap counts too.
        clicked = any([self._user.GetAsyncKeyState(button) for button in _MOUSE_BUTTONS])  # noqa: C419
        busy = clicked or (point.x, point.y) != self._pointer
        fresh = _TICK_MS < (last.time - self._input_known_until) % 2**32 < 2**31
        if clicked:
            self._visit += self._owner(self._user.WindowFromPoint(point))[1] != os.getpid()
        elif fresh and not busy and not self._pointer_was_busy:
            self._visit += 1
        if fresh:
            self._input_known_until = last.time
        self._pointer, self._pointer_was_busy = (point.x, point.y), busy

    def _flag(self, window: int, control: int) -> str:
        is_text_box = "edit" in self._class_of(control).lower()
        if is_text_box and self._user.GetWindowLongW(control, _STYLE) & _PASSWORD_STYLE:
            return "password"
        return "terminal" if self._class_of(window) in _CONSOLES else ""

    def _down(self, keys: tuple[int, ...]) -> list[int]:
        return [key for key in keys if self._user.GetAsyncKeyState(key) < 0]

    def _owner(self, window: int) -> tuple[int, int]:
        process = c_uint32()
        return self._user.GetWindowThreadProcessId(window, byref(process)), process.value

    def _class_of(self, window: int) -> str:
        name = create_unicode_buffer(256)
        self._user.GetClassNameW(window, name, len(name))
        return name.value

    def _name_of(self, process: int) -> str:
        path = create_unicode_buffer(1024)
        if handle := self._kernel.OpenProcess(_QUERY_LIMITED, False, process):
            self._kernel.QueryFullProcessImageNameW(handle, 0, path, byref(c_uint32(len(path))))
            self._kernel.CloseHandle(handle)
        return program_name(PureWindowsPath(path.value).name)
