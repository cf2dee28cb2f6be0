"""The Windows setup program, which NSIS makes from the bundle and setup.nsi."""

from pathlib import Path, PureWindowsPath

import bundle
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader
from runtime import DATA, PROJECT, WINDOWS, Runtime, files_under, run

TOOL = "makensis"


def build(scratch: Path, out: Path) -> Path:
    folder = scratch / "Keyboard"
    bundle.fill(Runtime(WINDOWS, folder), scratch)
    (folder / "keyboard-app.cmd").write_bytes(b'@"%~dp0python.exe" -m keyboard_app %*\r\n')
    _draw_icon(folder / "keyboard-app.ico")
    (scratch / "removals.nsh").write_text(_removals(folder), encoding="utf-8")
    setup = out / f"keyboard-app-{PROJECT['version']}-setup.exe"
    values = {
        "VERSION": PROJECT["version"],
        "BUNDLE": folder,
        "REMOVALS": scratch / "removals.nsh",
        "KILOBYTES": sum(file.stat().st_size for file in files_under(folder)) // 1024,
        "OUT": setup,
    }
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    script = Path(__file__).with_name("setup.nsi")
    run(TOOL, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *definitions, script)
    return setup


def _draw_icon(file: Path) -> None:
    reader = QImageReader(str(DATA / "icon.svg"))
    reader.setScaledSize(QSize(256, 256))
    if not reader.read().save(str(file)):
        raise OSError(f"The icon could not be drawn: {reader.errorString()}")


def _removals(folder: Path) -> str:
    """Each file by name, and each folder if that leaves it empty, so nothing else is ever lost."""
    lines = []
    for path in sorted(folder.rglob("*"), reverse=True):
        name = str(PureWindowsPath(path.relative_to(folder))).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)
