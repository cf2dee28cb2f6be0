"""How people err: −log P(typed | meant), by an edit distance in which likely slips are cheap.

Beside the slips of single letters, the letters of any one sound may give way to another spelling
of that sound: th-ough-t becomes th-or-t in one step.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from keyboard_app.spelling.sounds import ENCODING, GOES_ON, Sounds, letters_of
from keyboard_app.storage.arrays import Array

_VOWELS = list(b"aeiouy")
_MIRRORED = (b"bd", b"db")
_NEVER = np.float32(99)


@dataclass(frozen=True)
class SlipCosts:
    """In nats, fitted to the errors of adults, learners and children together."""

    wrong: float = 7.5
    wrong_vowel: float = 5.5
    wrong_key: float = 7.1
    wrong_accent: float = 1.5
    mirrored: float = 5.3
    missing: float = 4.0
    missing_vowel: float = 3.0
    missing_double: float = 1.7
    missing_apostrophe: float = 2.0
    missing_space: float = 6.7
    extra: float = 6.3
    extra_e: float = 4.6
    extra_double: float = 3.2
    extra_space: float = 5.0
    swap: float = 3.6
    first_letter: float = 2.4  # more, for a slip there
    respelt: float = 1.6  # for each sound that is spelt another way
    odd_spelling: float = 0.78  # and this share of −log P(that spelling | the sound)


class Channel:
    def __init__(self, slips: SlipCosts, sounds: Sounds, key_rows: Sequence[str]) -> None:
        self.slips, self.sounds = slips, sounds
        self._wrong, self._missing, self._extra = _letter_tables(slips, key_rows)
        self._respelt = (slips.respelt + slips.odd_spelling * sounds.costs).astype(np.float32)

    def costs(self, typed: str, letters: Array, sounds: Array, finished: bool = True) -> Array:
        """For each word, a column of `letters` and of `sounds` padded with zeros.

        An unfinished `typed` is compared with the word's best start.
        """
        if not letters.size:
            return np.zeros(0, np.float32)
        if not finished:
            reach = len(typed) + 4  # "thor" for "thought"
            starts = self._last_row(letters_of(typed), letters[:reach], sounds[:reach])
            return np.asarray(starts.min(axis=0))
        table = self._last_row(letters_of(typed), letters, sounds)
        return np.asarray(table[-1])  # leaving out the padding is free

    def _last_row(self, key: bytes, letters: Array, sounds: Array) -> Array:
        """[j, word]: the cost of typing `key` for the word's first j letters.

        Each row is held less the cost of leaving out all j letters. A missing letter is then free,
        and a running minimum does what would take a loop.
        """
        first_letter, typed = self.slips.first_letter, np.frombuffer(key, np.uint8)
        width, count = letters.shape
        pairs = letters.astype(np.intp)
        pairs[1:] += pairs[:-1] << 8
        omitted = self._missing.take(pairs)
        all_omitted = np.zeros((width + 1, count), np.float32)
        omitted.cumsum(axis=0, out=all_omitted[1:])

        replace = self._wrong[typed].take(letters, axis=1)
        replace[:, 0] += np.float32(first_letter) * (replace[:, 0] > self.slips.wrong_accent)
        replace -= omitted
        swapped = pairs[1:] == (typed[1:].astype(np.intp) << 8 | typed[:-1])[:, None, None]
        swap = self.slips.swap - omitted[1:] - omitted[:-1]
        swap[:1] += first_letter
        swap = np.where(swapped, swap, _NEVER)

        spellings = self.sounds.spellings(key)
        starts = _sound_starts(sounds)
        respell = self._respelt[[row for each in spellings for _, row in each]].take(sounds, axis=1)
        respell -= all_omitted[1:] - all_omitted.take(starts)
        respellings = iter(respell)

        row = earlier = np.zeros_like(all_omitted)
        at_starts = []
        for at, (before, letter) in enumerate(pairwise(b"\0" + key)):
            at_starts.append(row.take(starts))
            new = row + self._extra[before, letter]
            rest = new[1:]
            np.minimum(rest, row[:-1] + replace[at], out=rest)
            if at:
                np.minimum(new[2:], earlier[:-2] + swap[at - 1], out=new[2:])
            for size, _ in spellings[at]:
                np.minimum(rest, at_starts[-size] + next(respellings), out=rest)
            earlier, row = row, np.minimum.accumulate(new, out=new)
        return row + all_omitted


def _sound_starts(sounds: Array) -> Array:
    """For each letter, the place in a flattened row at which its sound begins."""
    width, count = sounds.shape
    starts = np.zeros((width, count), np.intp)
    starts[1:] = (sounds[:-1] != GOES_ON) * np.arange(count, width * count, count)[:, None]
    return np.maximum.accumulate(starts, out=starts) + np.arange(count)


def _letter_tables(slips: SlipCosts, key_rows: Sequence[str]) -> tuple[Array, Array, Array]:
    """wrong[typed, meant], missing[before, meant] and extra[before, typed], by byte."""
    wrong, missing, extra = (
        np.full((256, 256), cost, np.float32) for cost in (slips.wrong, slips.missing, slips.extra)
    )
    for pair in _neighbouring_keys(key_rows):
        wrong[pair] = slips.wrong_key
    wrong[np.ix_(_VOWELS, _VOWELS)] = slips.wrong_vowel
    for one, other in _MIRRORED:
        wrong[one, other] = slips.mirrored
    missing[:, _VOWELS], extra[:, ord("e")] = slips.missing_vowel, slips.extra_e
    missing[:, ord("'")], extra[:, ord("'")] = slips.missing_apostrophe, slips.extra_double
    for table, cost in zip(
        (wrong, missing, extra),
        (slips.wrong_accent, slips.missing_double, slips.extra_double),
        strict=True,
    ):
        np.fill_diagonal(table, cost)
    characters = bytes(range(256)).decode(ENCODING, "replace")
    bare = list(letters_of("".join(unicodedata.normalize("NFD", each)[0] for each in characters)))
    wrong, missing, extra = (table[bare][:, bare].copy() for table in (wrong, missing, extra))
    np.fill_diagonal(wrong, 0)
    missing[0] += slips.first_letter
    extra[0] += slips.first_letter
    missing[:, 0], wrong[:, 0] = 0, _NEVER
    return wrong, missing, extra


def _neighbouring_keys(rows: Sequence[str]) -> list[tuple[int, int]]:
    places = {
        key: (y, x + y / 2) for y, row in enumerate(rows) for x, key in enumerate(letters_of(row))
    }
    return [
        (one, other)
        for (one, (y, x)), (other, (v, u)) in product(places.items(), repeat=2)
        if abs(y - v) <= 1 and abs(x - u) <= 1
    ]
