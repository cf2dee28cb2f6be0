"""Reading and writing a text file, so that saving changes no byte that was not edited."""

import hashlib
import os
import re
import stat
from dataclasses import dataclass, replace
from pathlib import Path

from keyboard_app.documents.limits import MAX_BYTES, TooLarge, check_room
from keyboard_app.errors import KeyboardError
from keyboard_app.storage.atomic import replace_file
from keyboard_app.text.decoding import BOM, NotText, decode
from keyboard_app.text.encodings import encoding_name

LINE_ENDS = {"\n": "LF", "\r\n": "CRLF", "\r": "CR", "\u2029": "PS"}
# Qt gives these non-characters a meaning of its own, and would not hand them back.
_RESERVED = "\ufdd0\ufdd1"
_SWAPPED_BOM = "\ufffe"
_DIGEST = "sha256"


class FileError(KeyboardError):
    """A file could not be opened or saved. The message is the cause."""


class Unencodable(FileError):
    """The text holds a character that the file's encoding does not have."""


@dataclass(frozen=True)
class TextFile:
    """Where a document is kept and how it is written. The default is an untitled one."""

    path: Path | None = None
    encoding: str = "utf-8"
    boms: int = 0  # careless tools leave more than one
    line_end: str = os.linesep
    mixed_line_ends: bool = False
    digest: str | None = None  # of the bytes last read or written
    doubt: str = ""  # what to tell the user, if the encoding is a guess

    @property
    def name(self) -> str:
        return self.path.name if self.path else "Untitled"

    def describe(self) -> str:
        line_end = LINE_ENDS[self.line_end]
        if self.mixed_line_ends:
            line_end = f"Mixed line ends, will be saved as {line_end}"
        detail = " with BOM" if self.boms else " (guessed)" if self.doubt else ""
        return f"{encoding_name(self.encoding)}{detail} · {line_end}"

    def in_utf8(self) -> "TextFile":
        return replace(self, encoding="utf-8", doubt="")

    def is_at(self, path: Path) -> bool:
        return self.path is not None and os.path.realpath(self.path) == os.path.realpath(path)

    def is_on_disk(self) -> bool:
        return self.path is not None and os.access(self.path, os.F_OK)

    def changed_on_disk(self) -> bool:
        """Whether saving would overwrite something that this document has not seen."""
        if self.path is None or not self.is_on_disk():
            return False
        try:
            return hashlib.new(_DIGEST, read_bytes(self.path)).hexdigest() != self.digest
        except KeyboardError:
            return True


def load(path: Path, encoding: str | None = None) -> tuple[TextFile, str]:
    """The file, and its text with every line ended by a line feed."""
    data = read_bytes(path)
    decoded = decode(data, encoding)
    text = decoded.text.lstrip(BOM)
    boms = decoded.bom + len(decoded.text) - len(text)
    if text.startswith(_SWAPPED_BOM) or any(character in text for character in _RESERVED):
        raise NotText("It holds codes that are not characters, so it cannot be edited as text.")
    counts = {end: text.count(end) if end[0] in text else 0 for end in LINE_ENDS}
    counts["\n"] -= counts["\r\n"]
    counts["\r"] -= counts["\r\n"]
    check_room(len(text) - counts["\r\n"], sum(counts.values()) + 1)
    used = [end for end in LINE_ENDS if counts[end]]
    for end in used:
        text = text.replace(end, "\n")
    file = TextFile(
        path=path.absolute(),
        encoding=decoded.encoding,
        boms=boms,
        line_end=max(used, key=counts.__getitem__, default=os.linesep),
        mixed_line_ends=len(used) > 1,
        digest=hashlib.new(_DIGEST, data).hexdigest(),
        doubt=decoded.doubt,
    )
    return file, text


def save(file: TextFile, path: Path, text: str) -> TextFile:
    """Writes `text`, whose lines end in line feeds, to `path` in the manner of `file`."""
    text = BOM * file.boms + text.replace("\n", file.line_end)
    data = text.encode(file.encoding, "replace")
    # Compared, because some codecs write a look-alike without complaint: Shift JIS has \ for ¥.
    if (written := data.decode(file.encoding, "replace")) != text:
        lacking = next(
            (ours for ours, its in zip(text, written, strict=False) if ours != its), text[-1]
        )
        raise Unencodable(f"{encoding_name(file.encoding)} has no character “{lacking}”.")
    try:
        replace_file(path, data)
    except OSError as error:
        raise FileError(f"{error.strerror}.") from error
    digest = hashlib.new(_DIGEST, data).hexdigest()
    return replace(file, path=path.absolute(), mixed_line_ends=False, digest=digest)


def propose_name(opening: str) -> str:
    """A name made of a document's first words, so that saving needs no typing."""
    words = re.findall(r"(?<!\S)([^\W\d_]{1,20})[,.!?:]?(?!\S)", opening)
    return f"{' '.join(words[:4]) or 'Untitled'}.txt"


def free_path(wanted: Path) -> Path:
    path, number = wanted, 1
    while os.path.lexists(path):
        number += 1
        path = wanted.with_stem(f"{wanted.stem} {number}")
    return path


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise FileError("It is not an ordinary file.")
        if status.st_size > MAX_BYTES:
            raise TooLarge
        return path.read_bytes()
    except OSError as error:
        raise FileError(f"{error.strerror}.") from error
