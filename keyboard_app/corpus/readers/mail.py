"""The writer's own words in single messages (.eml) and mailboxes (.mbox)."""

import codecs
import email
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from email.errors import MessageError
from email.message import Message
from pathlib import Path

from keyboard_app.corpus.readers.mailboxes import (
    header_text,
    is_discarded,
    split_mailbox,
    was_received,
)
from keyboard_app.corpus.readers.refusals import Note, Unreadable
from keyboard_app.corpus.readers.replies import own_text
from keyboard_app.errors import KeyboardError
from keyboard_app.text.decoding import BrokenText, decode
from keyboard_app.text.encodings import MIXED
from keyboard_app.text.secrets import has_label, hide_secrets
from keyboard_app.text.wording import counted

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_ARMOUR = re.compile(r"(?ms)^-----BEGIN PGP (?:MESSAGE|SIGNATURE)-----.*?(?:^-----END [^\n]*|\Z)")
_SIGNED = re.compile(r"(?m)^-----BEGIN PGP SIGNED MESSAGE-----\s*(?:^Hash: .*)?")
_RECEIVED, _DISCARDED, _UNREADABLE = "from others", "deleted, spam or automatic", "unreadable"


def mailbox_texts(path: Path, note: Note) -> Iterator[str]:
    left_out: Counter[str] = Counter()
    kept, doubts = 0, list[str]()
    for data in split_mailbox(path):
        try:
            message = email.message_from_bytes(data)
            if is_discarded(message):
                left_out[_DISCARDED] += 1
            elif was_received(message):
                left_out[_RECEIVED] += 1
            else:
                yield _own_words(message, doubts.append)
                kept += 1
        except (KeyboardError, MessageError, RecursionError):  # one bad message spoils no others
            left_out[_UNREADABLE] += 1
    note(next(filter(None, doubts), ""))  # one example, and not one for each message
    if left_out:
        causes = "; ".join(f"{count:,} {cause}" for cause, count in left_out.items())
        if not kept:
            raise Unreadable(f"It holds no mail that you sent: {causes}.")
        note(f"Left out {counted(left_out.total(), 'message')}: {causes}.")


def message_text(data: bytes, note: Note) -> str:
    if data.startswith(_MARKS):  # saved again by a text editor
        data = decode(data).text.encode()
    message = email.message_from_bytes(data)
    if is_discarded(message):
        raise Unreadable("It is a deleted message, spam or an automatic reply.")
    return _own_words(message, note)


def _own_words(message: Message, note: Note) -> str:
    if message.get_content_type() in ("multipart/encrypted", "application/pkcs7-mime"):
        raise Unreadable("It is an encrypted message.")
    body = _body(message, note)
    if "-----BEGIN PGP" in body:
        body = _SIGNED.sub("", _ARMOUR.sub("", body))
    subject = str(message.get("Subject", ""))
    text = own_text(body, subject)
    if has_label(subject := header_text(subject)):  # the body may be the bare password
        return hide_secrets(f"{subject}\n{text}")[len(subject) + 1 :]
    return text


def _body(part: Message, note: Note) -> str:
    if part.get_content_disposition() == "attachment" or part.get_filename():
        return ""
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        children = [child for child in part.get_payload() if isinstance(child, Message)]
        bodies = filter(str.strip, (_body(child, note) for child in children))
        # Alternatives say the same thing, the plainest first.
        alternatives = part.get_content_subtype() == "alternative"
        return next(bodies, "") if alternatives else "\n\n".join(bodies)
    if part.get_content_type() == "text/html":
        from keyboard_app.corpus.readers.web import mail_body_text

        return mail_body_text(_decoded(part, note))
    if part.get_content_type() == "text/plain":
        return _plain(part, note)
    return ""


def _plain(part: Message, note: Note) -> str:
    text = "\n".join(_decoded(part, note).splitlines())
    if str(part.get_param("format")).lower() == "flowed":
        # RFC 3676: a space before a line's end means that the paragraph goes on.
        space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?m)^(?!>|-- $)(.+) \n(?=[^>\n])", rf"\1{space}", text)
    return text


def _decoded(part: Message, note: Note) -> str:
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    charset = part.get_content_charset(None if b"\x1b" in data else "us-ascii")  # ISO 2022 is 7-bit
    if charset == "iso-8859-1":  # mail programs put this label on Windows-1252 and UTF-8 too
        return decode(data, MIXED).text
    if charset:
        with suppress(LookupError, ValueError):
            return data.decode(charset)
    try:
        decoded = decode(data)
    except BrokenText:  # as when a server adds its footer in another encoding
        return decode(data, MIXED).text
    note(decoded.doubt)
    return decoded.text
