"""Cuts one chunk, a run of non-space characters, into words, numbers and marks.

A chunk is cut the same way wherever it stands, so a long text needs only its distinct chunks cut.
"""

import re
import unicodedata
from enum import StrEnum

from keyboard_app.text.shapes import MAX_WORD, is_opaque
from keyboard_app.text.wordlists import shared_lists


class Kind(StrEnum):
    WORD = "word"
    NUMBER = "number"
    MARK = "mark"
    OPAQUE = "opaque"  # an address, a path, code or a secret


Piece = tuple[str, Kind]  # a chunk's pieces, joined, are the chunk

MAX_CHUNK = 200
# Soft hyphens, zero-width characters and direction marks, which neither split nor spell a word.
INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
ENDERS = ".!?。！？؟।"
ABBREVIATIONS = frozenset(shared_lists("tokens.txt")["abbreviations"])

_PLAIN = re.compile(rf"([(\[\"“]?)([A-Za-z][a-z]{{0,{MAX_WORD - 1}}})([,;:.!?)\]\"”]?)")
_PIECE = re.compile(
    r"""([A-Z]{2,8}-\d\d?(?!\w) | [^\W\d_][^\W_]*(?:['’][^\W\d_]+)*)  # a word
      | (\d(?:[^\W_]|[.,:/]\d)*(?:['’]s)?)                          # a number
      | (\.\.+ | [!?]+ | [^\w.,:;!?]+ | _+ | .)                      # a mark
    """,
    re.VERBOSE,
)
_INSIDE_A_WORD = re.compile(rf"(?<=[^\W\d_])[{INVISIBLE}]+(?=['’]?[^\W\d_])")
_OPENERS, _CLOSERS = "([\"'“‘", ".,:;!?)]\"'”’"
_ENDING = re.compile(rf"(?<!\.)[{ENDERS}][^\w.,:;]*$")
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]")
_WORD, _NUMBER, _MARK, _OPAQUE = Kind  # looking an enum member up is slow


def cut(chunk: str) -> tuple[list[Piece], bool]:
    """The pieces of a chunk, and whether a sentence ends with it."""
    if chunk.isalpha() and chunk.isascii() and chunk.islower() and len(chunk) <= MAX_WORD:
        return [(chunk, _WORD)], False
    if plain := _PLAIN.fullmatch(chunk):
        opener, word, closer = plain.groups()
        pieces = [(opener, _MARK), (word, _WORD)] if opener else [(word, _WORD)]
        if not closer:
            return pieces, False
        pieces.append((closer, _MARK))
        return pieces, closer in ENDERS and (closer != "." or not _is_abbreviation(word))
    if len(chunk) > MAX_CHUNK:
        return [(chunk, _OPAQUE)], False
    pieces = _cut_any(chunk) if chunk.isascii() else _cut_accented(chunk)
    return pieces, pieces[-1][1] is _MARK and _ends_sentence(chunk, pieces)


def _cut_any(chunk: str) -> list[Piece]:
    if not is_opaque(chunk):
        return _pieces(chunk)
    rest = chunk.lstrip(_OPENERS)
    core = rest.rstrip(_CLOSERS)
    if core == chunk or not core:
        return [(chunk, _OPAQUE)]
    opening = _pieces(chunk[: -len(rest)]) if rest != chunk else []
    return [*opening, (core, _OPAQUE), *_pieces(rest[len(core) :])]


def _pieces(text: str) -> list[Piece]:
    return [
        (word, _WORD) if word else (mark, _MARK) if mark else (number, _NUMBER)
        for word, number, mark in _PIECE.findall(text)
    ]


def _cut_accented(chunk: str) -> list[Piece]:
    r"""Accents and vowel signs belong to their word, but `\w` does not match them."""
    letters = list(chunk)
    for at in range(1, len(letters)):
        if unicodedata.category(letters[at])[0] == "M" and letters[at - 1].isalpha():
            letters[at] = "ø"
    pieces, at = [], 0
    plain = _INSIDE_A_WORD.sub(lambda unseen: "ʼ" * len(unseen[0]), "".join(letters))
    for text, kind in _cut_any(plain):
        pieces.append((chunk[at : at + len(text)], kind))
        at += len(text)
    return pieces


def _ends_sentence(chunk: str, pieces: list[Piece]) -> bool:
    if chunk[-1] in ",;:" or not (ending := _ENDING.search(chunk)):
        return False
    stem = chunk[: ending.start()]
    if ending[0][0] != "." or ending[0][1:2] in ("!", "?"):
        return True
    word = next((text for text, kind in reversed(pieces) if kind is not _MARK), "")
    return not (stem.endswith(word) and _is_abbreviation(word))


def _is_abbreviation(word: str) -> bool:
    if len(word) == 1:
        return word.isupper() and word != "I"
    return word.lower() in ABBREVIATIONS or ("." in word and bool(_INITIALS.fullmatch(word)))
