"""The Windows desktop, with real programs to type into and a pointer to click with."""

import ctypes
import os
import subprocess
import sys

from tests.desktop.screen import PROGRAMS, eventually

_GET_TEXT, _BUTTON_DOWN, _BUTTON_UP, _KEY_UP = 0x0D, 2, 4, 2


class WindowsScreen:
    def __init__(self, home):
        self.home, self.user, self._processes = home, ctypes.WinDLL("user32"), []

    def close(self):
        while self._processes:
            self.stop(self._processes[-1])

    def start(self, *command, env=None, **streams):
        env = os.environ | {"QT_QPA_PLATFORM": "windows"} | (env or {})
        self._processes.append(subprocess.Popen(list(map(str, command)), env=env, **streams))
        return self._processes[-1]

    def stop(self, process):
        self._processes.remove(process)
        process.kill()
        process.wait()

    def click(self, x, y):
        self.user.SetCursorPos(x, y)
        for event in _BUTTON_DOWN, _BUTTON_UP:
            self.user.mouse_event(event, 0, 0, 0, None)

    def hold(self, key, down=True):
        self.user.keybd_event(key, 0, 0 if down else _KEY_UP, None)

    def launch(self, kind="text", left=0):
        """A "text" or "password" box, with the focus."""
        command = sys.executable, PROGRAMS / "windows_program.py", kind, left
        process = self.start(*command, stdout=subprocess.PIPE)
        with process.stdout:
            program = TextBox(self, int(process.stdout.readline()), left)
        program.click()
        eventually(program.is_active)
        return program


class TextBox:
    def __init__(self, screen, window, left):
        self._screen, self._window, self._left = screen, window, left

    def click(self):
        """After the end of its text."""
        self._screen.click(self._left + 270, 130)

    def is_active(self):
        return self._screen.user.GetForegroundWindow() == self._window

    def text(self):
        text = ctypes.create_unicode_buffer(2000)
        self._screen.user.SendMessageW(self._window, _GET_TEXT, len(text), text)
        return text.value.replace("\r\n", "\n")

    def expect(self, text):
        eventually(self.text, text)
