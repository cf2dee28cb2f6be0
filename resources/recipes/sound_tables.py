"""Turns aligned pronunciations into the tables that keyboard_app/spelling/sounds.py reads."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from alignment import Unit

from keyboard_app.spelling.sounds import (
    FIRST_SOUND,
    MOST_LETTERS,
    PLACES,
    UNKNOWN,
    letters_of,
    place_of,
)
from keyboard_app.storage.arrays import Array

LEAST_SOUND = 0.0016  # uses for each word; rarer sounds are foreign
LEAST_UNIT, LEAST_CONTEXT = 4, 6  # words; rarer ones are mostly misaligned
FAMILIARITY = 0.4  # a spelling counts by this power of its word's frequency
SAME, CONFUSED, LETTER_NAME = 1.5, 2.0, 1.5  # nats
NEVER = 60
PLAIN_LETTER = 0.15
OTHER_PLACES = 0.05  # what a sound's spellings at one place in a word borrow from the others
MOST_SOUNDS = (256 - FIRST_SOUND) // PLACES

# Consonants that share a digit of the sound key. Vowels, h, y and an r that only colours a vowel
# have none, since writers leave them out.
_CLASSES = ("pb", "td", "kɡɣ", "fvβ", "θð", "sz", "ʃʒ", "m", "nŋɲ", "l", "rɹɾʁʀ", "w", "xç")
_DIGITS = {sound: f"{digit:x}" for digit, group in enumerate(_CLASSES, 2) for sound in group}
_UNHEARD = re.compile(r"[td](?=[ʃʒ])|(?<=[^ ])ɹ")


@dataclass(frozen=True)
class Hearing:
    """How a language's writers hear it. Sounds are in IPA, with spaces inside a group."""

    voice: str = ""  # eSpeak NG's; without one, CMU's dictionary is used
    same: Sequence[str] = ()  # sounds that only a phonetician tells apart
    confused: Sequence[str] = ()  # sounds that some accents and children run together
    letter_names: Mapping[str, str] = field(default_factory=dict)


def sound_tables(
    aligned: Mapping[str, list[Unit]], frequency: Mapping[str, float], hearing: Hearing
) -> tuple[dict[str, Array], dict[str, bytes]]:
    """The tables, and each aligned word's sounds."""
    heard = Counter(sound for units in aligned.values() for _, sound in units)
    least = LEAST_SOUND * len(aligned)
    names = sorted(sound for sound, count in heard.most_common(MOST_SOUNDS) if count >= least)
    numbered = {word: _numbered(units, names) for word, units in aligned.items()}
    uses = Counter(unit for units in aligned.values() for unit in units)
    spellings = sorted({unit[0] for unit, count in uses.items() if count >= LEAST_UNIT})
    rows = {letters: row for row, letters in enumerate(spellings)}
    weights = np.zeros((len(spellings), FIRST_SOUND + len(names) * PLACES))
    for word, units in aligned.items():
        for unit, (letters, sound) in zip(units, numbered[word], strict=True):
            if uses[unit] >= LEAST_UNIT:
                weights[rows[letters], sound] += frequency[word] ** FAMILIARITY
    chances = _chances(weights[:, FIRST_SOUND:], rows, names, hearing)
    chances = np.pad(chances, ((0, 0), (FIRST_SOUND, 0)))
    digits = [""] * FIRST_SOUND + [_digits(sound) for sound in names for _ in range(PLACES)]
    readings = _readings(numbered)
    tables = {
        "spellings": np.array(list(map(letters_of, spellings))),
        "spelling_costs": -np.log(np.clip(chances, math.exp(-NEVER), 1)).astype(np.float16),
        "sound_digits": np.array(digits, np.bytes_),
        "reading_contexts": np.array(list(map(letters_of, readings))),
        "readings": np.array(list(readings.values()), np.uint8),
    }
    by_letter = {
        word: b"".join(bytes(len(letters) - 1) + bytes([sound]) for letters, sound in units)
        for word, units in numbered.items()
    }
    return tables, by_letter


def _numbered(units: list[Unit], names: list[str]) -> list[tuple[str, int]]:
    places = [place_of(at == 0, at == len(units) - 1) for at in range(len(units))]
    return [
        (letters, FIRST_SOUND + names.index(sound) * PLACES + place if sound in names else UNKNOWN)
        for (letters, sound), place in zip(units, places, strict=True)
    ]


def _digits(sound: str) -> str:
    return "".join(_DIGITS.get(each, "") for each in _UNHEARD.sub("", sound))


def _chances(weights: Array, rows: Mapping[str, int], names: list[str], hearing: Hearing) -> Array:
    """[spelling, sound in its place]: Σ P(spelling | heard) × P(heard | sound)."""
    weights = weights.reshape(len(rows), len(names), PLACES)
    # A beginner reaches for the letter that usually has the sound, wherever it stands: "hooj".
    plain = weights.sum(axis=2) / np.maximum(weights.sum(axis=(1, 2)), 1e-30)[:, None]
    plain *= np.array([len(letters) == 1 for letters in rows])[:, None]
    weights = weights + OTHER_PLACES * weights.sum(axis=2, keepdims=True)
    chances = weights / np.maximum(weights.sum(axis=0), 1e-30)
    chances += PLAIN_LETTER * (plain > 0.5)[..., None]
    for letter, sound in hearing.letter_names.items():
        chances[rows[letter], names.index(sound)] += math.exp(-LETTER_NAME)
    confusion = np.eye(len(names))
    for groups, cost in ((hearing.confused, CONFUSED), (hearing.same, SAME)):
        for group in groups:
            members = [names.index(sound) for sound in group.split() if sound in names]
            confusion[np.ix_(members, members)] = math.exp(-cost)
    np.fill_diagonal(confusion, 1)
    return np.einsum("lhp,hs->lsp", chances, confusion).reshape(len(rows), -1)


def _readings(numbered: Mapping[str, list[tuple[str, int]]]) -> dict[str, tuple[int, int]]:
    """The next letters -> how many of them make the next sound, and which. The longest rules."""
    votes: dict[str, Counter[tuple[int, int]]] = defaultdict(Counter)
    for word, units in numbered.items():
        rest = word + " "
        for letters, sound in units:
            if sound != UNKNOWN:
                for size in range(len(letters), min(MOST_LETTERS, len(rest)) + 1):
                    votes[rest[:size]][len(letters), sound] += 1
            rest = rest[len(letters) :]
    readings: dict[str, tuple[int, int]] = {}
    for context in sorted(votes, key=lambda context: (len(context), context)):
        [(best, count)] = votes[context].most_common(1)
        shorter = (readings.get(context[:size]) for size in range(len(context) - 1, 0, -1))
        usual = next(filter(None, shorter), (0, 0))
        if count - votes[context][usual] >= LEAST_CONTEXT:
            readings[context] = best
    return readings
