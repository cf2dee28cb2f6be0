"""Builds the spelling tables. Run it after english.py, whose word numbers they use.

uv run --group recipes resources/recipes/spelling.py
"""

import math
import shutil
from collections import defaultdict
from importlib.resources import files
from pathlib import Path

import numpy as np
import wordfreq
from vocabulary import AMERICAN, BRITISH, scowl

from keyboard_app.models.base import BaseModel, Flag
from keyboard_app.models.characters import LetterPairs
from keyboard_app.models.wordlist import pack
from keyboard_app.spelling.channel import Channel
from keyboard_app.spelling.index import WordIndex, describe, sound
from keyboard_app.spelling.tables import STEPS_PER_NAT, base_index, word_hash
from keyboard_app.spelling.verdicts import likeliest_source, likeliest_split
from keyboard_app.storage.arrays import Array, save_arrays
from keyboard_app.text.symbols import FIRST_WORD

OUTPUT = Path(__file__).parents[1] / "keyboard_app_data" / "spelling"

# A rare word is kept when it is this many nats commoner than slips for other words would make it.
BEYOND_SLIPS = {70: -2.0, 80: 0.0, None: 0.0}  # by the size of the SCOWL list that has it
BEYOND_PER_LETTER = 0.35  # long words are seldom so alike by chance
UNSEEN = 1e-8  # the frequency of a listed word that wordfreq lacks
LEAST_UNLISTED = 4e-8
TERM_LETTERS, LEAST_TERM = range(8, 15), 2e-8

# A rival's cost in nats, found by logistic regression on marked errors against edited prose.
LEAST_RIVAL, MOST_RARER = 1e-6, 300
START, HOMOPHONE, DROPPED_ENDING, ADDED_ENDING, APOSTROPHE = 3.6, -2.0, 0.5, 3.0, 0.5
PER_LETTER, SHORT, NAME, LOWER_CASE_NAME = -0.46, 2.1, 1.0, -2.4
SLIP_WEIGHT, RIVAL_WEIGHT, WORD_WEIGHT = 0.85, 0.85, 0.5  # the last two of log(frequency / USUAL)
USUAL = 1e-4
MOST_SLIP, MOST_HOMOPHONE_SLIP, MOST_COST = 10.0, 6.0, 10.0
MOST_RIVALS = 10
ENDINGS = ("s", "d", "ed")


def main() -> None:
    base = BaseModel()
    words = [base.words[number] for number in range(FIRST_WORD, base.size)]
    description = describe(words)
    index = base_index(base, **description)
    listed = (base.flags[FIRST_WORD:] & Flag.DICTIONARY).astype(bool)
    pairs = LetterPairs.of(word for word, is_listed in zip(words, listed, strict=True) if is_listed)
    rare = set(rare_words(base, index))
    terms = set(filter(is_term, rare & scowl_words(70)))
    arrays = {
        "fingerprint": pack([base.fingerprint]),
        "pairs": np.array(sorted(pairs.counts)),
        "pair_counts": np.array([pairs.counts[pair] for pair in sorted(pairs.counts)], np.uint32),
        "rare_words": np.unique(np.array([word_hash(word) for word in rare - terms], np.uint32)),
        "terms": pack(sorted(terms)),
        **rival_arrays(base, index),
    }
    shutil.rmtree(OUTPUT, ignore_errors=True)
    save_arrays(OUTPUT, **description, **arrays)
    print(f"{len(rare)} rare words, {len(arrays['rival_codes'])} rivals")


def scowl_words(size: int) -> set[str]:
    """Those that are written in lower case."""
    return {word for word, forms in scowl(AMERICAN + BRITISH, size).items() if word in forms}


def is_term(word: str) -> bool:
    """Whether a rare word is worth offering as a correction: long, and in use."""
    return len(word) in TERM_LETTERS and wordfreq.word_frequency(word, "en") > LEAST_TERM


