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
EDIT_HEADER = struct.Struct("<III")  # position, length removed, bytes of UTF-8 that follow
UNITS = "utf-16-le"
_ZEROS = bytes(512)  # the least that a disk loses


@dataclass(frozen=True)
class JournalEntry:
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


def pack_edits(edits: Iterable[JournalEntry]) -> bytes:
    parts = []
    for edit in edits:
        data = edit.text.encode()
        parts += [EDIT_HEADER.pack(edit.position, edit.removed, len(data)), data]
    return b"".join(parts)


def replay(data: bytes) -> tuple[str, bool]:
    """The text that the edits leave, as far as they make sense, and whether it is undamaged.

    A crash can cut the last edit short or leave zeros after it. That is no damage, and the edit
    is left out. But the first was written whole.
    """
    units = bytearray()
    offset, whole = 0, len(data) >= EDIT_HEADER.size
    while offset + EDIT_HEADER.size <= len(data):
        position, removed, size = EDIT_HEADER.unpack_from(data, offset)
        start, end = offset + EDIT_HEADER.size, offset + EDIT_HEADER.size + size
        if 2 * (position + removed) > len(units) or data.startswith(_ZEROS, offset):
            whole = whole and not data[offset:].strip(b"\0")
            break
        if end > len(data) and offset:
            break
        whole = whole and end <= len(data) and _ZEROS not in data[start:end]
        inserted = data[start:end].decode(errors="replace")
        units[2 * position : 2 * (position + removed)] = inserted.encode(UNITS)
        offset = end
    text = units.decode(UNITS, errors="replace")
    return (text if whole else text.replace("\0", "")), whole
