"""Single messages (.eml) and mailboxes (.mbox)."""

import codecs
import email
import mailbox
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from email.message import Message
from pathlib import Path

from keyboard_app.corpus.readers.refusals import Unreadable
from keyboard_app.corpus.readers.replies import own_text
from keyboard_app.errors import KeyboardError
from keyboard_app.text.decoding import decode

# Mail programs put these labels on Windows-1252 and UTF-8 text too.
_UNRELIABLE_CHARSETS = ("us-ascii", "iso-8859-1")
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_DELETED_IN_THUNDERBIRD = re.compile(r"...[89a-f]")  # bit 8 of X-Mozilla-Status
_ARMOUR = re.compile(r"(?ms)^-----BEGIN PGP (?:MESSAGE|SIGNATURE)-----.*?(?:^-----END [^\n]*|\Z)")


def mailbox_texts(path: Path) -> Iterator[str]:
    with closing(mailbox.mbox(path, create=False)) as box:
        if not any(map(box.get_bytes, box.iterkeys())):
            raise Unreadable(
                "It is not a mailbox: each message must follow a “From” line, "
                "in ASCII or UTF-8 and ended by LF or CRLF."
            )
        for key in box.iterkeys():
            with suppress(KeyboardError, RecursionError):  # one bad message spoils no others
                yield message_text(box.get_bytes(key).replace(b"\n>From ", b"\nFrom "))


def message_text(data: bytes) -> str:
    if data.startswith(_MARKS):  # saved again by a text editor
        data = decode(data).text.encode()
    message = email.message_from_bytes(data)
    if _DELETED_IN_THUNDERBIRD.fullmatch(str(message.get("X-Mozilla-Status", ""))):
        return ""
    if message.get_content_type() in ("multipart/encrypted", "application/pkcs7-mime"):
        raise Unreadable("It is an encrypted message.")
    return own_text(_ARMOUR.sub("", _body(message)))


def _body(part: Message) -> str:
    if part.get_content_disposition() == "attachment" or part.get_filename():
        return ""
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        children = [child for child in part.get_payload() if isinstance(child, Message)]
        bodies = filter(str.strip, map(_body, children))
        # Alternatives say the same thing, the plainest first.
        alternatives = part.get_content_subtype() == "alternative"
        return next(bodies, "") if alternatives else "\n\n".join(bodies)
    if part.get_content_type() == "text/html":
        from keyboard_app.corpus.readers.web import mail_body_text

        return mail_body_text(_decoded(part))
    if part.get_content_type() == "text/plain":
        return _plain(part)
    return ""


def _plain(part: Message) -> str:
    text = "\n".join(_decoded(part).splitlines())
    if str(part.get_param("format")).lower() == "flowed":
        # RFC 3676: a space before a line's end means that the paragraph goes on.
        space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?m)^(?!>|-- $)(.+) \n(?=[^>\n])", rf"\1{space}", text)
    return text


def _decoded(part: Message) -> str:
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    charset = part.get_content_charset()
    if charset and charset not in _UNRELIABLE_CHARSETS:
        with suppress(LookupError, ValueError):
            return data.decode(charset)
    return decode(data).text
