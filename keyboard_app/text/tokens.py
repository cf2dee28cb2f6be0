"""The one tokenizer: text to words, numbers and marks, each with its place."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from keyboard_app.text.chunks import INVISIBLE, MAX_CHUNK, Kind, cut
from keyboard_app.text.secrets import hide_secrets

__all__ = ["Kind", "Token", "scan"]

TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*\a?|[ -/]*[0-~])")
_CHUNK = re.compile(r"\S+|\n")
_LIST_NUMBER = re.compile(r"\n[ \t]*(?:\(?(?:\d{1,2}|[a-z])\)|\d{1,2}(?:\.\d{1,2})+\.?)(?= )")
_HAS_WORD = re.compile(r"[^\W_]\S*")
# In Arabic and Indic scripts the two joiners are part of the spelling.
_UNSEEN = re.compile(rf"[{INVISIBLE}](?<![\u0600-\u0dff][\u200c\u200d])")
_ACCENT = re.compile("[\u0300-\u036f]")
_WITHOUT_DECOMPOSITION = {"ß": "ss", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
_cut_cached = lru_cache(maxsize=2500)(cut)


class Token(NamedTuple):
    text: str
    start: int
    end: int
    kind: Kind
    opens_sentence: bool  # nothing but marks stand before it in its sentence


def fold(word: str) -> str:
    """The form under which a word is counted and looked up."""
    return normalise(word.lower())


def normalise(word: str) -> str:
    """One spelling of each accent and apostrophe, with the letter case kept."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _UNSEEN.sub("", word)).replace("’", "'")


def unaccented(word: str) -> str:
    """A folded word as it is typed on a keyboard that has only a to z."""
    if word.isascii():
        return word
    for letter, plain in _WITHOUT_DECOMPOSITION.items():
        word = word.replace(letter, plain)
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", word)))


def prepare(text: str, suspects: bool = True) -> str:
    """Settle what one chunk cannot tell alone. Every character keeps its offset."""
    for line_break in "\0\r\u2028\u2029":
        text = text.replace(line_break, "\n")
    if "\x1b" in text:
        text = TERMINAL_CODE.sub(lambda code: " " * len(code[0]), text)
    text = _LIST_NUMBER.sub(lambda number: "\n".ljust(len(number[0])), "\n" + text)[1:]
    text = hide_secrets(text, suspects)
    for quote in '"“':  # speech opens a sentence of its own
        if quote in text:
            text = text.replace(f", {quote}", f",\n{quote}").replace(f": {quote}", f":\n{quote}")
    return text


def scan(text: str, suspects: bool = True) -> list[Token]:
    """`suspects` takes the unknown words near a word such as "password" for secrets too."""
    tokens = []
    opens, mark, new = True, Kind.MARK, tuple.__new__  # twice as fast as calling Token
    for match in _CHUNK.finditer(prepare(text, suspects)):
        chunk, at = match[0], match.start()
        if chunk == "\n":
            opens = True
            continue
        pieces, ends_sentence = cut(chunk) if len(chunk) > MAX_CHUNK else _cut_cached(chunk)
        for piece, kind in pieces:
            end = at + len(piece)
            tokens.append(new(Token, (text[at:end], at, end, kind, opens)))
            at, opens = end, opens and kind is mark
        opens = opens or ends_sentence
    return tokens


def chunks_of(tokens: list[Token]) -> list[list[Token]]:
    """Tokens that touch each other, together."""
    chunks: list[list[Token]] = []
    for token in tokens:
        if chunks and chunks[-1][-1].end == token.start:
            chunks[-1].append(token)
        else:
            chunks.append([token])
    return chunks


def count_words(text: str) -> int:
    """Words as a writer counts them: chunks that hold a letter or a digit."""
    return len(_HAS_WORD.findall(text))