def rare_words(base: BaseModel, index: WordIndex) -> list[str]:
    """Words and names outside the base model, less those that are mostly met as misspellings."""
    frequency, channel = wordfreq.get_frequency_dict("en"), Channel()
    sizes: dict[str, int | None] = {w: None for w, f in frequency.items() if f > LEAST_UNLISTED}
    for size in (80, 70):
        listed = scowl(AMERICAN + BRITISH, size)
        sizes |= {word: size for word in listed if size == 70 or word in frequency}

    def is_word(word: str) -> bool:
        slips = max(likeliest_source(word, index, channel), likeliest_split(word, base))
        beyond = BEYOND_SLIPS[sizes[word]] + BEYOND_PER_LETTER * len(word)
        return math.log(frequency.get(word, UNSEEN)) > slips + beyond

    return [
        word
        for word in sizes
        if word.isascii() and word.isalpha() and base.words.find(word) is None and is_word(word)
    ]


def homophones(base: BaseModel) -> dict[int, set[int]]:
    dictionary = files("pocketsphinx") / "model/en-us/cmudict-en-us.dict"
    by_sound, result = defaultdict(set), defaultdict(set)
    for line in dictionary.read_text(encoding="utf-8").splitlines():
        entry, phones = line.split(" ", 1)
        if (number := base.words.find(entry.partition("(")[0])) is not None:
            by_sound[phones].add(number)
    for group in by_sound.values():
        for number in group:
            result[number] |= group
    return result


def rival_arrays(base: BaseModel, index: WordIndex) -> dict[str, Array]:
    """For each word, the words that it may be written for."""
    channel, same_sound = Channel(), homophones(base)
    common = base.frequency[index.numbers] > LEAST_RIVAL
    commoner = WordIndex(*(getattr(index, name)[common] for name in index.__dataclass_fields__))
    counts, rivals, costs = np.zeros(base.size, np.uint8), [], []
    for word in range(FIRST_WORD, base.size):
        text = base.words[word]
        inflected = (base.words.find(text + ending) for ending in (*ENDINGS, text[-1] + "ed"))
        near = {*commoner.near(text, 40).numbers.tolist(), *same_sound[word], *inflected}
        least = max(LEAST_RIVAL, base.frequency[word] / MOST_RARER)
        others = np.array(sorted(n for n in near - {word, None} if base.frequency[n] > least), int)
        alike = index.sounds[others - FIRST_WORD] == sound(text)
        slips = channel.costs(text, base.words.packed[others], alike)
        found = []
        for rival, slip in zip(others.tolist(), slips.tolist(), strict=True):
            if rival in same_sound[word]:
                slip = min(slip, MOST_HOMOPHONE_SLIP) + HOMOPHONE / SLIP_WEIGHT
            cost = SLIP_WEIGHT * slip + handicap(base, word, rival)
            if slip < MOST_SLIP and cost < MOST_COST:
                found.append((cost, rival))
        # A rare word's rivals are cheap and many, and its best few do.
        for cost, rival in sorted(found)[: MOST_RIVALS if common[word - FIRST_WORD] else 2]:
            counts[word] += 1
            rivals.append(rival)
            costs.append(cost)
    rival_words, codes = np.unique(np.array(rivals, np.uint32), return_inverse=True)
    return {
        "rival_counts": counts,
        "rival_words": rival_words,
        "rival_codes": codes.astype(np.uint16),
        "rival_costs": (np.array(costs) * STEPS_PER_NAT).round().clip(-128, 127).astype(np.int8),
    }


def handicap(base: BaseModel, word: int, rival: int) -> float:
    """What counts for and against a rival, apart from its letters and its neighbours."""
    written, meant = base.words[word], base.words[rival]
    is_name = base.capital_share[rival] * (meant.partition("'")[0] != "i")
    of_one_variety = ~base.flags[word] & (Flag.AMERICAN | Flag.BRITISH)
    if of_one_variety and sound(written) == sound(meant):
        return math.inf  # "colour" is no slip for "color"
    return float(
        START
        - RIVAL_WEIGHT * math.log(base.frequency[rival] / USUAL)
        + WORD_WEIGHT * math.log(base.frequency[word] / USUAL)
        + DROPPED_ENDING * any(meant == written + ending for ending in ENDINGS)
        + ADDED_ENDING * any(written == meant + ending for ending in ENDINGS)
        + APOSTROPHE * (meant.replace("'", "") == written)
        + PER_LETTER * (min(len(written), 8) - 4)
        + SHORT * (len(written) <= 2)
        + NAME * is_name
        + LOWER_CASE_NAME * base.capital_share[word]
    )


if __name__ == "__main__":
    main()
