"""Cuts one chunk, a run of non-space characters, into words, numbers and marks.

A chunk is cut the same way wherever it stands, so a long text needs only its distinct chunks cut.
"""

import re
import unicodedata
from enum import Enum

from keyboard_app.text.shapes import MAX_WORD, is_opaque


class Kind(Enum):
    WORD = "word"
    NUMBER = "number"
    MARK = "mark"
    OPAQUE = "opaque"  # an address, a path, code or a secret


Piece = tuple[int, int, Kind]  # start, end, kind

MAX_CHUNK = 200
ENDERS = ".!?。！？؟।"
ABBREVIATIONS = frozenset({
    "mr", "mrs", "ms", "mx", "dr", "prof", "rev", "sr", "jr", "st", "mt", "capt", "sgt", "lt",
    "gen", "gov", "sen", "ltd", "inc", "corp", "co", "dept", "ave", "rd", "blvd", "etc", "vs",
    "cf", "approx", "est", "fig", "vol", "pp", "al", "ext", "tel", "ref", "jan", "feb", "aug",
    "sept", "oct", "nov", "dec",
})  # fmt: skip

_PLAIN = re.compile(rf"([(\"“]?)([A-Za-z][a-z]{{0,{MAX_WORD - 1}}})([,;:.!?)\"”]?)")
_PIECE = re.compile(
    r"""(?P<WORD>[A-Z]{2,8}-\d\d?(?!\w)|[^\W\d_][^\W_]*(?:['’][^\W\d_]+)*)
      | (?P<NUMBER>\d(?:[^\W_]|[.,:/]\d)*(?:['’]s)?)
      | (?P<MARK>\.\.+|[!?]+|[^\w.,:;!?]+|_+|.)""",
    re.VERBOSE,
)
_EDGES = re.compile(r"([(\[\"'“‘]*)(.+?)([.,:;!?]?[)\]\"'”’]*[.,:;!?]?)")
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]")
_KINDS = Kind.__members__
_WORD, _MARK = Kind.WORD, Kind.MARK  # looking an enum member up is slow


def cut(chunk: str) -> tuple[list[Piece], bool]:
    """The pieces of a chunk, and whether a sentence ends with it."""
    if plain := _PLAIN.fullmatch(chunk):
        start, end = plain.span(2)
        pieces = [(0, 1, _MARK), (1, end, _WORD)] if start else [(0, end, _WORD)]
        if not plain[3]:
            return pieces, False
        pieces.append((end, end + 1, _MARK))
    elif len(chunk) > MAX_CHUNK:
        return [(0, len(chunk), Kind.OPAQUE)], False
    else:
        pieces = _cut_any(chunk if chunk.isascii() else _marks_as_letters(chunk))
    return pieces, _ends_sentence(chunk, pieces)


def _cut_any(chunk: str) -> list[Piece]:
    if is_opaque(chunk) and (edges := _EDGES.fullmatch(chunk)):
        start, end = edges.span(2)
        return [*_pieces(chunk, 0, start), (start, end, Kind.OPAQUE), *_pieces(chunk, end)]
    return _pieces(chunk, 0)


def _pieces(chunk: str, start: int, end: int = MAX_CHUNK) -> list[Piece]:
    return [(*m.span(), _KINDS[m.lastgroup or ""]) for m in _PIECE.finditer(chunk, start, end)]


def _marks_as_letters(chunk: str) -> str:
    r"""Accents and vowel signs belong to their word, but `\w` does not match them."""
    letters = list(chunk)
    for at in range(1, len(letters)):
        if unicodedata.category(letters[at])[0] == "M" and letters[at - 1].isalpha():
            letters[at] = "ø"
    return "".join(letters)


def _ends_sentence(chunk: str, pieces: list[Piece]) -> bool:
    for at in range(len(pieces) - 1, -1, -1):
        start, end, kind = pieces[at]
        mark = chunk[start:end]
        if kind is not _MARK or mark in ",;:" or mark.startswith(".."):
            return False
        if mark[0] in ENDERS:
            return mark != "." or at == 0 or not _is_abbreviation(chunk[pieces[at - 1][0] : start])
    return False


def _is_abbreviation(word: str) -> bool:
    if len(word) == 1:
        return word.isupper() and word != "I"
    return word.lower() in ABBREVIATIONS or ("." in word and bool(_INITIALS.fullmatch(word)))
