"""Output that cannot give orders to a terminal, whatever a file's name or contents."""

import io
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TextIO, cast

# Control codes but for tab and line feed, and the codes that reverse the text after them.
_CODES = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def visible(text: str) -> str:
    return _CODES.sub(lambda code: ascii(code[0])[1:-1], text)


def one_line(name: object) -> str:
    """For a file's name, which may hold a line break too."""
    return visible(str(name)).replace("\n", r"\n")


class GuardedStream:
    def __init__(self, stream: TextIO) -> None:
        self.unguarded = stream

    def write(self, text: str) -> int:
        self.unguarded.write(visible(text))
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unguarded, name)


class _Nowhere(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def guarded_output() -> Iterator[None]:
    """Guards both streams, so that no message has to remember to."""
    streams = sys.stdout, sys.stderr
    sys.stdout, sys.stderr = map(_guarded, streams)
    try:
        yield
    finally:
        sys.stdout, sys.stderr = streams


def _guarded(stream: TextIO | None) -> TextIO:
    if isinstance(stream, io.TextIOWrapper):
        # Windows gives a pipe its old code page, and a terminal may lack a character.
        encoding = stream.encoding if stream.isatty() else "utf-8"
        stream.reconfigure(encoding=encoding, errors="backslashreplace")
    # A program started from Windows' Start menu has no streams, and libraries still write to them.
    return cast(TextIO, GuardedStream(stream or _Nowhere()))
