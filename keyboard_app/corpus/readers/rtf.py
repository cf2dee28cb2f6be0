"""Rich Text Format. striprtf knows nothing of what is hidden, so that is marked for it first."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

_HIDE, _SHOW = "\ufdd0", "\ufdd1"  # non-characters, which striprtf passes through as text
_HIDDEN = re.compile(f"{_HIDE}[^{_SHOW}]*|{_SHOW}")
_CONTROL = re.compile(
    r"\\(v|deleted|striked?|cf|plain|bin|dropcapt|par)(?![a-z])(-?\d{1,10})? ?|\\[\\{}]|[{}]"
)
_NEEDS_MARKS = re.compile(r"\\(?:v|deleted|striked?|bin|dropcapt)(?![a-z])")
_COLOURS = re.compile(r"\{\\colortbl([^}]*)")
_WHITE = re.compile(r"\\red255\s*\\green255\s*\\blue255")
_BACKGROUND = re.compile(r"\\(?:(?:cb|(?:ch|cl)?cbpat|highlight)(\d+)|background\b)")
_PICTURE_DATA = re.compile(r"\n[0-9a-f]{64}[0-9a-f\r\n]*")  # slow to skip a digit at a time
_LINK = re.compile(r"HYPERLINK\b")  # striprtf would print a link's address after its text
_RAW_BYTE = re.compile(r"[\x80-\xff]")  # in the font's code page, as an escaped one is


def rtf_text(data: bytes) -> str:
    source = data[data.index(b"{") :].decode("latin-1")
    if (unseen := _unseen_colours(source)) or _NEEDS_MARKS.search(source):
        source = "".join(_marked(source, unseen))
    source = _PICTURE_DATA.sub("\n", source)
    if not source.isascii():
        source = _RAW_BYTE.sub(lambda byte: f"\\'{ord(byte[0]):x}", source)
    text = _HIDDEN.sub("", rtf_to_text(_LINK.sub("", source), errors="replace"))
    # RTF writes an emoji as two halves, and striprtf ends a table cell with a bar.
    text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return text.replace("|", "\n")


def _unseen_colours(source: str) -> set[str]:
    """The numbers for white that text uses, unless something has a background that may show it."""
    colours = table[1].split(";") if (table := _COLOURS.search(source)) else []
    white = {str(number) for number, colour in enumerate(colours) if _WHITE.search(colour)}
    used = {number for number in white if f"\\cf{number}" in source}
    return used if used and {*_BACKGROUND.findall(source)} <= {"0", *white} else set()


def _marked(source: str, unseen: set[str]) -> Iterator[str]:
    """The source without binary data, and with a mark wherever hiding starts or stops."""
    hiding: frozenset[str] = frozenset()  # the reasons that are in force
    outer = []
    in_drop_cap = False
    at = 0
    while control := _CONTROL.search(source, at):
        yield source[at : control.start()]
        at, was_hidden, kept = control.end(), bool(hiding), control[0]
        word, number = control.groups()
        if kept == "{":
            outer.append(hiding)
        elif kept == "}":
            hiding = outer.pop() if outer else hiding
        elif word == "bin":
            at, kept = at + max(int(number or 0), 0), " "
        elif word == "dropcapt":
            in_drop_cap = number != "0"
        elif word == "par":
            in_drop_cap, kept = False, "{}" if in_drop_cap else kept
        elif word == "plain":
            hiding = frozenset()
        elif word:
            reason = word.removesuffix("d")
            is_on = number in unseen if word == "cf" else number != "0"
            hiding = hiding | {reason} if is_on else hiding - {reason}
        yield kept
        if bool(hiding) != was_hidden:
            yield _HIDE if hiding else _SHOW
    yield source[at:]
