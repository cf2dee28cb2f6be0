"""The text on each side of the caret."""

import re

from keyboard_app.text.chunks import MAX_CHUNK, Kind, cut

REACH_BEFORE = 20_000
REACH_AFTER = 10_000

_SPACE = re.compile(r"\s")


def word_before(before: str) -> str:
    """The letters of the unfinished word, which a suggestion replaces."""
    if not before or before[-1].isspace():
        return ""
    chunk = before[-MAX_CHUNK - 1 :].rsplit(None, 1)[-1]
    # The apostrophe of "don'" is inside a word that goes on.
    more = "t" if chunk[-1] in "'’" else ""
    word, kind = cut(chunk + more)[0][-1]
    return word.removesuffix(more) if kind is Kind.WORD else ""


def ends_in_mark(before: str) -> bool:
    """Whether it ends in punctuation, and not inside a word, a number or an address."""
    if not before or before[-1].isspace() or word_before(before):
        return False
    kinds = [kind for _, kind in cut(before[-MAX_CHUNK - 1 :].rsplit(None, 1)[-1])[0]]
    return kinds[-1] is Kind.MARK and Kind.OPAQUE not in kinds


def word_after(after: str) -> str:
    """The rest of the word that the caret is in."""
    chunk = _SPACE.split(after[:MAX_CHUNK], 1)[0]
    word, kind = cut("a" + chunk)[0][0]
    return word[1:] if kind is Kind.WORD else ""


def tail(text: str, length: int) -> str:
    """At most the last `length` characters, without a chunk cut in two at their start."""
    if len(text) <= length:
        return text
    space = _SPACE.search(text, len(text) - length)
    return text[space.end() :] if space else text[-length:]


def head(text: str, length: int) -> str:
    """At most the first `length` characters, without a chunk cut in two at their end."""
    return text if len(text) <= length else tail(text[: length + 1][::-1], length)[::-1]
