"""Finds deleted text in a recovery copy, so that it can be overwritten where it lies."""

from typing import NamedTuple

from keyboard_app.documents.journal import EDIT_HEADER, UNITS, JournalEntry

_LONGEST_PIECE = 8192  # characters, which bounds the cost of splitting one
# Turns each character into a blank one of as many bytes, so every later edit still fits.
_BLANKS = b"\x20" * 0x80 + b"\xa0" * 0x40 + b"\xc2" * 0x20 + b"\xe2" * 0x10 + b"\xf1" * 0x10


class _Piece(NamedTuple):
    offset: int  # in the file
    data: bytes
    units: int


class Pieces:
    """A piece table: the text as it stands, as stretches of the file."""

    def __init__(self, end: int) -> None:
        self._pieces: list[_Piece] = []
        self._end = end  # of the file

    def follow(self, edit: JournalEntry) -> list[tuple[int, bytes]]:
        """Note an edit that was appended. Gives the blanks to write, each with its offset."""
        start = self._split(edit.position)
        end = self._split(edit.position + edit.removed) if edit.removed else start
        blanks = [(gone.offset, gone.data.translate(_BLANKS)) for gone in self._pieces[start:end]]
        self._end += EDIT_HEADER.size
        added = []
        for at in range(0, len(edit.text), _LONGEST_PIECE):
            added.append(_piece(self._end, edit.text[at : at + _LONGEST_PIECE]))
            self._end += len(added[-1].data)
        self._pieces[start:end] = added
        return blanks

    def _split(self, position: int) -> int:
        """The place of the piece that starts at `position`, which is made if need be."""
        for place, (offset, data, units) in enumerate(self._pieces):
            if position <= 0:
                return place
            if position < units:
                text = data.decode().encode(UNITS)[: 2 * position].decode(UNITS, "ignore")
                head = _piece(offset, text)
                cut = len(head.data)
                tail = _Piece(offset + cut, data[cut:], units - head.units)
                self._pieces[place : place + 1] = head, tail
                return place + 1
            position -= units
        return len(self._pieces)


def _piece(offset: int, text: str) -> _Piece:
    return _Piece(offset, text.encode(), len(text.encode(UNITS)) // 2)
