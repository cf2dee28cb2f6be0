"""A text as the checks read it: its symbols in a row, each with its token."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from operator import itemgetter

import numpy as np

from keyboard_app.languages.lexicon import Lexicon
from keyboard_app.models.followers import Context
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD, GAP, with_symbols
from keyboard_app.text.tokens import Kind, Token, fold, scan

REACH = 2  # symbols on each side: the pack's model is a trigram model
LINE_BREAKS = "\n\r\u2028\u2029"

# Symbols. A word outside the lexicon is held as text, since its number may change.
Surroundings = tuple[int | str, ...]

_PADDING = [(GAP, Token("", 0, 0, Kind.OPAQUE, False))] * (REACH + 1)
_WORD = r"[^\W\d_]{1,30}(?:['’][^\W\d_]{1,3})?"
_STRESSED = re.compile(rf"(?=.*_)(_*)({_WORD})([,.!?]?_*)")
_RUN_ON = re.compile(rf"({_WORD})([.!?])({_WORD})")
_LINE_BREAK = re.compile(f"[{LINE_BREAKS}]")


class Prose:
    """Every word outside the lexicon has the one number past it. Places index the symbols."""

    def __init__(
        self,
        text: str,
        lexicon: Lexicon,
        number_of: Callable[[str], int],
        runs_on: Callable[[str, str], bool],
    ) -> None:
        """`runs_on` says whether two words around a full stop are prose, and not an address."""
        self.text, self.lexicon = text, lexicon
        self.stressed: set[int] = set()  # where words start that may be code: __init__
        tokens = self._opened(scan(text, suspects=False), runs_on)
        read = (*_PADDING, *with_symbols(list(tokens), number_of), *_PADDING)
        self.symbols: Context = tuple(map(itemgetter(0), read))
        self.tokens: list[Token] = list(map(itemgetter(1), read))
        self.array = np.array(self.symbols)
        self.is_listed = (self.array >= FIRST_WORD) & (self.array < len(lexicon))

    @cached_property
    def pairs(self) -> Array:
        """The places of the words that another word follows."""
        is_word = self.array >= FIRST_WORD
        return np.flatnonzero(is_word[:-1] & is_word[1:])

    def word(self, at: int) -> str:
        return fold(self.tokens[at].text) if self.symbols[at] >= FIRST_WORD else ""

    def gap_after(self, at: int) -> str:
        return self.text[self.tokens[at].end : self.tokens[at + 1].start]

    def touches(self, at: int) -> bool:
        """Whether the token is tied to another by a sign: sun-dried, and/or, (ii)."""
        token = self.tokens[at]
        around = (
            self.text[max(token.start - 1, 0) : token.start] + self.text[token.end : token.end + 1]
        )
        return around == "()" or any(sign in around for sign in "-/+&*=#")

    def is_one_paragraph(self, first: int, last: int) -> bool:
        return not _LINE_BREAK.search(self.text, self.tokens[first].start, self.tokens[last].start)

    def around(self, first: int, last: int) -> tuple[Surroundings, Surroundings]:
        """What stands before and after some words."""
        left, right = range(first - REACH, first), range(last + 1, last + 1 + REACH)
        return tuple(map(self._held, left)), tuple(map(self._held, right))

    def _held(self, at: int) -> int | str:
        return self.symbols[at] if self.symbols[at] in self.lexicon else self.word(at)

    def _opened(
        self, tokens: Iterable[Token], runs_on: Callable[[str, str], bool]
    ) -> Iterator[Token]:
        """The tokenizer takes "tired.Then" for an address and "__very__" for code, to be safe."""
        opaque = Kind.OPAQUE
        for token in tokens:
            if token.kind is not opaque:
                yield token
            elif (parts := _RUN_ON.fullmatch(token.text)) and runs_on(parts[1], parts[3]):
                yield _part(token, parts, 1, Kind.WORD, token.opens_sentence)
                yield _part(token, parts, 2, Kind.MARK, False)
                yield _part(token, parts, 3, Kind.WORD, True)
            elif parts := _STRESSED.fullmatch(token.text):
                self.stressed.add(token.start + parts.start(2))
                yield _part(token, parts, 2, Kind.WORD, token.opens_sentence)
            else:
                yield token


def _part(token: Token, parts: re.Match[str], group: int, kind: Kind, opens: bool) -> Token:
    start, end = parts.span(group)
    return Token(parts[group], token.start + start, token.start + end, kind, opens)
