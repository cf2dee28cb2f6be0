"""Cutting a mailbox (.mbox) into messages, and telling which of them are the owner's writing."""

import re
from collections.abc import Iterator
from email.header import decode_header
from email.message import Message
from email.utils import getaddresses
from pathlib import Path

from keyboard_app.corpus.readers.refusals import Unreadable

# Not every program escapes a body's "From now on", so the line needs a date or headers after it.
_ENVELOPE = re.compile(
    rb"From (?:\S+ +| *)\w{3},? +(?:\w{3} +\d\d?|\d\d? \w{3} \d{4}) +\d\d?:\d\d"
    rb"|From .*\n(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,200}?"
    rb"(?i:From:.*@|Message-ID:|MIME-Version:|Content-Type:|Received: from|Return-Path:|X-[\w-]+:)"
)
_ESCAPED_FROM = re.compile(rb"\n>(>*From )")
_MARKS_OF_DISCARDED = {
    header: re.compile(pattern)
    for header, pattern in {
        "x-status": r"D",
        "status": r"^[ROD]*D[ROD]*$",
        "x-mozilla-status": r"^...[89a-fA-F]$",  # bit 0x8
        "x-mozilla-status2": r"^..[2367abefABEF].....$",  # bit 0x200000
        "x-evolution": r"^\w+-\w*[2367abef](?:;|$)",  # bit 0x2
        "x-mozilla-keys": r"(?i)(?<![\w-])junk\b",
        "x-keywords": r"(?i)(?<![\w-])(?:junk|spam)\b",
        "x-gmail-labels": r"(?i)(?:^|,)\s*\\?(?:spam|trash|bin|papierkorb|corbeille|papelera|"
        r"cestino|prullenbak|lixeira|kosz|papperskorgen|корзина|спам|ゴミ箱|迷惑メール)\s*(?:,|$)",
        "x-spam-flag": r"(?i)^yes",
        "x-spam-status": r"(?i)^yes",
        "x-imap": r"^\d+ \d+",  # a server's note to itself
        "auto-submitted": r"(?i)^auto",  # RFC 3834: bounces and out-of-office replies
    }.items()
}
_DELIVERY_HEADERS = ("Delivered-To", "X-Original-To", "Envelope-To", "X-Apparently-To")


def split_mailbox(path: Path) -> Iterator[bytes]:
    message: list[bytes] | None = None
    for piece in _pieces(path):
        if _ENVELOPE.match(piece) or (message is None and piece.startswith(b"From ")):
            if message:
                yield _ESCAPED_FROM.sub(rb"\n\1", b"".join(message))
            message = [piece.partition(b"\n")[2]]
        elif message:
            message.append(piece)
    if not message or not any(message):
        raise Unreadable(
            "It is not a mailbox: each message must follow a “From” line, "
            "in ASCII or UTF-8 and ended by LF or CRLF."
        )
    yield _ESCAPED_FROM.sub(rb"\n\1", b"".join(message))


def is_discarded(message: Message) -> bool:
    """Whether it was deleted, is spam, or was written by a program."""
    for header, value in message.raw_items():
        mark = _MARKS_OF_DISCARDED.get(header.lower())
        if mark and mark.search(header_text(value)):
            return True
    return message.get_content_type() == "multipart/report"


def was_received(message: Message) -> bool:
    """Whether a server delivered it to someone other than its sender."""
    owners = _addresses(message, *_DELIVERY_HEADERS)
    return bool(owners) and not owners & _addresses(message, "From")


def _addresses(message: Message, *headers: str) -> set[str]:
    values = [str(value) for header in headers for value in message.get_all(header, [])]
    return {address.lower() for _, address in getaddresses(values)} if values else set()


def header_text(value: str) -> str:
    """A header's value, which Gmail writes in UTF-8, raw or encoded."""
    raw = value.strip().encode("utf-8", "surrogateescape").decode(errors="replace")
    parts = (part for part, _ in decode_header(raw))
    return "".join(p.decode(errors="replace") if isinstance(p, bytes) else p for p in parts)


def _pieces(path: Path) -> Iterator[bytes]:
    """The file, cut before every line that starts with "From "."""
    with path.open("rb") as stream:
        lines = [stream.readline().removeprefix(b"\xef\xbb\xbf")]
        for line in stream:
            if line.startswith(b"From "):
                yield b"".join(lines)
                lines = []
            lines.append(line)
        yield b"".join(lines)
