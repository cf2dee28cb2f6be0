"""Qt asks WinRT's UISettings for the desktop's colours, and aborts, because Wine 8 has none."""

import os

if os.environ.get("QT_QPA_PLATFORM") == "windows":
    from PySide6.QtGui import QGuiApplication

    QGuiApplication.setDesktopSettingsAware(False)
