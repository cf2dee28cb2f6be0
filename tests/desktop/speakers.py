"""A private speech-dispatcher that plays into a private PulseAudio, and a recording of it."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import numpy as np

from tests.desktop.screen import eventually

_RATE = 8000
_AUDIBLE = 300  # of 32,767
_TOOLS = ("speech-dispatcher", "pulseaudio", "parec")
_MODULES = Path("/usr/lib/speech-dispatcher-modules")
_SETTINGS = """AudioOutputMethod "pulse"
DefaultVolume 100
SymbolsPreproc "char"
SymbolsPreprocFile "symbols.dic"
SymbolsPreprocFile "emojis.dic"
"""


def missing():
    """Why nothing can be heard here, or nothing."""
    found = sys.platform == "linux" and all(map(shutil.which, _TOOLS))
    if found and (_MODULES / "sd_espeak-ng").exists():
        return ""
    return "needs Linux with speech-dispatcher, its espeak-ng module, PulseAudio and parec"


class Speakers:
    """`env` leads a program to them, and to nothing of the user's."""

    def __init__(self):
        self.home = Path(tempfile.mkdtemp(prefix="speakers-"))  # short enough for a socket's path
        self.socket = self.home / "speech-dispatcher" / "speechd.sock"
        self.env = {
            "HOME": str(self.home),
            "XDG_RUNTIME_DIR": str(self.home),
            "XDG_CONFIG_HOME": str(self.home),
            "XDG_CACHE_HOME": str(self.home),
            "PULSE_SERVER": f"unix:{self.home}/sound",
            "SPEECHD_ADDRESS": f"unix_socket:{self.socket}",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.home}/none",
        }
        self.heard = []  # when each audible piece arrived, and its seconds
        self._processes = []

    def __enter__(self):
        self.socket.parent.mkdir()
        (self.socket.parent / "speechd.conf").write_text(_SETTINGS)
        sound = self.home / "sound"
        self._start(
            *("pulseaudio", "-n", "--exit-idle-time=-1", "--disable-shm", "--realtime=no"),
            *("-L", "module-null-sink sink_name=room norewinds=1"),
            *("-L", f"module-native-protocol-unix auth-anonymous=1 socket={sound}"),
        )
        eventually(sound.exists)
        options = ["--format=s16le", f"--rate={_RATE}", "--channels=1", "--latency-msec=10"]
        recorder = self._start("parec", "-d", "room.monitor", *options, stdout=subprocess.PIPE)
        threading.Thread(target=self._record, args=[recorder.stdout], daemon=True).start()
        self.start_dispatcher()
        return self

    def __exit__(self, *_):
        self.stop_dispatcher()
        for process in reversed(self._processes):
            process.kill()
            process.wait()
        shutil.rmtree(self.home, ignore_errors=True)

    def start_dispatcher(self, with_voices=True, with_sound=True):
        options = ["--run-single", "--timeout=0", f"--socket-path={self.socket}"]
        if not with_voices:
            (self.home / "sd_dummy").symlink_to(_MODULES / "sd_dummy")
            options.append(f"--module-dir={self.home}")
        unplugged = [] if with_sound else ["env", f"PULSE_SERVER=unix:{self.home}/none"]
        self._start(*unplugged, "speech-dispatcher", *options)
        eventually(self._listens)

    def stop_dispatcher(self):
        """Also one that the program under test has started."""
        for record in self.home.rglob("speech-dispatcher.pid"):
            with suppress(ProcessLookupError, ValueError):
                os.killpg(os.getpgid(int(record.read_text())), signal.SIGKILL)
            record.unlink()
        self.socket.unlink(missing_ok=True)

    def seconds_heard(self):
        return sum(seconds for _, seconds in self.heard)

    def wait_for_silence(self):
        eventually(lambda: not self.heard or time.perf_counter() - self.heard[-1][0] > 0.6)

    def _listens(self):
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self.socket)) == 0

    def _start(self, *command, stdout=subprocess.DEVNULL):
        env = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", **self.env}
        process = subprocess.Popen(
            command, env=env, stdout=stdout, stderr=subprocess.DEVNULL, start_new_session=True
        )
        self._processes.append(process)
        return process

    def _record(self, stream):
        with stream:
            while piece := stream.read(_RATE // 50):  # 10 ms
                if np.abs(np.frombuffer(piece, np.int16)).max() > _AUDIBLE:
                    self.heard.append((time.perf_counter(), 0.01))
