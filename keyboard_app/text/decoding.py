"""Bytes to text, for the editor and for import."""

import codecs
from dataclasses import dataclass

from keyboard_app.errors import KeyboardError

BOM = "\ufeff"

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WESTERN = ("ascii", *_UNICODE, "utf-32-le", "utf-32-be", "cp1252")
_ALL = (*_WESTERN, "cp1250", "cp1251")
# A few words cannot tell one code page from another: "déjà vu" passes for Cyrillic.
_ENOUGH_BYTES = 200


class NotText(KeyboardError):
    """The bytes are binary, or are broken in their own encoding."""


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str  # a codec that neither reads nor writes a byte order mark
    bom: bool


def decode(data: bytes) -> Decoded:
    """The text in `data`, with what is needed to write the same bytes again."""
    import chardet

    detected = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=_ALL if len(data) >= _ENOUGH_BYTES else _WESTERN,
        compat_names=False,
    )["encoding"]
    if detected is None:
        raise NotText("It is a binary file, not text.")
    encoding = _without_bom(detected, data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise NotText(
            f"It is damaged at byte {error.start:,}, or is in an unusual encoding. "
            "Save a copy as UTF-8 in the program that made it."
        ) from error
    return Decoded(text.removeprefix(BOM), encoding, text.startswith(BOM))


def _without_bom(encoding: str, data: bytes) -> str:
    if encoding in ("utf-16", "utf-32"):
        return encoding + ("-le" if data.startswith(codecs.BOM_LE) else "-be")
    return "utf-8" if encoding in ("ascii", "utf-8-sig") else encoding
