"""Telling the line breaks that wrapping made from those that the writer made.

Lines between two blank lines form a block, and each block is judged alone, so that a passage
comes out the same in every document that holds it. A block is wrapped when many of its lines
stop in mid-sentence near one margin. Only lines near that margin are then joined to the next.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from operator import or_

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Numbers = NDArray[np.int64]

NARROWEST, USUAL, WIDEST = 30, 60, 140  # margins, in characters
NEAR_MARGIN = 0.75  # leaves room for a long word, and for a proportional font
WRAPPED_SHARE = 0.45  # in wrapped prose about 0.9 of lines run on; in chat, about 0.2

_LOWER_CASE_BIT = 0x20
_PIECE = 250_000  # characters worked on at once, which bounds the memory
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n|\r\r")
_LINE_END = re.compile(r"[\r\n]")
_SEPARATORS = np.array(["\n", " ", ""], dtype=object)


def unwrap(text: str) -> str:
    """One paragraph a line, trimmed, with no blank lines."""
    return "\n".join(filter(None, map(_unwrap_piece, _pieces(text))))


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        target = start + _PIECE
        cut = _BLANK_LINE.search(text, target, target + _PIECE) or _LINE_END.search(text, target)
        end = cut.end() if cut else len(text)
        yield text[start:end]
        start = end


def _unwrap_piece(text: str) -> str:
    lines = list(map(str.strip, text.splitlines()))
    filled = list(filter(None, lines))
    if not any(below and NARROWEST <= len(line) <= WIDEST for line, below in pairwise(lines)):
        return "\n".join(filled)  # as in most short messages, where measuring would cost most
    shape = _measure(lines)
    joined = _joined(shape)
    separator = joined.astype(np.int8) + (joined & shape.hyphenated)
    parts = [""] * (2 * len(filled))
    parts[::2] = filled
    parts[1::2] = _SEPARATORS[separator].tolist()
    return "".join(parts[:-1])


@dataclass(frozen=True)
class _Shape:
    """What matters about each line that is not blank."""

    length: Numbers
    ends_block: Flags
    closed: Flags  # ends a sentence
    hyphenated: Flags
    shouted: Flags  # ends in a capital
    lower: Flags  # begins in lower case
    item: Flags  # begins as a list item, heading, quotation or table row does


def _measure(lines: list[str]) -> _Shape:
    padded = "\n".join(lines) + "\n\n\n\n"
    codes = np.frombuffer(padded.encode("utf-32-le", "replace"), np.uint32)
    breaks = np.flatnonzero(codes == ord("\n"))
    lengths = np.diff(breaks, prepend=-1) - 1
    end, length = breaks[lengths > 0], lengths[lengths > 0]
    first, second, third, fourth = (codes[end - length + offset] for offset in range(4))
    last, before_last = codes[end - 1], codes[end - 2]
    stops, gap = ".!?:…", " \t"
    numbered = _between(first, "0", "9") & (
        (_among(second, ".)") & _among(third, gap)) | (_among(third, ".)") & _among(fourth, gap))
    )
    bulleted = _among(first, "-*+") & (_among(second, gap) | (third == first))
    return _Shape(
        length=length,
        ends_block=codes[end + 1] == ord("\n"),
        closed=_among(last, stops) | (_among(last, "\"')”’") & _among(before_last, stops)),
        hyphenated=(last == ord("-"))
        & _between(before_last | np.uint32(_LOWER_CASE_BIT), "a", "z"),
        shouted=_between(last, "A", "Z"),
        lower=_between(first, "a", "z") | _between(first, "ß", "ÿ"),
        item=numbered | bulleted | _among(first, "•◦▪#>|=_"),
    )


def _among(codes: NDArray[np.uint32], characters: str) -> Flags:
    found: Flags = reduce(or_, (codes == ord(character) for character in characters))
    return found


def _between(codes: NDArray[np.uint32], low: str, high: str) -> Flags:
    return (codes >= ord(low)) & (codes <= ord(high))


def _joined(lines: _Shape) -> Flags:
    """For each line, whether the next one continues it."""
    block: Numbers = np.cumsum(lines.ends_block) - lines.ends_block
    candidate = ~lines.ends_block & ~_next(lines.item) & (lines.length >= NARROWEST)
    fits = candidate & (lines.length <= WIDEST)
    if not fits.any():
        return fits

    def in_block(flags: Flags) -> Numbers:
        return np.bincount(block[flags], minlength=block[-1] + 1)[block]

    margin = _margins(lines.length[fits], block[fits], block[-1] + 1)[block]
    long = lines.length >= NEAR_MARGIN * margin
    full = fits & long
    # Without a stop or a short line anywhere, these are like messages, one to a line.
    ends = in_block(lines.closed | (lines.ends_block & ~long)) > 0
    # A capital may start the next message, unless the block is a paragraph with its full stop.
    stopped = in_block(lines.ends_block & lines.closed) > 0
    paragraph = stopped & ((margin >= USUAL) | lines.shouted)
    runs_on = full & ~lines.closed & (_next(lines.lower) | paragraph)
    wrapped = ends & (in_block(runs_on) >= WRAPPED_SHARE * in_block(candidate))
    sign_off_follows = lines.closed & ~_next(long | lines.closed)
    return full & wrapped & ~sign_off_follows


def _margins(length: Numbers, block: Numbers, blocks: int) -> Numbers:
    """Each block's 90th percentile of length, which one overhanging line does not move."""
    ordered = np.sort(block * (WIDEST + 1) + length) % (WIDEST + 1)
    counts = np.bincount(block, minlength=blocks)
    margins: Numbers = ordered[np.cumsum(counts) - 1 - counts // 10]
    return margins


def _next(flags: Flags) -> Flags:
    return np.append(flags[1:], False)
