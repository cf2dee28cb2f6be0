"""The one interface to a system's voices."""

import re
from collections.abc import Generator
from dataclasses import dataclass
from typing import Protocol

POLL_SECONDS = 0.02  # how soon speech stops

# eSpeak takes control characters and [[ ]] for commands, and macOS takes [[ ]], even in plain text.
_COMMAND = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]|(?<=\[)\[|(?<=\])\]")


@dataclass(frozen=True)
class Voice:
    key: str  # by which its system knows it
    name: str
    language: str  # a tag, such as en-GB


@dataclass(frozen=True)
class Utterance:
    words: tuple[str, ...]
    language: str
    voice: str = ""  # a key. Without a valid one, the system's choice for the language is used.
    rate: int = 0  # from -100 to 100

    def plain_words(self) -> list[str]:
        return [_COMMAND.sub(" ", word) for word in self.words]


class Synthesizer(Protocol):
    """Use it from one thread. Without a voice it raises a `KeyboardError` that names the remedy."""

    def voices(self) -> list[Voice]: ...

    def speak(self, utterance: Utterance) -> Generator[int | None, None, None]:
        """Yields each word's number as it begins, and None while waiting. Closing it stops."""

    def close(self) -> None: ...


def primary(tag: str) -> str:
    """The language without its region."""
    return re.split("[-_]", tag)[0].lower()
