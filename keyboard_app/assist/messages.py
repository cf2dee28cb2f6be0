"""What is said to and by the network, and how it crosses the pipe to the worker process."""

import pickle
import struct
from dataclasses import dataclass

from keyboard_app.storage.arrays import Array

CACHED, DOWNLOAD = "--cached", "--download"  # a worker's argument, in place of a folder

_LENGTH = struct.Struct("<I")


@dataclass(frozen=True)
class WhatFollows:
    context: str


@dataclass(frozen=True)
class NextToken:
    context: str
    probabilities: Array


@dataclass(frozen=True)
class HowSpelt:
    words: list[str]  # folded
    capital_forms: list[str]  # "" where none is known


@dataclass(frozen=True)
class FirstTokens:
    words: list[str]
    tokens: Array  # by whether a space comes first, by `spellings`, and by word


@dataclass(frozen=True)
class Downloading:
    received: int  # bytes


@dataclass(frozen=True)
class Ready:
    pass


@dataclass(frozen=True)
class Failed:
    reason: str


Question = WhatFollows | HowSpelt
Answer = NextToken | FirstTokens
Message = Question | Answer | Downloading | Ready | Failed


def spellings(word: str, capital_form: str) -> tuple[str, str, str]:
    """The three ways of writing a word that the network is asked about: us, Us, US."""
    title = word.capitalize()
    return word, title, word.upper() if capital_form in ("", word, title) else capital_form


def pack(message: Message) -> bytes:
    # Pickle is safe here: the pipe's only other end is our own parent or child process.
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return _LENGTH.pack(len(body)) + body


class Unpacker:
    """Puts messages together again from bytes that arrive in any pieces."""

    def __init__(self) -> None:
        self._buffer = bytearray()

    def feed(self, data: bytes) -> list[Message]:
        self._buffer += data
        messages = []
        while len(self._buffer) >= _LENGTH.size:
            end = _LENGTH.size + _LENGTH.unpack_from(self._buffer)[0]
            if len(self._buffer) < end:
                break
            messages.append(pickle.loads(self._buffer[_LENGTH.size : end]))
            del self._buffer[:end]
        return messages
