"""Switching the engine on for this login and the next ones, and off again, without root."""

import ast
import os
import re
import shlex
import subprocess
from contextlib import closing, suppress
from pathlib import Path

from keyboard_app.desktop.ibus import wire
from keyboard_app.desktop.ibus.bus import Bus
from keyboard_app.errors import KeyboardError
from keyboard_app.storage.atomic import replace_file
from keyboard_app.worker import own_command

SYSTEM_COMPONENTS = Path("/usr/share/ibus/component")
_SOURCES = "org.gnome.desktop.input-sources"
_SOURCE = ("ibus", wire.ENGINE_NAME)


def is_on() -> bool:
    return _autostart_file().exists() or _component_file().exists()


def is_running() -> bool:
    with suppress(KeyboardError), closing(Bus()) as bus:
        return bus.current_engine() == wire.ENGINE_NAME
    return False


def switch_on(profile: Path) -> str:
    """Returns what is left for the user to do. Raises `KeyboardError` if something is missing."""
    Bus().close()
    if not _on_gnome() and "ibus" not in os.environ.get("XMODIFIERS", ""):
        raise KeyboardError(
            "Your programs are not set to use IBus. Choose it as your desktop's input method "
            "(on Debian or Ubuntu, run im-config -n ibus), and log in again."
        )
    command = [*own_command(), "--profile", str(profile), "ibus"]
    try:
        if _on_gnome():
            _add_to_gnome(command)
        else:
            _write(_autostart_file(), _autostart_entry(command))
    except OSError as error:
        raise KeyboardError(f"{error.filename} cannot be written: {error.strerror}.") from error
    _start(command)
    return "Log out and in once, or GNOME drops them at the next password." if _on_gnome() else ""


def switch_off() -> None:
    if _component_file().exists():
        for key in ("sources", "mru-sources"):
            _set_sources(key, _other_sources(key))
    try:
        for path in (_autostart_file(), _component_file(), _environment_file()):
            path.unlink(missing_ok=True)
    except OSError as error:
        raise KeyboardError(f"{error.filename} cannot be removed: {error.strerror}.") from error
    with suppress(KeyboardError), closing(Bus()) as bus:
        bus.stop_relay()


def _add_to_gnome(command: list[str]) -> None:
    """GNOME keeps only an engine that IBus finds in a file, and IBus looks in no user's folder."""
    layout = next((name for kind, name in _other_sources("sources") if kind == "xkb"), "default")
    start = shlex.join([*command, "--started-by-ibus"])
    _write(_component_file(), wire.component_xml(start, *layout.split("+", 1)))
    folders = f"{SYSTEM_COMPONENTS}:{_component_file().parent}"
    _write(_environment_file(), f"IBUS_COMPONENT_PATH={folders}\n")
    # Its cache notices changes only in the folders that it was made from.
    _run("ibus", "write-cache", IBUS_COMPONENT_PATH=folders)
    for key in ("sources", "mru-sources"):
        _set_sources(key, [_SOURCE, *_other_sources(key)])


def _other_sources(key: str) -> list[tuple[str, str]]:
    listed = _run("gsettings", "get", _SOURCES, key).removeprefix("@a(ss) ")
    return [source for source in ast.literal_eval(listed) if source != _SOURCE]


def _set_sources(key: str, sources: list[tuple[str, str]]) -> None:
    _run("gsettings", "set", _SOURCES, key, repr(sources))


def _run(*command: str, **environment: str) -> str:
    try:
        return subprocess.check_output(command, env=os.environ | environment, text=True).strip()
    except (OSError, subprocess.CalledProcessError) as error:
        raise KeyboardError(f"The command {command[0]} is missing, or failed.") from error


def _start(command: list[str]) -> None:
    """Through a shell that leaves at once, so that the engine is no child of the window."""
    quiet, detached = subprocess.DEVNULL, ["sh", "-c", '"$@" &', "sh", *command]
    subprocess.run(detached, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)


def _autostart_entry(command: list[str]) -> str:
    # A desktop entry is unescaped twice: as a string, and then as a command line.
    escaped = (re.sub(r'["`$\\]', r"\\\g<0>", part).replace("%", "%%") for part in command)
    line = " ".join(f'"{part}"' for part in escaped).replace("\\", "\\\\")
    return f"[Desktop Entry]\nType=Application\nName=Keyboard suggestions\nExec={line}\n"


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, text.encode())


def _on_gnome() -> bool:
    desktops = os.environ.get("XDG_CURRENT_DESKTOP", "").split(":")
    return "GNOME" in desktops and SYSTEM_COMPONENTS.is_dir()


def _autostart_file() -> Path:
    return _folder("XDG_CONFIG_HOME", ".config") / "autostart/keyboard-app-ibus.desktop"


def _environment_file() -> Path:
    return _folder("XDG_CONFIG_HOME", ".config") / "environment.d/keyboard-app-ibus.conf"


def _component_file() -> Path:
    return _folder("XDG_DATA_HOME", ".local/share") / "ibus/component/keyboard-app.xml"


def _folder(variable: str, usual: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / usual)
