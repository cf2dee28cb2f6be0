"""Windows' own text box as a window, perhaps for a password. It prints the window's handle."""

import ctypes
import sys
from ctypes import byref, wintypes

VISIBLE_WINDOW, PASSWORD, MANY_LINES = 0x10CF0000, 0x20, 0x44

user = ctypes.WinDLL("user32")
style = VISIBLE_WINDOW | (PASSWORD if sys.argv[1] == "password" else MANY_LINES)
place = int(sys.argv[2]), 0, 300, 160
print(user.CreateWindowExW(0, "EDIT", "", style, *place, None, None, None, None), flush=True)
message = wintypes.MSG()
while user.GetMessageW(byref(message), None, 0, 0) > 0:
    user.TranslateMessage(byref(message))
    user.DispatchMessageW(byref(message))
