"""The last few weeks of typing, in order, so that a phrase can be matched far back.

A row is one learned passage: its forms, each between two line breaks. The row's id counts the
symbols so far. Every function that changes rows runs inside a transaction.
"""

import zlib
from collections.abc import Collection, Sequence
from itertools import takewhile

import numpy as np

from keyboard_app.models.vocabulary import Vocabulary
from keyboard_app.models.writing import Writing
from keyboard_app.storage import soundness
from keyboard_app.storage.database import Database
from keyboard_app.text.details import LEAST_USES, NEW_LINE, NUMERAL, plain_form
from keyboard_app.text.symbols import GAP, NUMBER, SIGNS, START, Forms
from keyboard_app.text.tokens import fold

MOST_SYMBOLS = 50_000
REWRITTEN = "history"  # a stamp, for when rows have changed and not just been added
_GAP, _START = SIGNS[GAP], SIGNS[START]
_CHECKSUMS = 61  # enough to notice that a number varies, and too few to tell which it was
_SEARCHED = 200  # rows


def record(database: Database, lead: Sequence[str], forms: Sequence[str]) -> None:
    """Adds forms, after a gap unless they go on from the last row."""
    latest = database.query(
        "SELECT * FROM history ORDER BY id DESC LIMIT 1", check=soundness.passage
    )
    end, last = (latest[0][0], _forms(latest[0][1])) if latest else (0, [_GAP])
    is_open = last[-1] == NEW_LINE
    pairs = zip(reversed(last[: len(last) - is_open]), reversed(lead), strict=False)
    goes_on = all(plain_form(a) == plain_form(b) for a, b in pairs) if lead else is_open
    row = [] if goes_on and len(forms) <= MOST_SYMBOLS else [_GAP]
    if not row and is_open and plain_form(forms[0]) == _START:
        forms = forms[1:]
    kept: dict[str, str] = {}
    for form in forms[-MOST_SYMBOLS:]:
        row.append(_numeral(database, row[-2:], form, kept) if form.startswith(NUMERAL) else form)
    if row:
        end += len(row)
        database.query("INSERT INTO history VALUES (?, ?)", end, _packed(row))
        database.query("DELETE FROM history WHERE id <= ?", end - MOST_SYMBOLS)


def retract(database: Database, lead: Sequence[str], forms: Sequence[str]) -> None:
    """Leaves gaps where the forms were recorded, which edits may have spread over several rows."""
    wanted, at = [plain_form(form) for form in (*lead, *forms[-MOST_SYMBOLS:])], len(lead)
    while at < len(wanted):
        best = (0, 0, 0, 0)  # the forms that match, those before them that do, the row, the place
        rows = {row: _forms(packed) for row, packed in _holding(database, f"\n{wanted[at]}")}
        for row, held in rows.items():
            plain = list(map(plain_form, held))
            for place in (place for place, form in enumerate(plain) if form == wanted[at]):
                ahead = _shared(plain[place:], wanted[at:])
                behind = _shared(plain[max(place - 4, 0) : place][::-1], wanted[:at][:-5:-1])
                best = max(best, (ahead, behind, row, place))
        length, _, row, place = best
        if length and wanted[at : at + length] != [_START]:
            rows[row][place : place + length] = [_GAP]
            _rewrite(database, row, rows[row])
        at += length or 1


def forget(database: Database, words: Collection[str]) -> bool:
    """Leaves a gap for each of the folded words and numbers. False if it held none."""
    held = False
    for row, packed in (
        database.query("SELECT * FROM history", check=soundness.passage) if words else ()
    ):
        if any(word in fold(packed) for word in words):
            forms = _forms(packed)
            left = [_GAP if fold(form.removeprefix(NUMERAL)) in words else form for form in forms]
            if left != forms:
                held = True
                _rewrite(database, row, left)
    return held


class History:
    """The rows in one vocabulary's numbers. They are read when first needed."""

    def __init__(self, database: Database, vocabulary: Vocabulary) -> None:
        self._database, self._vocabulary = database, vocabulary
        self._stamps: tuple[object, object] | None = None
        self._start_afresh()

    def writing(self, stamps: dict[str, object]) -> Writing:
        now = stamps.get(REWRITTEN), stamps.get("typed")
        if now != self._stamps:
            is_rewritten = self._stamps is None or now[0] != self._stamps[0]
            if is_rewritten or len(self._writing.text) > 1.2 * MOST_SYMBOLS:
                self._start_afresh()
            self._read_on()
            self._stamps = now
        return self._writing

    def _start_afresh(self) -> None:
        self._forms, self._end = Forms(), 0
        self._writing = Writing(np.zeros(0, np.int32), np.zeros(0, np.int32), [])

    def _read_on(self) -> None:
        rows = self._database.query(
            "SELECT * FROM history WHERE id > ? ORDER BY id", self._end, check=soundness.passage
        )
        if not rows:
            return
        self._end, old = rows[-1][0], self._writing
        added = "\n".join(packed[1:-1] for _, packed in rows).split("\n")
        text = np.append(old.text, np.fromiter(map(self._forms.__getitem__, added), np.int32))
        forms = list(self._forms)
        new = self._vocabulary.add_all([fold(plain_form(f)) for f in forms[len(old.symbols) :]])
        self._writing = Writing(text, np.append(old.symbols, new.astype(np.int32)), forms)


def _numeral(database: Database, before: Sequence[str], form: str, kept: dict[str, str]) -> str:
    """A checksum stands for a number until it has been the same here several times running."""
    context = _packed(before)
    key = context + form
    if key not in kept:
        checksum = f"{NUMERAL}~{zlib.crc32(key.encode(errors='replace')) % _CHECKSUMS}"
        rows = _holding(database, context + SIGNS[NUMBER], LEAST_USES - 1)
        same = [row for row in rows if any(f"{context}{f}\n" in row[1] for f in (form, checksum))]
        kept[key] = form if before and len(same) == LEAST_USES - 1 else checksum
        for row, packed in same if kept[key] == form else ():
            if (plain := packed.replace(f"{context}{checksum}\n", f"{key}\n")) != packed:
                _rewrite(database, row, _forms(plain))
    return kept[key]


def _holding(database: Database, text: str, most: int = _SEARCHED) -> list[tuple[int, str]]:
    holding = "SELECT * FROM history WHERE instr(forms, ?) ORDER BY id DESC LIMIT ?"
    return database.query(holding, text, most, check=soundness.passage)


def _rewrite(database: Database, row: int, forms: Sequence[str]) -> None:
    database.query("UPDATE history SET forms = ? WHERE id = ?", _packed(forms), row)
    database.stamp(REWRITTEN)


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _packed(forms: Sequence[str]) -> str:
    return "\n".join(["", *forms, ""])


def _forms(packed: str) -> list[str]:
    return packed[1:-1].split("\n")
