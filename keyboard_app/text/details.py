"""Symbols that also keep what a phrase must write back: marks, line breaks and short numbers.

A detail's form is its sign, a space and its text, so it is never taken for a word. To the n-grams
it is that sign.
"""

from array import array
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from keyboard_app.text.chunks import Kind
from keyboard_app.text.symbols import (
    FIRST_WORD,
    GAP,
    HYPHEN,
    LINE_BREAK,
    MARKS,
    NUMBER,
    OTHER_MARK,
    SIGNS,
    START,
    Encoder,
    Forms,
    Symbols,
)

NEW_LINE, NEW_PARAGRAPH = f"{SIGNS[START]} 1", f"{SIGNS[START]} 2"
NUMERAL = f"{SIGNS[NUMBER]} "
LEAST_USES = 3  # a number that has not recurred so often is not kept
_MOST_DIGITS = 5  # a longer number may be a phone's, a card's or an account's
_LONGEST = 8  # characters
_SIGN_NUMBERS = {sign: number for number, sign in enumerate(SIGNS)}


class DetailedEncoder(Encoder):
    def __init__(self, forms: Forms) -> None:
        super().__init__(forms.__getitem__)
        self._forms, self._line, self._paragraph = forms, forms[NEW_LINE], forms[NEW_PARAGRAPH]
        self[LINE_BREAK] = array("i", [self._line]).tobytes()
        self._is_word = bytearray(FIRST_WORD)  # by form

    def encode(self, text: str, suspects: bool = True) -> Symbols:
        symbols = self.encode_all(text.replace("\r\n", "\n") if "\r" in text else text, suspects)
        is_line = symbols == self._line
        keep = ~is_line & (symbols != START)
        keep[:-1] |= keep[1:]
        is_line[1:] &= is_line[:-1]
        is_line[0] = False
        symbols = symbols.compress(keep)
        symbols[is_line.compress(keep)] = self._paragraph
        return symbols

    def words_in(self, symbols: Symbols) -> int:
        new = islice(reversed(self._forms), len(self._forms) - len(self._is_word))
        self._is_word += bytes([" " not in form for form in new][::-1])
        return int(np.count_nonzero(np.frombuffer(self._is_word, np.bool_).take(symbols)))

    def sign_of(self, text: str, kind: Kind, opens_chunk: bool, closes_chunk: bool) -> int:
        sign = super().sign_of(text, kind, opens_chunk, closes_chunk)
        if sign == GAP or len(text) > _LONGEST or not text.isprintable():
            return sign
        if sign == NUMBER:
            is_short = sum(map(str.isdigit, text)) <= _MOST_DIGITS
            return self._forms[NUMERAL + text] if is_short else sign
        if sign != OTHER_MARK and not opens_chunk and closes_chunk == (sign != HYPHEN):
            return sign  # spaced as it usually is
        return self._forms[f"{SIGNS[sign]} {' ' * opens_chunk}{text}{' ' * closes_chunk}"]


def plain_form(form: str) -> str:
    return form.partition(" ")[0]


def plain_numbers(forms: Sequence[str]) -> Symbols:
    """By form: its own number, or a detail's sign."""
    numbers = np.arange(len(forms), dtype=np.int32)
    for at in [at for at, form in enumerate(forms) if " " in form]:
        numbers[at] = _SIGN_NUMBERS[plain_form(forms[at])]
    return numbers


def without_number_runs(symbols: Symbols, plain: Symbols) -> Symbols:
    """Numbers that follow each other, as in (555) 123-4567, are parts of a long one."""
    places = np.flatnonzero(plain == NUMBER)
    apart = np.diff(places)
    between = plain[places[:-1] + 1]
    joined = (apart == 1) | ((apart == 2) & (between < FIRST_WORD) & (between != START))
    symbols = symbols.copy()
    symbols[places[:-1][joined]] = symbols[places[1:][joined]] = NUMBER
    return symbols


def spelt(form: str) -> str | None:
    """With a space on each side that takes one. None for what was not kept."""
    name, is_detail, text = form.partition(" ")
    sign = _SIGN_NUMBERS.get(name)
    if sign is None:
        return f" {form} "
    if sign == START:
        return "\n" * int(text) if is_detail else " "
    if sign == NUMBER:
        return f" {text} " if text[:1].isdigit() else None
    if is_detail:
        return text
    if sign in MARKS and sign != OTHER_MARK:
        return name if sign == HYPHEN else f"{name} "
    return None


def joined(spellings: Iterable[str]) -> str:
    """Two pieces have a space between them if both take one."""
    text = ""
    for piece in spellings:
        if piece[0] in '"“' or piece[:2] in (' "', " “"):
            # The tokenizer puts speech on a line of its own.
            text = text[:-1] + " " if text.endswith((",\n", ":\n")) else text
        is_spaced = text.endswith(" ") and piece.startswith(" ")
        text = text.removesuffix(" ") + " " * is_spaced + piece.removeprefix(" ")
    return text.strip()
