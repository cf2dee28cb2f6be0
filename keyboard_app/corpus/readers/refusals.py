"""Why a file is not imported: the limits, the causes and the advice."""

from collections.abc import Callable
from pathlib import Path

from keyboard_app.errors import KeyboardError

MEGABYTE = 1_000_000
FILE_LIMIT = 200 * MEGABYTE
UNPACKED_LIMIT = 200 * MEGABYTE
MAILBOX_LIMIT = 10_000 * MEGABYTE  # read a message at a time, and mostly attachments

Note = Callable[[str], None]  # takes what the user should know about a file that was read

PASSWORD_PROTECTED = "It is password-protected. Save a copy without the password and import that."

_ADVICE = {
    ".pst .ost .olm": "Outlook data files cannot be read. Export the mail as .mbox or .eml, "
    "for example with Thunderbird or readpst, and import that.",
    ".msg": "Outlook .msg files cannot be read. Save the message as .eml and import that.",
    ".doc .dot .wps .wpd": "This older word-processor format cannot be read. Open it in Word or "
    "LibreOffice, save it as .docx and import that.",
    ".pages": "Pages documents cannot be read. Export it as .docx and import that.",
    ".gdoc": "It is only a link to Google Docs. Download the document as .docx and import that.",
    ".zip .7z .rar .tar .gz .tgz .bz2 .xz": "It is an archive. Unpack it and import the folder.",
    ".msf": "It is Thunderbird's index. The mail is in the file of the same name without .msf.",
    ".bat .c .cpp .cs .css .go .h .ics .ini .ipynb .java .js .json .key .pem .php .plist .ps1 .py "
    ".rb .rs .sh .sql .svg .toml .ts .vcf .xml .yaml .yml": "It holds code or data, not prose. "
    "To import it anyway, rename a copy to end in .txt.",
}


class Unreadable(KeyboardError):
    """A file gave no prose. The message is the cause."""


def check_size(size: int, limit: int, state: str = "") -> None:
    if size > limit:
        megabytes = -(-size // MEGABYTE)
        raise Unreadable(
            f"It is too large{state}: {megabytes:,} MB, and the limit is {limit // MEGABYTE:,} MB."
        )


def check_supported(path: Path) -> None:
    for suffixes, advice in _ADVICE.items():
        if path.suffix.lower() in suffixes.split():
            raise Unreadable(advice)
