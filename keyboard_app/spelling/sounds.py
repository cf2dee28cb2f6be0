"""Which letters can stand for which sounds, as the recipe learned it from pronunciations."""

from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np

from keyboard_app.storage.arrays import Array

ENCODING = "cp1252"  # one byte for each letter of our languages
MOST_LETTERS = 5  # for one sound
GOES_ON, UNKNOWN, FIRST_SOUND = range(3)  # a letter's sound, if shared with the next or not known
PLACES = 3  # a sound has a number for each: /k/ is never "ck" first, and /p/ is "pe" only last
KEY_DIGITS = 8
OPENING_VOWEL = "1"

_READINGS, _MARGIN = 5, 4.0  # of one word; nats behind the likeliest

Spelling = tuple[int, int]  # its length in letters, and its row in `Sounds.costs`


def letters_of(word: str) -> bytes:
    return word.encode(ENCODING, "replace")


def place_of(is_first: bool, is_last: bool) -> int:
    return 2 if is_last else 0 if is_first else 1


def key_number(digits: str) -> int:
    """The digits stand at the left, so that keys which start alike are neighbours."""
    return int(digits[:KEY_DIGITS].ljust(KEY_DIGITS, "0"), 16)


def _extended(key: str, digits: str) -> str:
    if not key:
        return digits or OPENING_VOWEL
    return key + digits.removeprefix(key[-1])


class Sounds:
    """A word's sounds are a byte for each letter: th-ough-t has them under h, h and t.

    Its key is a hexadecimal digit for each consonant, the same for those that sound alike.
    """

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.costs = arrays["spelling_costs"].astype(np.float32)  # −log P(spelling | sound)
        self._rows = {letters: row for row, letters in enumerate(arrays["spellings"].tolist())}
        self._digits = [digits.decode() for digits in arrays["sound_digits"].tolist()]
        units = (bytes(size - 1) + bytes([sound]) for size, sound in arrays["readings"].tolist())
        self._readings = dict(zip(arrays["reading_contexts"].tolist(), units, strict=True))
        self._digits_of = cache(self._likely_digits)
        # A word that is being typed is read again at each letter, and by each index.
        self._ending_at = lru_cache(maxsize=2000)(self._spellings_at_end)
        self._readings_of = lru_cache(maxsize=2000)(self._read_aloud)

    def spellings(self, typed: bytes) -> list[list[Spelling]]:
        """For each letter, the spellings of a sound that end with it."""
        ends = range(1, len(typed) + 1)
        return [self._ending_at(typed[max(end - MOST_LETTERS, 0) : end]) for end in ends]

    def read(self, word: bytes) -> bytes:
        """The likeliest sounds of a word that has no known pronunciation."""
        sounds, ended, readings = b"", word + b" ", self._readings
        while (at := len(sounds)) < len(word):
            for end in range(at + MOST_LETTERS, at, -1):
                if unit := readings.get(ended[at:end]):
                    break
            sounds += unit or bytes([UNKNOWN])
        return sounds

    def key(self, sounds: bytes) -> int:
        key = ""
        for sound in sounds:
            if sound != GOES_ON:
                key = _extended(key, self._digits[sound])
        return key_number(key)

    def keys(self, typed: bytes, finished: bool) -> dict[str, float]:
        """The keys of the ways to read the letters aloud, each with its cost beyond the best."""
        found = self._readings_of(typed, finished)
        best = min(found.values())
        return {key: cost - best for key, cost in found.items() if key and cost < best + _MARGIN}

    def _spellings_at_end(self, letters: bytes) -> list[Spelling]:
        endings = (letters[-size:] for size in range(1, len(letters) + 1))
        return [(len(ending), self._rows[ending]) for ending in endings if ending in self._rows]

    def _read_aloud(self, typed: bytes, finished: bool) -> dict[str, float]:
        """The likeliest few keys with their costs, from those of the word's shorter starts."""
        if not typed:
            return {"": 0.0}
        found: dict[str, float] = {}
        for size, row in self._ending_at(typed[-MOST_LETTERS:]):
            starts = self._readings_of(typed[:-size], False).items()
            for digits, cost in self._digits_of(row, size == len(typed), finished):
                for start, before in starts:
                    key = _extended(start, digits)
                    if before + cost < found.get(key, 1e9):
                        found[key] = before + cost
        likeliest = sorted(found, key=found.__getitem__)[:_READINGS]
        return {key: found[key] for key in likeliest} or self._readings_of(typed[:-1], False)

    def _likely_digits(self, row: int, is_first: bool, is_last: bool) -> list[tuple[str, float]]:
        sounds = slice(FIRST_SOUND + place_of(is_first, is_last), None, PLACES)
        costs, digits = self.costs[row, sounds], self._digits[sounds]
        cheapest: dict[str, float] = {}
        for sound in sorted(np.flatnonzero(costs < costs.min() + _MARGIN), key=costs.item):
            cheapest.setdefault(digits[sound], costs.item(sound))
        return list(cheapest.items())
