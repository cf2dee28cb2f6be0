"""The format of a recovery copy: a line of JSON about the file, and then edits.

The first edit inserts the whole text. Later ones are appended, so that keeping the copy fresh
costs the same in a document of any size.
"""

import json
import struct
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from keyboard_app.documents.text_file import TextFile

_FORMAT = 1
_EDIT = struct.Struct("<III")  # position, length removed, bytes of UTF-8 that follow
_UNITS = "utf-16-le"


@dataclass(frozen=True)
class Edit:
    """Counted in UTF-16 units, as the editor reports it."""

    position: int
    removed: int
    text: str


def pack_header(file: TextFile) -> bytes:
    return json.dumps({"format": _FORMAT, "file": asdict(file)}, default=str).encode() + b"\n"


def unpack_header(line: bytes) -> TextFile:
    """Raises ValueError for a line that is damaged, or of another format."""
    try:
        header = json.loads(line)
        if header["format"] != _FORMAT:
            raise ValueError("another format")
        file = TextFile(**header["file"])
        return replace(file, path=file.path and Path(file.path))
    except (KeyError, TypeError) as error:
        raise ValueError("not a header") from error


def pack_edits(edits: Iterable[Edit]) -> bytes:
    parts = []
    for edit in edits:
        data = edit.text.encode()
        parts += [_EDIT.pack(edit.position, edit.removed, len(data)), data]
    return b"".join(parts)


def replay(data: bytes) -> str:
    """The text that the edits leave. One that a crash cut short is left out."""
    units = bytearray()
    offset = 0
    while offset + _EDIT.size <= len(data):
        position, removed, size = _EDIT.unpack_from(data, offset)
        offset += _EDIT.size + size
        if offset > len(data):
            break
        inserted = data[offset - size : offset].decode(errors="replace")
        units[2 * position : 2 * (position + removed)] = inserted.encode(_UNITS)
    return units.decode(_UNITS, errors="replace")
