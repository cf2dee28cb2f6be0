"""A private X11 display, session bus and IBus, with real programs to type into."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

PATIENCE = 60  # seconds; only a failure ever waits this long
PROGRAMS = Path(__file__).parent / "programs"
SYSTEM_PYTHON = "/usr/bin/python3"  # the one that has the distribution's GTK bindings
KEYBOARD_APP = (sys.executable, "-m", "keyboard_app")
AT_SPI = "/usr/libexec/at-spi2-registryd"
_KEPT = ("PATH", "LD_LIBRARY_PATH", "PYTHONPATH")
_BUS = """<busconfig><type>session</type><listen>unix:path={}</listen><policy context="default">
<allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/>
</policy></busconfig>"""  # with no services, so that nothing else gets started


def missing(*tools):
    """Why these tests cannot run here, or nothing."""
    lacking = [t for t in ("Xvfb", "xdotool", "openbox", "dbus-daemon", *tools) if not _has(t)]
    return f"needs Linux with {', '.join(lacking)}" if lacking else ""


def _has(tool):
    if tool != "GTK 3":
        return sys.platform == "linux" and shutil.which(tool)
    check = [SYSTEM_PYTHON, "-c", "import gi; gi.require_version('Gtk', '3.0')"]
    return _has(SYSTEM_PYTHON) and subprocess.run(check, capture_output=True).returncode == 0


def eventually(read, expected=True):
    deadline = time.monotonic() + PATIENCE
    while (found := read()) != expected and time.monotonic() < deadline:
        time.sleep(0.01)
    assert found == expected, f"{found!r} != {expected!r}"


class Screen:
    """Its programs inherit nothing that leads to the user's own display, bus or settings."""

    def __init__(self):
        self.home = Path(tempfile.mkdtemp(prefix="screen-"))  # short enough for a socket's path
        self._processes = []
        self.env = {name: os.environ[name] for name in _KEPT if name in os.environ} | {
            "HOME": str(self.home),
            "XDG_RUNTIME_DIR": str(self.home),
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.home}/bus",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self.home}/none",
            "IBUS_ADDRESS": f"unix:path={self.home}/ibus",
            "LANG": "C.UTF-8",
            "NO_AT_BRIDGE": "1",
            "GSETTINGS_BACKEND": "memory",
            "QT_QPA_PLATFORM": "xcb",
        }

    def __enter__(self):
        try:
            self._open()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        while self._processes:
            self.stop(self._processes[-1])
        shutil.rmtree(self.home, ignore_errors=True)

    def _open(self):
        options = ["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]
        server = self.start("Xvfb", *options, "-r", stdout=subprocess.PIPE)  # -r: no auto-repeat
        with server.stdout:
            self.env["DISPLAY"] = f":{int(server.stdout.readline())}"
        (self.home / "bus.conf").write_text(_BUS.format(self.home / "bus"))
        self.start("dbus-daemon", f"--config-file={self.home}/bus.conf")
        self.start("openbox", "--startup", f"touch {self.home}/managed")
        eventually(lambda: (self.home / "bus").exists() and (self.home / "managed").exists())

    def start_ibus(self, *options):
        """Programs started from now on type through it."""
        daemon = self.start(
            "ibus-daemon",
            f"--address={self.env['IBUS_ADDRESS']}",
            "--config=disable",
            "--emoji-extension=disable",
            *(options or ["--panel=disable"]),
        )
        self.env |= {"GTK_IM_MODULE": "ibus", "QT_IM_MODULE": "ibus", "XMODIFIERS": "@im=ibus"}
        eventually(lambda: "xkb:us::eng" in self.run("ibus", "list-engine", check=False))
        return daemon

    def start_accessibility(self):
        """Programs started from now on report to it, on the session's own bus."""
        self.env |= {"AT_SPI_BUS_ADDRESS": self.env["DBUS_SESSION_BUS_ADDRESS"]}
        del self.env["NO_AT_BRIDGE"]
        self.start(AT_SPI)
        names = "dbus-send", "--print-reply", "--dest=org.freedesktop.DBus", "/"
        eventually(lambda: "atspi.Registry" in self.run(*names, "org.freedesktop.DBus.ListNames"))

    def start_engine(self, profile, *options):
        """Ours, by default with so much patience that a loaded machine cannot change the text."""
        options = options or ("--patience", PATIENCE * 100)
        process = self.start(*KEYBOARD_APP, "--profile", profile, "ibus", *options)
        eventually(lambda: self.run("ibus", "engine", check=False), "keyboard-app")
        return process

    def start(self, *command, env=None, **streams):
        with (self.home / "log").open("ab") as log:
            process = subprocess.Popen(
                [str(part) for part in command],
                env=self.env | (env or {}),
                cwd=self.home,
                start_new_session=True,
                **{"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log} | streams,
            )
        self._processes.append(process)
        return process

    def stop(self, process):
        self._processes.remove(process)
        for ending in (signal.SIGTERM, signal.SIGKILL):
            with suppress(ProcessLookupError):
                os.killpg(process.pid, ending)
            with suppress(subprocess.TimeoutExpired):
                process.wait(2 if ending == signal.SIGTERM else PATIENCE)

    def run(self, *command, check=True):
        command = [str(part) for part in command]
        options = {"env": self.env, "timeout": PATIENCE, "capture_output": True, "text": True}
        return subprocess.run(command, check=check, **options).stdout.strip()

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments)

    def click(self, x, y):
        self.xdotool("mousemove", x, y, "click", 1)

    def press_places(self, *keycodes):
        """As fingers would, whatever the layout makes of them."""
        from Xlib import X, display

        connection = display.Display(self.env["DISPLAY"])
        for keycode in keycodes:
            connection.xtest_fake_input(X.KeyPress, keycode)
            connection.xtest_fake_input(X.KeyRelease, keycode)
        connection.sync()
        connection.close()

    def launch(self, kind, name=None, env=None):
        """A "gtk" form, a "qt" editor or an "xterm", with the focus. `name` is its window class."""
        title = f"{kind}-{len(self._processes)}-{time.monotonic_ns()}"
        report = self.home / title
        if kind == "xterm":
            shell = f"stty -icanon; exec cat > {report}"
            command = ["xterm", "-u8", "-T", title, "-e", "sh", "-c", shell]
        else:
            python = SYSTEM_PYTHON if kind == "gtk" else sys.executable
            command = [python, PROGRAMS / f"{kind}_program.py", report, name or f"{kind}-notes"]
        process = self.start(*command, env=env)
        eventually(report.exists)
        window = self.xdotool("search", "--sync", "--onlyvisible", "--name", title)
        program = Program(self, kind, process, window, report)
        program.activate()
        return program


class Program:
    def __init__(self, screen, kind, process, window, report):
        self.screen, self.kind, self.process, self.window = screen, kind, process, window
        self._report = report

    def state(self):
        """`texts` of its fields (two plain ones, then a password), and which has the `focus`."""
        written = self._report.read_text(encoding="utf-8", errors="replace")
        return {"texts": [written], "focus": 0} if self.kind == "xterm" else json.loads(written)

    def text(self, field=0):
        return self.state()["texts"][field]

    def expect(self, text, field=0):
        eventually(lambda: self.text(field), text)

    def activate(self):
        self.screen.xdotool("windowactivate", "--sync", self.window)
        eventually(lambda: self.state()["focus"] is not None)

    def move(self, x, y):
        self.screen.xdotool("windowmove", "--sync", self.window, x, y)

    def click(self, x=10, y=12):
        """By default, at the start of its first field."""
        self.screen.xdotool("mousemove", "--window", self.window, x, y, "click", 1)

    def close(self):
        self.screen.stop(self.process)
