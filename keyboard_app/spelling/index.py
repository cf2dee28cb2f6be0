"""Picks, from many words, the few dozen that look or sound most like what was typed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from keyboard_app.spelling.letter_pairs import EDGE, pairs_in
from keyboard_app.storage.arrays import Array

_LETTER_BITS, _PAIR_BITS = 27, 37
_SOUND_DIGITS = 8
# Metaphone's sounds as hexadecimal digits. Every opening vowel is the same sound.
_SOUNDS = str.maketrans("AEIOUYBFHJXKLMNPRSTW0", "11111123455" + "6789abcdef")
_UNHEARD = re.compile(r"(?<=.)[HWY]|(.)(?=\1)|[^A-Z0]")
_ENDS_IN_VOWEL = re.compile(r"[aeiou].*[^aeiou]+(?:[aiouy]|ey|ie|ee|ow)$")  # of a later syllable

# The rough distance, in steps of about half a nat.
_PER_BIT, _PER_MISSING_BIT, _PER_LETTER_OF_LENGTH = 3, 7, 2
_OTHER_FIRST_LETTER, _PER_OTHER_SOUND, _PER_NAT_OF_RARITY = 5, 3, 1.5
_MARGIN = 26  # behind the nearest word


@lru_cache(maxsize=4096)
def signature(word: str, finished: bool = True) -> int:
    """A bit for each letter of the word, and one for each pair of letters."""
    bits = 0
    for first, second in map(list, pairs_in(word, finished)):
        bits |= 1 << _LETTER_BITS + (ord(first) * 11 + ord(second) * 3) % _PAIR_BITS
        if second != EDGE:
            bits |= 1 << min((ord(second) - ord("a")) % 256, _LETTER_BITS - 1)
    return bits


@lru_cache(maxsize=4096)
def sound(word: str, finished: bool = True) -> int:
    """The word's first consonant sounds, a digit each from the left, so that starts compare."""
    import jellyfish

    digits = _UNHEARD.sub("", jellyfish.metaphone(word.replace("'", ""))).translate(_SOUNDS)
    digits += "1" * (finished and bool(_ENDS_IN_VOWEL.search(word)))
    return int(digits[:_SOUND_DIGITS].ljust(_SOUND_DIGITS, "0"), 16)


def _count_sounds(key: int) -> int:
    return len(f"{key:08x}".rstrip("0")) or 1


def describe(words: Sequence[str]) -> dict[str, Array]:
    rows = np.array(list(map(_description, words)), np.uint64).reshape(-1, 2)
    return {"signatures": rows[:, 0].copy(), "sounds": rows[:, 1].astype(np.uint32)}


@lru_cache(maxsize=4096)  # the user's words are indexed again whenever one is learned
def _description(word: str) -> tuple[int, int]:
    return signature(word), sound(word)


@dataclass(frozen=True)
class Matches:
    numbers: Array
    packed: Array
    alike: Array  # whether each sounds like what was typed
    frequency: Array

    def __add__(self, other: "Matches") -> "Matches":
        both = zip(vars(self).values(), vars(other).values(), strict=True)
        return Matches(*map(np.concatenate, both))


@dataclass(frozen=True)
class WordIndex:
    numbers: Array  # in the vocabulary
    packed: Array
    frequency: Array
    signatures: Array
    sounds: Array

    def near(self, typed: str, count: int) -> Matches:
        distance = np.bitwise_count(self.signatures ^ np.uint64(signature(typed)))
        distance *= _PER_BIT
        distance += np.abs(self._lengths - len(typed)).view(np.uint8) * _PER_LETTER_OF_LENGTH
        key = sound(typed)
        alike = self.sounds == key
        places, distance = self._shortlist(typed, distance, alike, _count_sounds(key))
        return self._matches(places, distance, alike, count)

    def starting_like(self, typed: str, probabilities: Array, count: int) -> Matches:
        """Words whose start is near `typed` but not the same, the probable ones first."""
        bits = signature(typed, finished=False)
        distance = np.bitwise_count(self.signatures & np.uint64(bits))
        np.subtract(np.uint8(bits.bit_count()), distance, out=distance)
        distance *= _PER_MISSING_BIT
        distance += (self._lengths < len(typed) - 1).view(np.uint8) * _PER_MISSING_BIT
        key = sound(typed, finished=False)
        unused_bits = 4 * (_SOUND_DIGITS - _count_sounds(key))
        alike = self.sounds >> unused_bits == key >> unused_bits
        places, distance = self._shortlist(typed, distance, alike, _count_sounds(key))
        here = probabilities.take(self.numbers[places])
        wanted = (here > 0) & ~np.strings.startswith(self.packed[places], typed.encode())
        places, rarity_here = places[wanted], -_PER_NAT_OF_RARITY * np.log(here[wanted])
        distance = distance[wanted] - self._rarity[places] + rarity_here
        return self._matches(places, distance, alike, count)

    def _shortlist(
        self, typed: str, distance: Array, alike: Array, sounds: int
    ) -> tuple[Array, Array]:
        np.minimum(distance, np.full_like(distance, 150), out=distance)  # a byte must hold the sum
        distance += (self._first_letters != typed.encode()[0]).view(np.uint8) * _OTHER_FIRST_LETTER
        distance += (~alike).view(np.uint8) * (_PER_OTHER_SOUND * min(sounds + 1, 6))
        distance += self._rarity
        places = np.flatnonzero(distance <= int(distance.min(initial=200)) + _MARGIN)
        return places, distance[places]

    def _matches(self, places: Array, distance: Array, alike: Array, count: int) -> Matches:
        places = places[distance.argsort(kind="stable")[:count]]
        return Matches(
            self.numbers[places], self.packed[places], alike[places], self.frequency[places]
        )

    @cached_property
    def _lengths(self) -> Array:
        return np.strings.str_len(self.packed).astype(np.int8)

    @cached_property
    def _first_letters(self) -> Array:
        return self.packed.view(np.uint8)[:: self.packed.itemsize].copy()

    @cached_property
    def _rarity(self) -> Array:
        rarity: Array = -_PER_NAT_OF_RARITY * np.log(np.maximum(self.frequency, 1e-9))
        return rarity.astype(np.uint8)
