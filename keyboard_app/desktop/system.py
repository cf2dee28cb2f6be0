"""The one interface for typing into other programs, and the choice of a back end for it."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from keyboard_app.desktop.focus import OWN_PROGRAM, Focus
from keyboard_app.errors import KeyboardError

LOOK_EVERY_MS = 50


class Desktop(Protocol):
    """Use it from one thread. A method raises `KeyboardError` when it cannot do its job."""

    def type(self, text: str) -> None:
        """Type exactly this, whatever the layout, Caps Lock or held keys. "\\n" is Enter."""

    def press(self, key: str, times: int = 1) -> None:
        """Press a key or a chord, such as "Backspace" or "Ctrl+Shift+Left"."""

    def look(self) -> Focus:
        """Where typing would go. Call it every `LOOK_EVERY_MS`, and before each edit."""

    def return_focus(self) -> Focus | None:
        """Activate the other program that `look` saw last. None if that cannot be done."""

    def close(self) -> None: ...


def on_wayland() -> bool:
    return bool(os.environ.get("WAYLAND_DISPLAY"))


def connect() -> Desktop:
    """Raises `KeyboardError`, which says what is missing, where there is no way to type."""
    if sys.platform == "win32":
        from keyboard_app.desktop.windows.desktop import WindowsDesktop

        return WindowsDesktop()
    if sys.platform != "linux":
        raise KeyboardError("Typing into other programs works on Linux and Windows only.")
    if on_wayland():
        from keyboard_app.desktop.ibus.desktop import IBusDesktop

        return IBusDesktop()
    from keyboard_app.desktop.x11.desktop import X11Desktop

    return X11Desktop()


def window_watcher() -> Callable[[], tuple[str, bool]]:
    """For the IBus engine, which is told few programs' names and few clicks. X11 knows both."""
    from keyboard_app.desktop.ibus.presence import Presence
    from keyboard_app.desktop.x11.windows import WindowWatch, open_display

    if not on_wayland():
        with suppress(KeyboardError):
            watch = WindowWatch(open_display())

            def look() -> tuple[str, bool]:
                disturbed = watch.disturbed()
                return watch.window.program, disturbed

            return look
    presence = Presence()
    return lambda: (OWN_PROGRAM if presence.is_active() else "", False)
