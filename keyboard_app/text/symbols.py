"""Text as the n-gram models see it: words, common punctuation, and a stand-in for all else."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from keyboard_app.text.chunks import Kind, cut
from keyboard_app.text.tokens import Token, prepare

# Every numbering of symbols begins with these, in this order, which is also their sorted order.
SIGNS = ("!", ",", "-", ".", ":", ";", "<#>", "<*>", "<?>", "<s>", "?")
NUMBER, OTHER_MARK, GAP, START = (SIGNS.index(sign) for sign in ("<#>", "<*>", "<?>", "<s>"))
COMMA, HYPHEN, FULL_STOP = (SIGNS.index(sign) for sign in ",-.")
FIRST_WORD = len(SIGNS)
ORDER = 5  # the longest n-gram counted

_MARKS = {sign: number for number, sign in enumerate(SIGNS) if len(sign) == 1}
MARKS = frozenset({*_MARKS.values(), OTHER_MARK})
_IS_MARK = np.array([symbol in MARKS for symbol in range(FIRST_WORD + 1)])
LINE_BREAK = "\0"  # a chunk of its own, as "\n" would not be; `prepare` leaves no other
_WORD, _MARK, _NUMBER = Kind.WORD, Kind.MARK, Kind.NUMBER
_pack = Struct("i").pack

Symbols = NDArray[np.int32]


def _sign(text: str, kind: Kind, opens_chunk: bool) -> int:
    if kind is not _MARK:
        return NUMBER if kind is _NUMBER else GAP
    if text == "-" and opens_chunk:
        return OTHER_MARK  # a dash or a bullet, not a hyphen
    return _MARKS.get(text, OTHER_MARK)


def with_symbols(
    tokens: Sequence[Token], number_of: Callable[[str], int]
) -> Iterator[tuple[int, Token]]:
    """What `Encoder` gives, each symbol with its token. A START has its sentence's first."""
    end, is_open = -1, False
    for token in tokens:
        text, start, stop, kind, opens = token
        if opens and not is_open:
            yield START, token
        yield number_of(text) if kind is _WORD else _sign(text, kind, start > end), token
        end, is_open = stop, opens and kind is _MARK


class Encoder(dict[str, bytes]):
    """Turns text into numbered symbols, remembering how each chunk came out."""

    def __init__(self, number_of: Callable[[str], int]) -> None:
        super().__init__({LINE_BREAK: _pack(START)})
        self._number_of = number_of
        self._signs = lru_cache(maxsize=1024)(lambda *piece: _pack(self.sign_of(*piece)))

    def __missing__(self, chunk: str) -> bytes:
        pieces, ends_sentence = cut(chunk)
        packed, left = b"", len(pieces)
        for text, kind in pieces:
            left -= 1
            if kind is _WORD:
                packed += _pack(self._number_of(text))
            else:
                packed += self._signs(text, kind, not packed, not left)
        self[chunk] = packed = packed + _pack(START) if ends_sentence else packed
        return packed

    def encode(self, text: str, suspects: bool = True) -> Symbols:
        """One START stands before each sentence, and none after the last."""
        symbols = self.encode_all(text, suspects)
        keep = symbols != START
        keep[:-1] |= keep[1:]
        return symbols.compress(keep)

    def encode_all(self, text: str, suspects: bool) -> Symbols:
        """With a symbol for every line break, and for every sentence's end."""
        chunks = f"\n{prepare(text, suspects)}".replace("\n", f" {LINE_BREAK} ").split()
        return np.frombuffer(b"".join(map(self.__getitem__, chunks)), np.int32)

    def sign_of(self, text: str, kind: Kind, opens_chunk: bool, closes_chunk: bool) -> int:
        return _sign(text, kind, opens_chunk)


class Forms(dict[str, int]):
    """Numbers words as they are written, capitals and all, in the order they are met."""

    def __init__(self) -> None:
        super().__init__((sign, number) for number, sign in enumerate(SIGNS))

    def __missing__(self, form: str) -> int:
        self[form] = number = len(self)
        return number

    def encoder(self) -> Encoder:
        return Encoder(self.__getitem__)


def inside_sentence(symbols: Symbols) -> NDArray[np.bool_]:
    """Where a word's capitals are its own, and not those of a sentence's start."""
    places = np.flatnonzero(~_IS_MARK.take(symbols, mode="clip"))
    inside = np.zeros(len(symbols), np.bool_)
    inside[places[1:]] = symbols[places[:-1]] != START
    return inside
