"""Bytes to text, for the editor and for import. chardet chooses; we say when it may be wrong."""

import codecs
import re
from dataclasses import dataclass

from keyboard_app.errors import KeyboardError
from keyboard_app.text.encodings import MIXED, encoding_name

BOM = "\ufeff"

# Long out of use, and each passes for short Western text: "don’t" is "donít" in Mac Latin 2.
_OBSOLETE = (
    *("utf-7", "hz", "hp-roman8", "mac-latin2", "mac-iceland", "mac-turkish", "cp720", "cp855"),
    *("cp860", "cp861", "cp863", "cp865", "iso8859-3", "iso8859-4", "iso8859-10", "iso8859-14"),
)
# A near tie goes to the commonest encoding. Of short Western texts, 1.6% are then misread and not
# 4.6%; with any more, short Czech and Mac texts suffer.
_TIE = 0.02
_WINDOWS_1252 = {byte: bytes([byte]).decode("cp1252", "ignore") for byte in range(0x80, 0x100)}
_STRAY_BYTES = {0xDC00 + byte: letter or "\ufffd" for byte, letter in _WINDOWS_1252.items()}
_WESTERN_UTF8 = re.compile(rb"\xe2\x80[\x93-\xa6]|\xc3(?<=[a-z].)[\x9f-\xbc](?![\x80-\xff])")
# An accented capital and a sign, as in NESTLÉ®, happen to be valid UTF-8 for a letter like ɮ.
_CHANCE_UTF8 = re.compile(r"[\u0240-\u02af\u0370-\u07ff](?<=[A-Z]{2}.)")
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_EXAMPLE = 12  # characters on each side of a doubtful one


class NotText(KeyboardError):
    """The bytes are binary, or are broken in their own encoding."""


class BrokenText(NotText):
    """The bytes are text, but no one encoding reads them all."""

    remedy = "Open it in the editor, choose its encoding and save it as UTF-8."


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str  # a codec that neither reads nor writes a byte order mark
    bom: bool
    doubt: str = ""  # a sentence for the user, if the encoding is a guess


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """The text in `data`, with what is needed to write the same bytes again."""
    if encoding == MIXED:
        text = data.decode("utf-8", "surrogateescape").translate(_STRAY_BYTES)
        return Decoded(text.removeprefix(BOM), "utf-8", text.startswith(BOM))
    codec = encoding or _detect(data)
    try:
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        raise _broken(error) from error
    doubt = "" if encoding else _doubt(data, text, codec)
    return Decoded(text.removeprefix(BOM), codec, text.startswith(BOM), doubt)


def _detect(data: bytes) -> str:
    import chardet

    ranked = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        encoding_era=chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME,
        exclude_encodings=_OBSOLETE,
        prefer_superset=True,
        compat_names=False,
    )
    best = max(ranked, key=lambda it: it["confidence"] + _TIE * (it["encoding"] == "cp1252"))
    codec = best["encoding"]
    if codec is None:
        # chardet also calls it binary if it has colour codes, or starts with a word like GIF89a.
        if b"\0" in data or data.decode("utf-8", "ignore").encode() != data:
            raise NotText("It is a binary file, not text.")
        return "utf-8"
    if codec in ("utf-16", "utf-32"):
        return codec + ("-le" if data.startswith(codecs.BOM_LE) else "-be")
    is_ascii = data.isascii() and not codec.startswith(("utf", "iso2022"))
    return "utf-8" if is_ascii or codec == "utf-8-sig" else codec


def _doubt(data: bytes, text: str, codec: str) -> str:
    if text.startswith(BOM) or text.isascii():
        return ""
    if codec == "utf-8":
        first = _NOT_ASCII.search(text)
        if not (first and _CHANCE_UTF8.match(text, first.start())):
            return ""
        word = _word_at(text, first.start())
        other = word.encode().decode("cp1252", "replace")
        return f"Read as UTF-8, which is a guess: “{word}” would be “{other}” in Windows-1252."
    if codec.startswith("utf"):
        return ""
    _refuse_part_utf8(data, single_bytes=len(text) == len(data))
    first = _NOT_ASCII.search(text)
    example = _word_at(text, first.start() if first else 0)
    return f"Read as {encoding_name(codec)}, which is a guess: check “{example}”."


def _refuse_part_utf8(data: bytes, single_bytes: bool) -> None:
    """One stray byte rules UTF-8 out, and any other encoding would garble all the rest."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        valid = data.decode("utf-8", "ignore")
        strays = len(data) - len(valid.encode())
        letters = len(valid) - len(valid.encode("ascii", "ignore"))
        if letters > 2 * strays or (single_bytes and _WESTERN_UTF8.search(data)):
            raise _broken(error) from error


def _broken(error: UnicodeDecodeError) -> BrokenText:
    if error.encoding != "utf-8":
        return BrokenText(f"It is damaged at byte {error.start:,}, or is in another encoding.")
    line = len((error.object[: error.start] + b".").splitlines())
    return BrokenText(
        f"It is damaged, or mixes encodings: it holds UTF-8, but line {line:,} is not UTF-8."
    )


def _word_at(text: str, place: int) -> str:
    before = re.split(r"\s", text[max(place - _EXAMPLE, 0) : place])[-1]
    return before + text[place] + re.split(r"\s", text[place + 1 : place + _EXAMPLE])[0]
