"""Run under Wine, with the setup program's path: installs, uses, upgrades and removes it."""

import ctypes
import os
import subprocess
import sys
import time
import winreg
from pathlib import Path

HERE = Path(__file__).resolve().parent
FOLDER = Path(os.environ["LOCALAPPDATA"], "Programs", "Keyboard")
MENU = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs")
ENTRY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\keyboard-app"
WINDOWS = {"Keyboard": "Untitled", "Floating keyboard": "Floating keyboard"}
CLOSE = 0x10

user = ctypes.WinDLL("user32")


def wait_for(read, what):
    give_up = time.monotonic() + 600
    while not (found := read()):
        assert time.monotonic() < give_up, f"{what} took too long"
        time.sleep(0.1)
    return found


def window_titled(start):
    window, title = 0, ctypes.create_unicode_buffer(200)
    while window := user.FindWindowExW(0, window, None, None):
        user.GetWindowTextW(window, title, len(title))
        if title.value.startswith(start) and user.IsWindowVisible(window):
            return window
    return None


def command(*arguments):
    return subprocess.check_output([FOLDER / "keyboard-app.cmd", *arguments], encoding="utf-8")


def open_and_close(entry, title):
    os.startfile(MENU / f"{entry}.lnk")
    window = wait_for(lambda: window_titled(title), f"opening {entry}")
    assert subprocess.call([sys.argv[1], "/S"]) == 2, "the setup ran over an open program"
    user.PostMessageW(window, CLOSE, 0, 0)
    wait_for(has_closed, f"closing {entry}")


def has_closed():
    try:
        (FOLDER / "pythonw.exe").open("ab").close()
    except PermissionError:
        return False
    return True


def main():
    subprocess.check_call([sys.argv[1], "/S"])
    command("profile", "add", "quillowbeak")
    assert (FOLDER / "licences" / "PySide6_Essentials" / "LGPL-3.txt").exists()

    with (FOLDER / "python311._pth").open("a") as paths:  # for this Wine's sake
        paths.write(f"{HERE / 'wine_site'}\nimport site\n")
    os.environ["QT_QPA_PLATFORM"] = "windows"
    subprocess.check_call([FOLDER / "pythonw.exe", HERE / "check_install.py"], stderr=sys.stderr)
    for entry, title in WINDOWS.items():
        open_and_close(entry, title)

    (letter := FOLDER / "Lib" / "letter.txt").write_text("Saved in the wrong place.")
    subprocess.check_call([sys.argv[1], "/S"])
    assert command("profile", "words", "dictionary").split() == ["quillowbeak"]

    with winreg.OpenKey(winreg.HKEY_CURRENT_USER, ENTRY) as key:
        subprocess.check_call(f"{winreg.QueryValueEx(key, 'UninstallString')[0]} /S")
    wait_for(lambda: not (FOLDER / "uninstall.exe").exists(), "uninstalling")
    assert (left := list(FOLDER.rglob("*"))) == [letter.parent, letter], left[:9]
    assert not list(MENU.glob("*eyboard.lnk"))
    assert Path(os.environ["LOCALAPPDATA"], "keyboard-app", "profile.sqlite3").exists()
    print("The setup program installs, upgrades, and removes only what it installed.")


main()
