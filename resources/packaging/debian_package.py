"""The Debian package: the bundle, a command, menu entries, the icon and the IBus component."""

from pathlib import Path

import bundle
from runtime import DATA, LINUX, PROJECT, PYTHON, ROOT, Runtime, files_under, run

from keyboard_app.desktop.ibus.wire import component_xml

TOOL = "dpkg-deb"
_HOME = "/usr/lib/keyboard-app"
_DEPENDS = """
    ca-certificates, fonts-dejavu-core, libc6 (>= 2.35), libcups2, libdbus-1-3, libegl1,
    libfontconfig1, libfreetype6, libgcc-s1, libgl1, libglib2.0-0, libstdc++6, libwayland-client0,
    libwayland-cursor0, libx11-6, libx11-xcb1, libxcb-cursor0, libxcb-icccm4, libxcb-image0,
    libxcb-keysyms1, libxcb-randr0, libxcb-render-util0, libxcb-render0, libxcb-shape0, libxcb-shm0,
    libxcb-sync1, libxcb-util1, libxcb-xfixes0, libxcb-xkb1, libxcb1, libxkbcommon-x11-0,
    libxkbcommon0, zlib1g
"""
_CONTROL = """\
Package: keyboard-app
Version: {version}
Architecture: amd64
Section: utils
Priority: optional
Maintainer: The keyboard-app developers
Installed-Size: {kilobytes}
Depends: {depends}
Recommends: speech-dispatcher, speech-dispatcher-espeak-ng
Suggests: ibus
Description: private predictive keyboard
 Suggests the next word, corrects spelling and learns how you write: in its own
 editor, on a floating on-screen keyboard, and in other programs through IBus.
 Nothing that you write leaves the computer.
"""
_COMMAND = f"""\
#!/bin/sh
exec "$(dirname "$(readlink -f "$0")")/../lib/keyboard-app/bin/python{PYTHON}" -m keyboard_app "$@"
"""


def build(scratch: Path, out: Path) -> Path:
    root = scratch / "package"
    bundle.fill(Runtime(LINUX, root / _HOME.lstrip("/")), scratch, _HOME)
    for name, text in _system_files().items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    (root / "usr/share/doc/keyboard-app/licences").symlink_to("../../../lib/keyboard-app/licences")
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN/control").write_text(
        _CONTROL.format(
            version=PROJECT["version"],
            kilobytes=sum(file.lstat().st_size // 1024 + 1 for file in files_under(root)),
            depends=" ".join(_DEPENDS.split()),
        )
    )
    (root / "usr/bin/keyboard-app").chmod(0o755)
    run("chmod", "-R", "u=rwX,go=rX", root)  # whatever the builder's umask
    package = out / f"keyboard-app_{PROJECT['version']}_amd64.deb"
    run(TOOL, "--root-owner-group", "-Zxz", "--build", root, package)
    return package


def _system_files() -> dict[str, str]:
    entries = {f"usr/share/applications/{f.name}": _read(f) for f in DATA.glob("*.desktop")}
    return entries | {
        "usr/bin/keyboard-app": _COMMAND,
        "usr/share/icons/hicolor/scalable/apps/keyboard-app.svg": _read(DATA / "icon.svg"),
        "usr/share/ibus/component/keyboard-app.xml": component_xml(
            "/usr/bin/keyboard-app ibus --started-by-ibus"
        ),
        "usr/share/doc/keyboard-app/copyright": "\n".join(
            (_read(ROOT / "LICENSE"), _read(DATA / "NOTICE"), "See also licences/README.txt.\n")
        ),
    }


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8")
