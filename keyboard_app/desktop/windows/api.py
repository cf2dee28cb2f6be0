"""The Windows calls and structures that we use. They can be imported on any system."""

import ctypes
import sys
from ctypes import POINTER, Structure, Union, c_int, c_int16, c_int32, c_size_t, c_uint16, c_uint32
from ctypes import c_void_p as Handle
from typing import Any


class Point(Structure):
    _fields_ = (("x", c_int32), ("y", c_int32))


class KeyInput(Structure):
    _fields_ = (
        ("virtual", c_uint16),
        ("scan", c_uint16),
        ("flags", c_uint32),
        ("time", c_uint32),
        ("extra", c_size_t),
    )


class _MouseInput(Structure):
    _fields_ = (("numbers", c_uint32 * 5), ("extra", c_size_t))


class _AnyInput(Union):  # SendInput insists on the size of the largest member
    _fields_ = (("key", KeyInput), ("mouse", _MouseInput))


class Input(Structure):
    _fields_ = (("kind", c_uint32), ("event", _AnyInput))


class ThreadInfo(Structure):
    _fields_ = (
        ("size", c_uint32),
        ("flags", c_uint32),
        ("active", Handle),
        ("focus", Handle),
        ("others", Handle * 4),
        ("caret", c_int32 * 4),
    )


class LastInput(Structure):
    _fields_ = (("size", c_uint32), ("time", c_uint32))


_SIGNATURES: dict[str, dict[str, tuple[Any, ...]]] = {  # the result, then the arguments
    "user32": {
        "GetAsyncKeyState": (c_int16, c_int),
        "GetClassNameW": (c_int, Handle, ctypes.c_wchar_p, c_int),
        "GetCursorPos": (c_int, POINTER(Point)),
        "GetForegroundWindow": (Handle,),
        "GetGUIThreadInfo": (c_int, c_uint32, POINTER(ThreadInfo)),
        "GetKeyboardLayout": (Handle, c_uint32),
        "GetLastInputInfo": (c_int, POINTER(LastInput)),
        "GetWindowLongW": (c_int32, Handle, c_int),
        "GetWindowThreadProcessId": (c_uint32, Handle, POINTER(c_uint32)),
        "IsIconic": (c_int, Handle),
        "IsWindow": (c_int, Handle),
        "MapVirtualKeyW": (c_uint32, c_uint32, c_uint32),
        "SendInput": (c_uint32, c_uint32, POINTER(Input), c_int),
        "SetForegroundWindow": (c_int, Handle),
        "ShowWindow": (c_int, Handle, c_int),
        "VkKeyScanExW": (c_int16, c_uint16, Handle),
        "WindowFromPoint": (Handle, Point),
    },
    "kernel32": {
        "CloseHandle": (c_int, Handle),
        "GetTickCount": (c_uint32,),
        "OpenProcess": (Handle, c_uint32, c_int, c_uint32),
        "QueryFullProcessImageNameW": (
            c_int,
            Handle,
            c_uint32,
            ctypes.c_wchar_p,
            POINTER(c_uint32),
        ),
    },
}


def load(name: str) -> Any:
    """Our own handle on the library, so that these signatures disturb nobody else's."""
    library: Any = None
    if sys.platform == "win32":
        library = ctypes.WinDLL(name)
    for function, (result, *arguments) in _SIGNATURES[name].items():
        getattr(library, function).restype = result
        getattr(library, function).argtypes = arguments
    return library
