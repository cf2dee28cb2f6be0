"""How a file would read in each encoding, so that the user can pick the right one by eye."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass

from keyboard_app.text.decoding import BOM, decode
from keyboard_app.text.encodings import MIXED, SCRIPTS, encoding_name

_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_TESTED = 20_000  # bytes that an encoding must be able to read
_LEAD, _SHOWN = 24, 80  # characters before the first that is not ASCII, and in all


@dataclass(frozen=True)
class Preview:
    encoding: str
    name: str
    text: str


def previews(data: bytes) -> Iterator[Preview]:
    """Only the encodings that the bytes may be in."""
    first = _NOT_ASCII.search(data)
    start = max(first.start() - _LEAD, 0) // 4 * 4 if first else 0  # UTF-32 must stay in step
    sample = data[start : start + _TESTED]
    valid = data.decode("utf-8", "ignore")
    is_utf8 = len(valid.encode()) == len(data)
    for script, encodings in SCRIPTS.items():
        for encoding in encodings:
            if encoding == MIXED:
                text = "" if is_utf8 or valid.isascii() else decode(sample, MIXED).text
            else:
                text = _read(sample, encoding) if is_utf8 or encoding != "utf-8" else ""
            if text:
                shown = " ".join(text.removeprefix(BOM)[:_SHOWN].split())
                name = f"{script} ({encoding_name(encoding)})"
                yield Preview(encoding, name, f"…{shown}" if start else shown)


def _read(sample: bytes, encoding: str) -> str:
    try:
        return codecs.getincrementaldecoder(encoding)().decode(sample)
    except UnicodeError:
        return ""
