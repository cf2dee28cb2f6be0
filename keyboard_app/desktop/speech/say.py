"""macOS: the `say` command. It does not tell the word, so only the sentence is highlighted."""

import re
import subprocess
from collections.abc import Generator
from contextlib import suppress

from keyboard_app.desktop.speech.synthesizer import POLL_SECONDS, Utterance, Voice, primary
from keyboard_app.errors import KeyboardError

_NO_VOICE = (
    "No voice is installed. To hear your text, add one in System Settings > Accessibility >"
    " Spoken Content."
)
_LISTED = re.compile(r"^(.+?) +([a-z]{2,3}[_-]\w+) +#", re.MULTILINE)
_WORDS_A_MINUTE = 175


class Say:
    def __init__(self) -> None:
        listing = _output("say", "-v", "?")
        self._voices = [Voice(name, name, tag) for name, tag in _LISTED.findall(listing)]
        self._usual_language = primary(_output("defaults", "read", "-g", "AppleLocale").strip())
        if not self._voices:
            raise KeyboardError(_NO_VOICE)

    def voices(self) -> list[Voice]:
        return self._voices

    def speak(self, utterance: Utterance) -> Generator[int | None, None, None]:
        language, command = primary(utterance.language), ["say", "-f", "-"]
        fitting = [voice for voice in self._voices if voice.key == utterance.voice]
        if language != self._usual_language:
            fitting += [voice for voice in self._voices if primary(voice.language) == language]
        if fitting:
            command += "-v", fitting[0].key
        if utterance.rate:
            command += "-r", str(round(_WORDS_A_MINUTE * 2 ** (utterance.rate / 100)))
        # The text goes through a pipe, since other users can read a command line.
        text: bytes | None = " ".join(utterance.plain_words()).encode()
        with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
            try:
                while process.returncode is None:
                    with suppress(subprocess.TimeoutExpired):
                        process.communicate(text, POLL_SECONDS)
                    text = None
                    yield None
            finally:
                process.kill()
        if process.returncode:
            raise KeyboardError(_NO_VOICE)

    def close(self) -> None:
        """It holds nothing between utterances."""


def _output(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, encoding="utf-8").stdout
    except OSError:
        return ""
