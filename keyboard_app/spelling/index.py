"""Picks, from many words, the few dozen that look or sound most like what was typed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from keyboard_app.spelling.sounds import KEY_DIGITS, Sounds, key_number, letters_of
from keyboard_app.storage.arrays import Array
from keyboard_app.text.tokens import unaccented

_LETTER_BITS, _PAIR_BITS = 27, 37

# The rough distance, in steps of about half a nat.
_PER_BIT, _PER_MISSING_BIT, _PER_LETTER_OF_LENGTH = 3, 7, 2
_OTHER_FIRST_LETTER, _PER_NAT_OF_RARITY, _PER_NAT_OF_READING = 5, 1.5, 2.0
_MARGIN, _MARGIN_OF_STARTS = 30, 22  # behind the nearest word


@lru_cache(maxsize=4096)
def signature(word: str, finished: bool = True) -> int:
    """A bit for each letter of the word, and one for each pair of letters."""
    bits = 0
    for first, second in pairwise(map(ord, f" {unaccented(word)}{' ' * finished}")):
        bits |= 1 << _LETTER_BITS + (first * 11 + second * 3) % _PAIR_BITS
        if second != ord(" "):
            bits |= 1 << min((second - ord("a")) % 256, _LETTER_BITS - 1)
    return bits


class Entry(NamedTuple):
    letters: bytes
    sounds: bytes
    signature: int
    sound_key: int

    @classmethod
    def of(cls, word: str, sounds: Sounds, said: bytes = b"") -> "Entry":
        """Without the sounds that it is `said` with, they are guessed from its letters."""
        letters = letters_of(word)
        said = said or sounds.read(letters)
        return cls(letters, said, signature(word), sounds.key(said))


def describe(entries: Sequence[Entry]) -> dict[str, Array]:
    """The arrays of a `WordIndex`."""
    letters, sounds, signatures, keys = zip(*entries, strict=True) if entries else [()] * 4
    return {
        "letters": np.frombuffer(b"".join(letters), np.uint8),
        "sounds": np.frombuffer(b"".join(sounds), np.uint8),
        "lengths": np.array(list(map(len, letters)), np.int8),
        "signatures": np.array(signatures, np.uint64),
        "sound_keys": np.array(keys, np.uint32),
    }


@dataclass(frozen=True)
class WordIndex:
    numbers: Array  # in the vocabulary
    frequency: Array
    arrays: Mapping[str, Array]
    sounds: Sounds

    def near(self, typed: str, count: int) -> Array:
        """Places in the index, as from the other searches. Up to half are picked by sound."""
        bits = np.bitwise_count(self.arrays["signatures"] ^ np.uint64(signature(typed)))
        alike, reading = self._read_as(typed, finished=True)
        by_sound = reading + self._rarity[alike] + bits[alike]
        alike = _least(alike, by_sound, count // 2)
        distance = np.abs(self.arrays["lengths"] - len(typed)).view(np.uint8)
        distance *= _PER_LETTER_OF_LENGTH
        distance += bits * _PER_BIT
        places, distance = self._shortlist(typed, distance, _MARGIN)
        looking = _least(places, distance, count - len(alike))
        return np.array(sorted({*alike.tolist(), *looking.tolist()}), np.intp)

    def starting_like(self, typed: str, probabilities: Array, count: int) -> Array:
        """Words whose start looks like `typed`, the probable ones first."""
        bits = signature(typed, finished=False)
        distance = np.bitwise_count(self.arrays["signatures"] & np.uint64(bits))
        np.subtract(np.uint8(bits.bit_count()), distance, out=distance)
        distance += (self.arrays["lengths"] < len(typed) - 1).view(np.uint8)
        distance *= _PER_MISSING_BIT
        places, distance = self._shortlist(typed, distance, _MARGIN_OF_STARTS)
        rarity_here = _rarity(probabilities.take(self.numbers[places]))
        return _least(places, distance - self._rarity[places] + rarity_here, count)

    def sounding_like(
        self, typed: str, probabilities: Array, count: int, least: float = 0
    ) -> Array:
        """Words whose start sounds like `typed`, and that are more probable than `least`."""
        places, reading = self._read_as(typed, finished=False)
        here = probabilities.take(self.numbers.take(places))
        places, reading, here = (each[here > least] for each in (places, reading, here))
        shared = self.arrays["signatures"].take(places) & np.uint64(signature(typed, False))
        return _least(places, reading + _rarity(here) - np.bitwise_count(shared), count)

    def columns(self, places: Array) -> tuple[Array, Array]:
        """The words' letters and sounds, a column each, padded with zeros."""
        lengths = self.arrays["lengths"][places]
        rows = np.arange(lengths.max(initial=0))[:, None]
        at, inside = self._starts[places] + rows, rows < lengths
        letters, sounds = (
            self.arrays[name].take(at, mode="clip") for name in ("letters", "sounds")
        )
        return letters * inside, sounds * inside

    def _read_as(self, typed: str, finished: bool) -> tuple[Array, Array]:
        """The places of the words that `typed` may be read as, and each reading's distance."""
        readings = self.sounds.keys(letters_of(typed), finished)
        keys, places = self._by_key
        bounds = [
            (number, number + (1 if finished else 16 ** max(KEY_DIGITS - len(key), 0)))
            for key in readings
            for number in [key_number(key)]
        ]
        spans = keys.searchsorted(np.array(bounds, np.uint32).reshape(-1, 2))
        found = np.concatenate([places[:0], *(places[start:end] for start, end in spans.tolist())])
        costs = np.array([_PER_NAT_OF_READING * cost for cost in readings.values()], np.float32)
        return found, costs.repeat(spans[:, 1] - spans[:, 0])

    def _shortlist(self, typed: str, distance: Array, margin: int) -> tuple[Array, Array]:
        np.minimum(distance, np.full_like(distance, 200), out=distance)  # a byte must hold the sum
        other_start = self._first_letters != letters_of(typed)[0]
        distance += other_start.view(np.uint8) * _OTHER_FIRST_LETTER
        distance += self._rarity
        places = np.flatnonzero(distance <= int(distance.min(initial=200)) + margin)
        return places, distance[places]

    @cached_property
    def _starts(self) -> Array:
        lengths = self.arrays["lengths"]
        return np.asarray(lengths.cumsum(dtype=np.int32) - lengths)

    @cached_property
    def _first_letters(self) -> Array:
        return self.arrays["letters"].take(self._starts)

    @cached_property
    def _by_key(self) -> tuple[Array, Array]:
        """The sound keys in order, and each one's place. One sort of both is the quickest."""
        keys = self.arrays["sound_keys"]
        both = np.sort(keys.astype(np.int64) << 24 | np.arange(len(keys)))
        return (both >> 24).astype(np.uint32), both & (1 << 24) - 1

    @cached_property
    def _rarity(self) -> Array:
        return _rarity(np.maximum(self.frequency, 1e-9)).astype(np.uint8)


def _rarity(probabilities: Array) -> Array:
    return np.asarray(-_PER_NAT_OF_RARITY * np.log(probabilities + np.float32(1e-30)))


def _least(places: Array, distance: Array, count: int) -> Array:
    return places[distance.argpartition(count)[:count]] if len(places) > count else places
