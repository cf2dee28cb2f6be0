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

from keyboard_app.languages.lexicon import Flag, Lexicon, pack
from keyboard_app.languages.pack import Pack
from keyboard_app.spelling.channel import Channel
from keyboard_app.spelling.index import WordIndex, describe, sound
from keyboard_app.spelling.letter_pairs import LetterPairs
from keyboard_app.spelling.non_words import likeliest_source, likeliest_split
from keyboard_app.spelling.tables import STEPS_PER_NAT, lexicon_index, word_hash
from keyboard_app.storage.arrays import Array, save_arrays
from keyboard_app.text.symbols import FIRST_WORD

OUTPUT = Path(__file__).parents[1] / "keyboard_app_data" / "packs" / "en" / "spelling"

# A rare word is kept when it is this many nats commoner than slips for other words would make it.
BEYOND_SLIPS = {70: -2.0, 80: 0.0, None: 0.0}  # by the size of the SCOWL list that has it
BEYOND_PER_LETTER = 0.35  # long words are seldom so alike by chance
UNSEEN = 1e-8  # the frequency of a listed word that wordfreq lacks
LEAST_UNLISTED = 4e-8
TERM_LETTERS, LEAST_TERM = range(8, 15), 2e-8

# The cost, in nats, of reading a word as another of its confusion set.
LEAST_OTHER, MOST_RARER = 1e-6, 300
START, HOMOPHONE, DROPPED_ENDING, ADDED_ENDING, APOSTROPHE = 3.6, -2.0, 0.5, 3.0, 0.5
PER_LETTER, SHORT, NAME, LOWER_CASE_NAME = -0.46, 2.1, 1.0, -2.4
SLIP_WEIGHT, OTHER_WEIGHT, WORD_WEIGHT = 0.85, 0.85, 0.5  # the last two of log(frequency / USUAL)
USUAL = 1e-4
MOST_SLIP, MOST_HOMOPHONE_SLIP, MOST_COST = 10.0, 6.0, 10.0
MOST_CONFUSIONS = 10
ENDINGS = ("s", "d", "ed")


def main() -> None:
    english = Pack("en")
    lexicon = english.lexicon
    words = [lexicon.words[number] for number in range(FIRST_WORD, len(lexicon))]
    description = describe(words)
    index = lexicon_index(lexicon, **description)
    listed = (lexicon.flags[FIRST_WORD:] & Flag.DICTIONARY).astype(bool)
    pairs = LetterPairs.of(word for word, is_listed in zip(words, listed, strict=True) if is_listed)
    rare = set(rare_words(english, index))
    terms = set(filter(is_term, rare & scowl_words(70)))
    arrays = {
        "fingerprint": pack([lexicon.fingerprint]),
        "pairs": np.array(sorted(pairs.counts)),
        "pair_counts": np.array([pairs.counts[pair] for pair in sorted(pairs.counts)], np.uint32),
        "rare_words": np.unique(np.array([word_hash(word) for word in rare - terms], np.uint32)),
        "terms": pack(sorted(terms)),
        **confusion_arrays(lexicon, index),
    }
    shutil.rmtree(OUTPUT, ignore_errors=True)
    save_arrays(OUTPUT, **description, **arrays)
    print(f"{len(rare)} rare words, {len(arrays['confusion_codes'])} confusions")


def scowl_words(size: int) -> set[str]:
    """Those that are written in lower case."""
    return {word for word, forms in scowl(AMERICAN + BRITISH, size).items() if word in forms}


def is_term(word: str) -> bool:
    """Whether a rare word is worth offering as a correction: long, and in use."""
    return len(word) in TERM_LETTERS and wordfreq.word_frequency(word, "en") > LEAST_TERM


def rare_words(english: Pack, index: WordIndex) -> list[str]:
    """Words and names outside the lexicon, less those that are mostly met as misspellings."""
    frequency, channel = wordfreq.get_frequency_dict("en"), Channel()
    sizes: dict[str, int | None] = {w: None for w, f in frequency.items() if f > LEAST_UNLISTED}
    for size in (80, 70):
        listed = scowl(AMERICAN + BRITISH, size)
        sizes |= {word: size for word in listed if size == 70 or word in frequency}

    def is_word(word: str) -> bool:
        slips = max(likeliest_source(word, index, channel), likeliest_split(word, english))
        beyond = BEYOND_SLIPS[sizes[word]] + BEYOND_PER_LETTER * len(word)
        return math.log(frequency.get(word, UNSEEN)) > slips + beyond

    return [
        word
        for word in sizes
        if word.isascii()
        and word.isalpha()
        and english.lexicon.words.find(word) is None
        and is_word(word)
    ]


