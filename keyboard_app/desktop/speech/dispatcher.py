"""Linux: speech-dispatcher, through its socket protocol (SSIP). Marks in SSML tell the word."""

import os
import select
import socket
import subprocess
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from html import escape
from pathlib import Path
from time import monotonic

from keyboard_app.desktop.speech.synthesizer import POLL_SECONDS, Utterance, Voice, primary
from keyboard_app.errors import KeyboardError

NO_VOICE = (
    "No voice is installed, or there is no sound device. To hear your text, install the packages"
    " speech-dispatcher and speech-dispatcher-espeak-ng, then log in again."
)
_PATIENCE, _SILENCE, _SLOWEST_LETTER = 15, 6, 0.4  # seconds
_MARK, _END, _CANCELLED = 700, 702, 703  # the codes of events

_Reply = tuple[int, list[str]]


class SsipConnection:
    def __init__(self, path: Path) -> None:
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.settimeout(_PATIENCE)
        self._lines: deque[bytes] = deque()
        self._unfinished = b""
        self._events: deque[_Reply] = deque()
        try:
            self._socket.connect(str(path))
        except OSError:
            self.close()
            raise

    def ask(self, *lines: str) -> list[str] | None:
        """The data in the reply. None if the command was refused."""
        self._socket.sendall("".join(f"{line}\r\n" for line in lines).encode())
        while (reply := self._read())[0] >= _MARK:
            self._events.append(reply)
        return reply[1] if reply[0] // 100 == 2 else None

    def event(self) -> _Reply:
        """With the code 0 if none comes soon."""
        if self._events:
            return self._events.popleft()
        is_ready = self._lines or select.select([self._socket], [], [], POLL_SECONDS)[0]
        return self._read() if is_ready else (0, [])

    def close(self) -> None:
        self._socket.close()

    def _read(self) -> _Reply:
        """Lines such as "249-data", up to one such as "249 OK"."""
        data = []
        while (line := self._line())[3:4] == "-":
            data.append(line[4:])
        return int(line[:3]), data

    def _line(self) -> str:
        while not self._lines:
            if not (received := self._socket.recv(1 << 14)):
                raise ConnectionResetError
            *lines, self._unfinished = (self._unfinished + received).split(b"\r\n")
            self._lines += lines
        return self._lines.popleft().decode(errors="replace")


class Dispatcher:
    def __init__(self) -> None:
        self._last: SsipConnection | None = None  # kept, or the daemon would soon exit

    def voices(self) -> list[Voice]:
        found = []
        with self._connection() as ssip:
            for module in _modules(ssip):
                ssip.ask(f"SET self OUTPUT_MODULE {module}")
                for line in ssip.ask("LIST SYNTHESIS_VOICES") or ():
                    name, language, *_ = line.split("\t")
                    if "+" not in name:  # eSpeak lists each voice in a hundred timbres
                        found.append(Voice(f"{module} {name}", name, language))
        return found

    def speak(self, utterance: Utterance) -> Generator[int | None, None, None]:
        marked = (
            f'<mark name="{number}"/>{escape(word, quote=False)}'
            for number, word in enumerate(utterance.plain_words())
        )
        with self._connection() as ssip:
            _choose_voice(ssip, utterance)
            for setting in ("SSML_MODE on", "NOTIFICATION all on", "PRIORITY message"):
                ssip.ask(f"SET self {setting}")
            ssip.ask("SPEAK")
            if ssip.ask(f"<speak>{' '.join(marked)}</speak>", ".") is None:
                raise KeyboardError("speech-dispatcher refused to read this text.")
            try:
                yield from _progress(ssip, sum(map(len, utterance.words)))
            except (GeneratorExit, KeyboardError):
                ssip.ask("CANCEL self")
                raise

    def close(self) -> None:
        if self._last:
            self._last.close()

    @contextmanager
    def _connection(self) -> Iterator[SsipConnection]:
        """A new one each time, so that no voice lingers, and a restarted daemon is found."""
        ssip = _connect()
        self.close()
        self._last = ssip
        try:
            ssip.ask("SET self CLIENT_NAME user:keyboard-app:main")
            if not _modules(ssip):
                raise KeyboardError(NO_VOICE)
            yield ssip
        except (OSError, ValueError) as error:
            raise KeyboardError("speech-dispatcher has stopped answering. Try again.") from error


def _connect() -> SsipConnection:
    """Never over a network, though an address may name a host: the text stays on this machine."""
    method, _, path = os.environ.get("SPEECHD_ADDRESS", "").partition(":")
    runtime = os.environ.get("XDG_RUNTIME_DIR") or os.environ.get("XDG_CACHE_HOME")
    usual = Path(runtime or Path.home() / ".cache", "speech-dispatcher", "speechd.sock")
    try:
        if method == "unix_socket" and path:
            return SsipConnection(Path(path))
        with suppress(OSError):
            return SsipConnection(usual)
        quiet = subprocess.DEVNULL
        spawn = ["speech-dispatcher", "--spawn"]  # returns once the daemon listens
        subprocess.run(spawn, stdin=quiet, stdout=quiet, stderr=quiet, timeout=_PATIENCE)
        return SsipConnection(usual)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise KeyboardError(NO_VOICE) from error


def _progress(ssip: SsipConnection, letters: int) -> Iterator[int | None]:
    """Without a sound device the daemon says that it has begun, and then nothing."""
    last_event = monotonic()
    while (event := ssip.event())[0] not in (_END, _CANCELLED):
        code, data = event
        if code:
            last_event = monotonic()
        elif monotonic() - last_event > _SILENCE + _SLOWEST_LETTER * letters:
            raise KeyboardError(NO_VOICE)
        yield int(data[-1]) if code == _MARK and data[-1].isdecimal() else None


def _modules(ssip: SsipConnection) -> list[str]:
    """The dummy only plays a recorded apology."""
    return [module for module in ssip.ask("LIST OUTPUT_MODULES") or () if module != "dummy"]


def _choose_voice(ssip: SsipConnection, utterance: Utterance) -> None:
    usual = "".join(ssip.ask("GET LANGUAGE") or ())
    if primary(usual) != primary(utterance.language):  # otherwise the user's region is kept
        ssip.ask(f"SET self LANGUAGE {utterance.language}")
    module, _, name = utterance.voice.partition(" ")
    if name and name.isprintable() and module in _modules(ssip):
        ssip.ask(f"SET self OUTPUT_MODULE {module}")
        ssip.ask(f"SET self SYNTHESIS_VOICE {name}")
    if utterance.rate:
        ssip.ask(f"SET self RATE {utterance.rate}")
