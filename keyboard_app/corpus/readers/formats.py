"""Choosing the reader for a file. Each reader's library is loaded when it is first needed."""

import codecs
import re
import stat
from collections.abc import Iterator
from pathlib import Path

from keyboard_app.corpus.readers.refusals import (
    FILE_LIMIT,
    MAILBOX_LIMIT,
    Note,
    Unreadable,
    check_size,
    check_supported,
)
from keyboard_app.corpus.readers.wrapping import unwrap
from keyboard_app.errors import KeyboardError
from keyboard_app.text.decoding import BrokenText, decode
from keyboard_app.text.tokens import TERMINAL_CODE

_SUFFIXES = {
    ".docx": "docx",
    ".eml": "eml",
    ".htm": "html",
    ".html": "html",
    ".markdown": "md",
    ".mbox": "mbox",
    ".md": "md",
    ".odt": "odt",
    ".pdf": "pdf",
    ".xhtml": "html",
}
# A file's first bytes outrank its name: mailboxes often have no extension, and a .doc may be RTF.
_HEADERS = rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)"
_SIGNATURES = {
    "pdf": re.compile(rb"%PDF-\d"),
    "rtf": re.compile(rb"\s*\{\\rtf"),
    "html": re.compile(rb"(?i)\s*<(?:!doctype html|html)"),
    "mbox": re.compile(rb"From .*\n(?=" + _HEADERS + rb"{2})"),
    "eml": re.compile(
        rb"(?i)" + _HEADERS + rb"*?(?:Message-ID|MIME-Version|Return-Path|From: .*@)"
    ),
}
_HEAD = 4096
# Soft hyphens and the like would split words, and no-break spaces would tell copies apart.
_PLAINER = {"\u00ad": "", "\u200b": "", "\u2060": "", "\ufeff": "", "\u00a0": " ", "\0": " "}
# Older parsers, and labels of ISO 8859, leave Windows-1252's punctuation as control codes.
_PLAINER |= {chr(byte): bytes([byte]).decode("cp1252", "ignore") for byte in range(0x80, 0xA0)}


def read_documents(path: Path, note: Note = lambda _: None) -> Iterator[str]:
    """The prose of each document in the file, one paragraph a line.

    A mailbox holds a document for each message. Raises `Unreadable`, and nothing else.
    """
    found = False
    try:
        for text in _texts(path, note):
            if prose := unwrap(_plainer(text)):
                found = True
                yield prose
    except BrokenText as error:
        raise Unreadable(f"{error} {error.remedy}") from error
    except KeyboardError as error:
        raise Unreadable(str(error)) from error
    except FileNotFoundError as error:
        raise Unreadable("It does not exist.") from error
    except MemoryError as error:
        raise Unreadable("It is too large for the memory that is free.") from error
    except Exception as error:  # a parser can fail on a damaged file in any way at all
        cause = error.strerror if isinstance(error, OSError) else None
        raise Unreadable(
            f"It cannot be read: {cause}." if cause else "It is damaged, or not what its name says."
        ) from error
    if not found:
        raise Unreadable("It is empty: there is no prose in it.")


def _plainer(text: str) -> str:
    for character, plain in _PLAINER.items():
        if character in text:
            text = text.replace(character, plain)
    return TERMINAL_CODE.sub("", text) if "\x1b" in text else text


def _texts(path: Path, note: Note) -> Iterator[str]:
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise Unreadable("It is a folder that cannot be listed.")
    if not stat.S_ISREG(status.st_mode):
        raise Unreadable("It is a pipe or a device, not an ordinary file.")
    kind = _kind(path)
    check_size(status.st_size, MAILBOX_LIMIT if kind == "mbox" else FILE_LIMIT)
    if not status.st_size:
        return
    if kind == "mbox":
        from keyboard_app.corpus.readers.mail import mailbox_texts

        yield from mailbox_texts(path, note)
    else:
        yield _text(kind, path.read_bytes(), note)


def _kind(path: Path) -> str:
    with path.open("rb") as stream:
        head = stream.read(_HEAD).removeprefix(codecs.BOM_UTF8)
    for kind, signature in _SIGNATURES.items():
        if signature.match(head):
            return kind
    check_supported(path)
    return _SUFFIXES.get(path.suffix.lower(), "txt")


def _text(kind: str, data: bytes, note: Note) -> str:
    match kind:
        case "docx":
            from keyboard_app.corpus.readers.word import docx_text

            return docx_text(data)
        case "odt":
            from keyboard_app.corpus.readers.open_document import odt_text

            return odt_text(data)
        case "pdf":
            from keyboard_app.corpus.readers.pdf import pdf_text

            return pdf_text(data)
        case "rtf":
            from keyboard_app.corpus.readers.rtf import rtf_text

            return rtf_text(data)
        case "eml":
            from keyboard_app.corpus.readers.mail import message_text

            return message_text(data, note)
        case "html":
            from keyboard_app.corpus.readers.web import page_text

            return page_text(_decoded(data, note))
        case "md":
            from keyboard_app.corpus.readers.markdown import markdown_text

            return markdown_text(_decoded(data, note))
    return _decoded(data, note)


def _decoded(data: bytes, note: Note) -> str:
    decoded = decode(data)
    note(decoded.doubt)
    return decoded.text
