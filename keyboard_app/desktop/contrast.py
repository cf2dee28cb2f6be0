"""Windows' High Contrast mode, which Qt reports only from 6.10 on."""

import ctypes
import sys

_GET_HIGH_CONTRAST, _IS_ON, _COLOR_WINDOW = 0x42, 1, 5


class _HighContrast(ctypes.Structure):
    _fields_ = (("size", ctypes.c_uint32), ("flags", ctypes.c_uint32), ("scheme", ctypes.c_void_p))


def high_contrast_paper() -> str:
    """The nearer of "black" and "white" while the mode is on. Otherwise empty."""
    if sys.platform == "win32":
        user32, state = ctypes.windll.user32, _HighContrast(ctypes.sizeof(_HighContrast))
        user32.SystemParametersInfoW(_GET_HIGH_CONTRAST, state.size, ctypes.byref(state), 0)
        if state.flags & _IS_ON:
            green = user32.GetSysColor(_COLOR_WINDOW) >> 8 & 0xFF
            return "white" if green > 0x7F else "black"
    return ""
