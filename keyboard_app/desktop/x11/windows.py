"""The window that has the focus: whose it is, whether it was clicked, and how to activate it."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from Xlib import X, Xatom
from Xlib.display import Display
from Xlib.error import DisplayError, XError
from Xlib.ext import ge, xinput
from Xlib.protocol.event import ClientMessage

from keyboard_app.desktop.focus import program_name
from keyboard_app.desktop.waiting import wait_for
from keyboard_app.errors import KeyboardError

_TIME_TO_READ = 0.3  # for a program that cannot say when it has read its keys
_FROM_A_PAGER = 2  # so that the window manager takes the request for the user's own


@dataclass(frozen=True)
class Window:
    id: int = 0
    program: str = ""
    ours: bool = False


def open_display() -> Any:
    try:
        display = Display()
    except (DisplayError, OSError) as error:
        raise KeyboardError(f"The X11 display cannot be opened: {error}") from error
    display.set_error_handler(lambda *_: None)  # any window may close under a request
    return display


def focused_window(display: Any) -> Window:
    with suppress(XError):
        window, root = display.get_input_focus().focus, display.screen().root
        if window == X.PointerRoot:  # no window manager: keys go where the pointer is
            window = root.query_pointer().child
        while not isinstance(window, int) and window != root:
            if names := window.get_wm_class():
                owner = _numbers(display, window, "_NET_WM_PID", Xatom.CARDINAL)
                return Window(window.id, program_name(names[1]), owner == [os.getpid()])
            window = window.query_tree().parent
    return Window()


class WindowWatch:
    """Hears of mouse buttons and of the pointer entering the focused window, and of no key."""

    def __init__(self, display: Any) -> None:
        self._display = display
        self._root = display.screen().root
        self.window = Window()
        self._pointer_inside = self._clicked = False
        self._pings_sent = self._ping_answered = 0
        # From version 2.1 on, a click is reported even while another program grabs the pointer.
        opcode = display.display.get_extension_major(xinput.extname)
        xinput.XIQueryVersion(
            display=display.display, opcode=opcode, major_version=2, minor_version=2
        )
        self._root.xinput_select_events([(xinput.AllMasterDevices, xinput.RawButtonPressMask)])

    def disturbed(self) -> bool:
        """Whether, since the last call, the focus has moved or its window was clicked."""
        window = focused_window(self._display)
        self._read_events()
        clicked, self._clicked = self._clicked, False
        if window == self.window:
            return clicked
        self._listen(self.window, X.NoEventMask)
        self._listen(window, X.EnterWindowMask | X.LeaveWindowMask)
        self.window, self._pointer_inside = window, self._is_under_pointer(window)
        return True

    def activate(self, window: Window) -> bool:
        if _numbers(self._display, self._root, "_NET_SUPPORTING_WM_CHECK", Xatom.WINDOW):
            request = self._message(window, "_NET_ACTIVE_WINDOW", _FROM_A_PAGER)
            self._root.send_event(request, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        else:
            self._resource(window).set_input_focus(X.RevertToParent, X.CurrentTime)
        return wait_for(lambda: focused_window(self._display).id == window.id)

    def exists(self, window: Window) -> bool:
        with suppress(XError):
            return bool(self._resource(window).get_attributes())
        return False

    def wait_until_read(self) -> None:
        """A program answers a ping only after the keys that came before it."""
        window, ping = focused_window(self._display), self._display.get_atom("_NET_WM_PING")
        resource = self._resource(window)
        if window.ours or ping not in _numbers(self._display, resource, "WM_PROTOCOLS", Xatom.ATOM):
            time.sleep(_TIME_TO_READ)
            return
        self._pings_sent += 1
        self._root.change_attributes(event_mask=X.SubstructureNotifyMask)
        resource.send_event(
            self._message(window, "WM_PROTOCOLS", ping, self._pings_sent, window.id)
        )
        wait_for(self._is_ping_answered)
        self._root.change_attributes(event_mask=X.NoEventMask)

    def _is_ping_answered(self) -> bool:
        self._read_events()
        return self._ping_answered == self._pings_sent

    def _read_events(self) -> None:
        while self._display.pending_events():
            event = self._display.next_event()
            if event.type == ge.GenericEventCode:
                self._clicked |= self._pointer_inside
            elif event.type in (X.EnterNotify, X.LeaveNotify) and event.window.id == self.window.id:
                # A grab takes the pointer away in name only.
                if event.mode != X.NotifyGrab and event.detail != X.NotifyInferior:
                    self._pointer_inside = event.type == X.EnterNotify
            elif event.type == X.ClientMessage and event.data[1][1] == self._pings_sent:
                self._ping_answered = self._pings_sent

    def _is_under_pointer(self, window: Window) -> bool:
        with suppress(XError):
            under = self._root
            while under := under.query_pointer().child:
                if under.id == window.id:
                    return True
        return False

    def _listen(self, window: Window, mask: int) -> None:
        if window.id:
            self._resource(window).change_attributes(event_mask=mask)

    def _message(self, window: Window, kind: str, *values: int) -> Any:
        data = (32, [*values, *[0] * (5 - len(values))])
        return ClientMessage(window=window.id, client_type=self._display.get_atom(kind), data=data)

    def _resource(self, window: Window) -> Any:
        return self._display.create_resource_object("window", window.id)


def _numbers(display: Any, window: Any, name: str, kind: int) -> list[int]:
    with suppress(XError):
        if found := window.get_full_property(display.get_atom(name), kind):
            return list(found.value)
    return []
