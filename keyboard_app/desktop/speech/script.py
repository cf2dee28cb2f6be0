"""Which words of a text may be spoken. Everything that is said comes through here."""

import re
from dataclasses import dataclass

from keyboard_app.session.field import TextField
from keyboard_app.session.offsets import Excerpt
from keyboard_app.text.chunks import MAX_CHUNK
from keyboard_app.text.secrets import REACH, secret_spans
from keyboard_app.text.tokens import Kind, Token, chunks_of, scan

AROUND = REACH + MAX_CHUNK  # characters on each side that decide whether a word is a secret

# A card, an account or a social security number, but not a telephone's.
_LONG_NUMBER = re.compile(r"\d(?:[ \u00a0-]?\d){12,}|\b\d{3}-\d\d-\d{4}\b")
# Opaque to the tokenizer, yet prose: "a.m.", and the scripts that are written without spaces.
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.){1,3}[^\W\d_]")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u9fff]{4}")
_ASCII_RUN = re.compile("[!-~]{5,}")  # what may be a secret among those


@dataclass(frozen=True)
class ScriptWord:
    text: str  # with the marks that touch it, which steer the voice
    start: int  # of the word alone
    end: int
    reach: int  # the end of its marks
    opens_sentence: bool
    is_secret: bool


def words_in(field: TextField, start: int, end: int) -> list[ScriptWord]:
    return words_of(field.excerpt(start - AROUND, end + AROUND), start, end)


def words_of(excerpt: Excerpt, start: int, end: int) -> list[ScriptWord]:
    """Those that lie, at least in part, between two positions."""
    text, low, high = excerpt.text, excerpt.index(start), excerpt.index(end)
    secrets = secret_spans(text) + [number.span() for number in _LONG_NUMBER.finditer(text)]
    words = []
    for chunk in chunks_of(scan(text)):
        first, last = chunk[0].start, chunk[-1].end
        if first >= high or last <= low:
            continue
        if last - first > MAX_CHUNK:
            first, last = max(first, low), min(last, high)
        is_secret = any(a < last and first < b for a, b in secrets) or any(map(_is_code, chunk))
        core = [token for token in chunk if token.kind is not Kind.MARK] or chunk
        places = max(core[0].start, first), min(core[-1].end, last), last
        begin, finish, reach = map(excerpt.position, places)
        said = text[first:last]
        if any(_UNSPACED.search(token.text) for token in chunk):
            said = _ASCII_RUN.sub(" ", said)
        words.append(ScriptWord(said, begin, finish, reach, chunk[0].opens_sentence, is_secret))
    return words


def first_sentence(words: list[ScriptWord]) -> list[ScriptWord]:
    """It goes on over a line break that only wraps it."""
    for at in range(1, len(words)):
        last, word = words[at - 1].text[-1], words[at]
        if word.opens_sentence and not (word.text[0].islower() and (last.isalnum() or last == ",")):
            return words[:at]
    return words


def _is_code(token: Token) -> bool:
    text = token.text
    return token.kind is Kind.OPAQUE and not (_INITIALS.fullmatch(text) or _UNSPACED.search(text))