def homophones(lexicon: Lexicon) -> dict[int, set[int]]:
    dictionary = files("pocketsphinx") / "model/en-us/cmudict-en-us.dict"
    by_sound, result = defaultdict(set), defaultdict(set)
    for line in dictionary.read_text(encoding="utf-8").splitlines():
        entry, phones = line.split(" ", 1)
        if (number := lexicon.words.find(entry.partition("(")[0])) is not None:
            by_sound[phones].add(number)
    for group in by_sound.values():
        for number in group:
            result[number] |= group
    return result


def confusion_arrays(lexicon: Lexicon, index: WordIndex) -> dict[str, Array]:
    """For each word, the words that it may be written for."""
    channel, same_sound = Channel(), homophones(lexicon)
    common = lexicon.frequency[index.numbers] > LEAST_OTHER
    commoner = WordIndex(*(getattr(index, name)[common] for name in index.__dataclass_fields__))
    counts, alternatives, costs = np.zeros(len(lexicon), np.uint8), [], []
    for word in range(FIRST_WORD, len(lexicon)):
        text = lexicon.words[word]
        inflected = (lexicon.words.find(text + ending) for ending in (*ENDINGS, text[-1] + "ed"))
        near = {*commoner.near(text, 40).numbers.tolist(), *same_sound[word], *inflected}
        least = max(LEAST_OTHER, lexicon.frequency[word] / MOST_RARER)
        others = np.array(
            sorted(n for n in near - {word, None} if lexicon.frequency[n] > least), int
        )
        alike = index.sounds[others - FIRST_WORD] == sound(text)
        slips = channel.costs(text, lexicon.words.packed[others], alike)
        found = []
        for alternative, slip in zip(others.tolist(), slips.tolist(), strict=True):
            if alternative in same_sound[word]:
                slip = min(slip, MOST_HOMOPHONE_SLIP) + HOMOPHONE / SLIP_WEIGHT
            cost = SLIP_WEIGHT * slip + handicap(lexicon, word, alternative)
            if slip < MOST_SLIP and cost < MOST_COST:
                found.append((cost, alternative))
        # A rare word's confusions are cheap and many, and its best few do.
        for cost, alternative in sorted(found)[
            : MOST_CONFUSIONS if common[word - FIRST_WORD] else 2
        ]:
            counts[word] += 1
            alternatives.append(alternative)
            costs.append(cost)
    confusion_words, codes = np.unique(np.array(alternatives, np.uint32), return_inverse=True)
    return {
        "confusion_counts": counts,
        "confusion_words": confusion_words,
        "confusion_codes": codes.astype(np.uint16),
        "confusion_costs": (np.array(costs) * STEPS_PER_NAT)
        .round()
        .clip(-128, 127)
        .astype(np.int8),
    }


def handicap(lexicon: Lexicon, word: int, alternative: int) -> float:
    """What counts for and against the other word, apart from its letters and its neighbours."""
    written, meant = lexicon.words[word], lexicon.words[alternative]
    is_name = lexicon.capital_share[alternative] * (meant.partition("'")[0] != "i")
    of_one_variety = ~lexicon.flags[word] & (Flag.AMERICAN | Flag.BRITISH)
    if of_one_variety and sound(written) == sound(meant):
        return math.inf  # "colour" is no slip for "color"
    return float(
        START
        - OTHER_WEIGHT * math.log(lexicon.frequency[alternative] / USUAL)
        + WORD_WEIGHT * math.log(lexicon.frequency[word] / USUAL)
        + DROPPED_ENDING * any(meant == written + ending for ending in ENDINGS)
        + ADDED_ENDING * any(written == meant + ending for ending in ENDINGS)
        + APOSTROPHE * (meant.replace("'", "") == written)
        + PER_LETTER * (min(len(written), 8) - 4)
        + SHORT * (len(written) <= 2)
        + NAME * is_name
        + LOWER_CASE_NAME * lexicon.capital_share[word]
    )


if __name__ == "__main__":
    main()
