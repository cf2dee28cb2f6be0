"""The language that the operating system is set to."""

import locale
import os
import re
import sys
from contextlib import suppress
from pathlib import Path


def system_language() -> str:
    """Its ISO 639-1 code, or something else where none is set."""
    # Python's locale module answers only for the locales that are installed.
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return re.split("[-_.:@]", next(filter(None, names), "") or _desktop_language())[0].lower()


def _desktop_language() -> str:
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError, LookupError):
            settings = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return str(plistlib.loads(settings.read_bytes())["AppleLanguages"][0])
    return ""
