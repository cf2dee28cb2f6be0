"""Windows: SAPI's automation object, whose status tells the word."""

import locale
from bisect import bisect_right
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from itertools import accumulate
from typing import Any

import comtypes.client

from keyboard_app.desktop.speech.synthesizer import POLL_SECONDS, Utterance, Voice, primary
from keyboard_app.errors import KeyboardError
from keyboard_app.session.offsets import units

_NO_VOICE = (
    "No voice is installed, or there is no sound device. To hear your text, add a voice in"
    " Settings > Time & language > Speech."
)
_ASYNC, _PURGE, _NOT_XML = 1, 2, 16  # SpeechVoiceSpeakFlags


class Sapi:
    def __init__(self) -> None:
        with _explained():
            comtypes.CoInitialize()
            self._sapi = comtypes.client.CreateObject("SAPI.SpVoice", dynamic=True)
            listed = self._sapi.GetVoices("", "")
            tokens = [self._sapi.Voice, *(listed.Item(at) for at in range(listed.Count))]
            self._tokens = {_described(token): token for token in tokens}  # the usual one first

    def voices(self) -> list[Voice]:
        return list(self._tokens)

    def speak(self, utterance: Utterance) -> Generator[int | None, None, None]:
        sapi, words = self._sapi, utterance.plain_words()
        ends = list(accumulate(units(word) + 1 for word in words[:-1]))
        language = primary(utterance.language)
        voice = max(
            self._tokens, key=lambda v: (v.key == utterance.voice, primary(v.language) == language)
        )
        with _explained():
            sapi.Voice = self._tokens[voice]
            sapi.Rate = round(utterance.rate / 10)
            stream = sapi.Speak(" ".join(words), _ASYNC | _PURGE | _NOT_XML)
            try:
                while not sapi.WaitUntilDone(round(1000 * POLL_SECONDS)):
                    status = sapi.Status
                    has_begun = status.CurrentStreamNumber == stream
                    yield bisect_right(ends, status.InputWordPosition) if has_begun else None
            except GeneratorExit:
                sapi.Speak("", _ASYNC | _PURGE)
                raise
            if sapi.Status.LastHResult < 0:
                raise KeyboardError(_NO_VOICE)

    def close(self) -> None:
        self._sapi, self._tokens = None, {}  # released on the thread that made them


def _described(token: Any) -> Voice:
    language = ""
    with suppress(comtypes.COMError, ValueError):  # a list of hexadecimal numbers, as in "409;9"
        number = int(token.GetAttribute("Language").split(";")[0], 16)
        language = locale.windows_locale.get(number, "")
    return Voice(token.Id, token.GetDescription(0), language)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (OSError, comtypes.COMError, AttributeError) as error:  # the last: a member is missing
        raise KeyboardError(_NO_VOICE) from error
