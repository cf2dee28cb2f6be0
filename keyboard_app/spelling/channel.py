"""How people err: −log P(typed | meant), by an edit distance in which likely slips are cheap."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, permutations, product
from string import ascii_lowercase

import numpy as np

from keyboard_app.storage.arrays import Array

_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_VOWELS = "aeiouy\xc3"  # the last is the first byte of é, ï and the like
_SAME_SOUND = ("ckq", "csz", "gj", "iy", "uw")
_ALIKE = ("dt", "bp", "fpv", "mn", "st", "gk", "lr", "cx", "sx", "bd", "ct")
_BLURRED = ("ae", "ei", "ao", "ou", "ai")  # vowels that sound the same without stress
# The second letter of each is hardly heard.
_QUIET = ("wh", "ch", "gh", "rh", "ph", "sc", "xc", "ck", "cq", "mb", "mn", "ig", "ug", "dg", "ow")
_NEVER = np.float32(99)


@dataclass(frozen=True)
class Channel:
    """The costs, in nats."""

    wrong: float = 8.5
    wrong_vowel: float = 5.7
    wrong_blurred: float = 4.5
    wrong_same_sound: float = 3.7
    wrong_alike: float = 6.3
    wrong_key: float = 7.2
    missing: float = 4.2
    missing_vowel: float = 3.0
    missing_quiet: float = 2.4
    missing_double: float = 2.3
    missing_apostrophe: float = 2.0
    missing_space: float = 6.0
    extra: float = 7.0
    extra_vowel: float = 6.4
    extra_e: float = 5.2
    extra_double: float = 3.2
    swap: float = 3.7
    first_letter: float = 2.0
    last_letter: float = 0.5
    alike_share: float = 0.68  # of the cost, when the two sound alike: one cause, many edits
    alike_cost: float = 0.5

    def costs(self, typed: str, words: Array, alike: Array, finished: bool = True) -> Array:
        """For each packed word; an unfinished `typed` is compared with the word's best start."""
        if not len(words):
            return np.zeros(0, np.float32)
        lengths = np.strings.str_len(words)
        width = min(int(lengths.max()), len(typed) + (9 if finished else 2))
        every = words.view(np.uint8).reshape(len(words), -1)
        key = typed.encode()
        table = self._last_row(key, np.ascontiguousarray(every[:, :width].T))
        if finished:
            columns = np.arange(len(words))
            costs = table[np.minimum(lengths, width), columns] + _NEVER * (lengths > width)
            costs += self.last_letter * (every[columns, lengths - 1] != key[-1])
        else:
            # A few letters are one slip from many words, so the first of them counts for more.
            costs = table.min(axis=0) + 2 * self.first_letter * (every[:, 0] != key[0])
        by_sound = self.alike_cost + self.alike_share * costs
        costs += self.first_letter * (every[:, 0] != key[0])
        return np.where(alike, np.minimum(costs, by_sound), costs)

    def _last_row(self, key: bytes, letters: Array) -> Array:
        """[j, word]: the cost of typing `key` for the word's first j letters.

        Each row is held less the cost of leaving out all j letters. A missing letter is then free,
        and a running minimum does what would take a loop.
        """
        wrong, missing, extra = self._tables
        typed = np.frombuffer(key, np.uint8)
        pairs = letters.astype(np.intp)
        pairs[1:] += pairs[:-1] << 8
        omitted = missing.take(pairs)
        replace = wrong[typed].take(letters, axis=1) - omitted
        if b"f" in key:  # for "ph", it is one slip and not two
            saving = self.wrong_alike + self.missing_quiet - self.wrong_same_sound
            replace[typed == ord("f"), :-1] -= saving * (pairs[1:] == int.from_bytes(b"ph"))
        swapped = pairs[1:] == (typed[1:].astype(np.intp) << 8 | typed[:-1])[:, None, None]
        swap = np.where(swapped, self.swap - omitted[1:] - omitted[:-1], _NEVER)

        row = earlier = np.zeros((len(letters) + 1, letters.shape[1]), np.float32)
        for at, (before, letter) in enumerate(pairwise(b"\0" + key)):
            new = row + extra[before, letter]
            np.minimum(new[1:], row[:-1] + replace[at], out=new[1:])
            if at:
                np.minimum(new[2:], earlier[:-2] + swap[at - 1], out=new[2:])
            earlier, row = row, np.minimum.accumulate(new, out=new)
        row[1:] += omitted.cumsum(axis=0)
        return row

    @cached_property
    def _tables(self) -> tuple[Array, Array, Array]:
        """wrong[typed, meant], missing[before, meant] and extra[before, typed], by byte."""
        wrong, missing, extra = (
            np.full((256, 256), cost, np.float32) for cost in (self.wrong, self.missing, self.extra)
        )
        for pair in _neighbouring_keys():
            wrong[_bytes(pair)] = self.wrong_key
        for groups, cost in (
            (_ALIKE, self.wrong_alike),
            ([_VOWELS], self.wrong_vowel),
            (_BLURRED, self.wrong_blurred),
            (_SAME_SOUND, self.wrong_same_sound),
        ):
            for group in groups:
                for pair in permutations(group, 2):
                    wrong[_bytes(pair)] = cost
        for vowel in map(ord, _VOWELS):
            missing[:, vowel], extra[:, vowel] = self.missing_vowel, self.extra_vowel
        extra[:, ord("e")] = self.extra_e
        for quiet in _QUIET:
            missing[_bytes(quiet)], extra[_bytes(quiet)] = self.missing_quiet, self.extra_vowel
        for letter in map(ord, ascii_lowercase):
            missing[letter, letter], extra[letter, letter] = self.missing_double, self.extra_double
        missing[:, ord("'")], extra[:, ord("'")] = self.missing_apostrophe, self.extra_double
        missing[:, 0x80:0xC0] = 0  # the later bytes of one letter
        np.fill_diagonal(wrong, 0)
        return wrong, missing, extra


def _bytes(letters: "str | tuple[str, ...]") -> tuple[int, ...]:
    return tuple(map(ord, letters))


def _neighbouring_keys() -> list[tuple[str, ...]]:
    places = {key: (y, x + y / 2) for y, row in enumerate(_ROWS) for x, key in enumerate(row)}
    return [
        (one, other)
        for (one, (y, x)), (other, (v, u)) in product(places.items(), repeat=2)
        if abs(y - v) <= 1 and abs(x - u) <= 1
    ]
