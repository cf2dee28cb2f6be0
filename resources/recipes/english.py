"""Builds the English pack's lexicon and n-grams. Needs Debian's scowl package.

uv run --group recipes resources/recipes/english.py
"""

import hashlib
from importlib.resources import files
from itertools import pairwise
from pathlib import Path

import numpy as np
import wordfreq
from everyday import read_pages
from ngram_tables import Level, ngram_arrays, quantise
from sphinx_model import read_trigram_model
from vocabulary import Entry, choose_words, spacy_table

from keyboard_app.languages.lexicon import Flag, Lexicon, pack
from keyboard_app.languages.ngrams import AFFINITIES
from keyboard_app.storage.arrays import Array, save_arrays
from keyboard_app.text.symbols import COMMA, FIRST_WORD, FULL_STOP, NUMBER, SIGNS, START

OUTPUT = Path(__file__).parents[1] / "keyboard_app_data" / "packs" / "en"
LEXICON = {"words", "capital_forms", "capital_share", "flags", "frequency", "fingerprint"}
WRITTEN_SHARE = 0.6  # Sphinx leans to speech; wordfreq pulls word frequencies back to writing
SMALL_NUMBERS = """two three four five six seven eight nine ten eleven twelve fifteen twenty thirty
    forty fifty sixty seventy eighty ninety hundred"""
NEXT_WORD_POWER, SKIP_WORD_POWER = 0.6, 0.3  # how far word classes are trusted


def main() -> None:
    model = Path(str(files("pocketsphinx"))) / "model/en-us/en-us.lm.bin"
    names, unigrams, bigrams, trigrams = read_trigram_model(model)
    entries = choose_words(set(names), *pair_statistics(names, unigrams, bigrams))
    words = [*SIGNS, *sorted(entries)]
    numbers = {word: number for number, word in enumerate(words)} | {"</s>": FULL_STOP}
    renumber = np.array([numbers.get(name, -1) for name in names])
    unigrams, bigrams, trigrams = (keep(level, renumber) for level in (unigrams, bigrams, trigrams))

    arrays = word_arrays(words, entries, unigrams)
    arrays["fingerprint"] = pack([hashlib.sha256(arrays["words"]).hexdigest()[:12]])
    bigrams = with_signs(bigrams, Lexicon(arrays))
    arrays |= class_arrays(words, entries, arrays["unigram"], bigrams, trigrams)
    arrays |= ngram_arrays(arrays, bigrams, trigrams)
    save_arrays(OUTPUT / "lexicon", **{name: arrays[name] for name in LEXICON})
    save_arrays(OUTPUT / "ngrams", **{name: arrays[name] for name in arrays.keys() - LEXICON})
    print(f"{len(words):,} words, {sum(a.nbytes for a in arrays.values()) / 1e6:.1f} MB")


def pair_statistics(
    names: list[str], unigrams: Level, bigrams: Level
) -> tuple[dict[str, float], dict[str, float]]:
    """The frequency of common pairs, run together; and how often each word opens a sentence."""
    start, frequency = names.index("<s>"), unigrams.probability.copy()
    frequency[start] = frequency[names.index("</s>")]
    joint = frequency[bigrams.words[:, 0]] * bigrams.probability
    pairs, first = {}, {}
    for (left, right), share in zip(bigrams.words.tolist(), joint.tolist(), strict=True):
        if left == start:
            first[names[right]] = share / frequency[right]
        elif share > 3e-7:
            pairs[names[left] + names[right]] = share
    return pairs, first


def keep(level: Level, renumber: Array) -> Level:
    """The n-grams whose words are all in our vocabulary, sorted in our numbering."""
    words = renumber[level.words].reshape(len(level.words), -1)
    rows = np.flatnonzero((words >= 0).all(axis=1))
    rows = rows[np.lexsort(words[rows].T[::-1])]
    return Level(words[rows], level.probability[rows], level.backoff[rows])


def word_arrays(words: list[str], entries: dict[str, Entry], unigrams: Level) -> dict[str, Array]:
    known = wordfreq.get_frequency_dict("en")
    written = np.array([known.get(word, 3e-9) for word in words])
    unigram = np.minimum(written / 2, 1e-6)  # for the words that Sphinx lacks
    unigram[unigrams.words[:, 0]] = unigrams.probability
    unigram[START] = unigram[COMMA] = unigram[FULL_STOP]
    frequency = (1 - WRITTEN_SHARE) * unigram + WRITTEN_SHARE * written
    frequency[:FIRST_WORD] = 0
    rows = [entries.get(word, Entry(word, 0, False, True, True)) for word in words]
    flags = [
        Flag.DICTIONARY * row.in_dictionary
        | Flag.AMERICAN * row.american
        | Flag.BRITISH * row.british
        for row in rows
    ]
    return {
        "words": pack(words),
        "capital_forms": pack(row.capital_form for row in rows),
        "capital_share": np.array([row.capital_share for row in rows], np.float32),
        "flags": np.array(flags, np.uint8),
        "unigram": unigram.astype(np.float32),
        "frequency": (frequency / frequency.sum()).astype(np.float32),
    }


def with_signs(bigrams: Level, lexicon: Lexicon) -> Level:
    """Sphinx has no commas and no digits. What follows them is learned from the everyday text,
    and filled out with what follows a sentence's start, or a spoken number."""
    pairs = [pair for page in read_pages("en", lexicon) for pair in pairwise(s for s, _ in page)]

    def written_after(sign: int) -> Array:
        after = [word for symbol, word in pairs if symbol == sign and word >= FIRST_WORD]
        return np.bincount(after, minlength=len(lexicon)) / len(after)

    def spoken_after(symbols: Array, but: Array) -> Array:
        rows = np.isin(bigrams.words[:, 0], symbols) & ~np.isin(bigrams.words[:, 1], but)
        row = np.bincount(bigrams.words[rows, 1], bigrams.probability[rows], len(lexicon))
        return row / row.sum()

    numbers, joiners = (
        lexicon.words.find_all(pack(s.split())) for s in (SMALL_NUMBERS, "and but so")
    )
    rows = {
        COMMA: 0.4 * written_after(COMMA) + 0.2 * spoken_after(np.array([START]), joiners),
        NUMBER: 0.3 * written_after(NUMBER) + 0.6 * spoken_after(numbers, numbers),
    }
    for sign, row in rows.items():
        row += (1 - row.sum()) * lexicon.frequency
        common = np.sort(np.argsort(-row)[:2000])
        at = bigrams.words[:, 0].searchsorted(sign)
        words = np.column_stack([np.full_like(common, sign), common])
        bigrams = Level(
            np.insert(bigrams.words, at, words, axis=0),
            np.insert(bigrams.probability, at, row[common]),
            np.insert(bigrams.backoff, at, np.ones(len(common))),
        )
    return bigrams


def class_arrays(
    words: list[str], entries: dict[str, Entry], unigram: Array, bigrams: Level, trigrams: Level
) -> dict[str, Array]:
    """Brown clusters, and how much likelier each is one word and two words after another."""
    clusters = spacy_table("cluster")

    def cluster(word: str) -> float:
        if word not in entries:
            return -1 - SIGNS.index(word)
        if entries[word].capital_share <= 0.5:
            return clusters.get(word, 0)
        return clusters.get(entries[word].capital_form) or clusters.get(word) or -100

    _, classes = np.unique([cluster(word) for word in words], return_inverse=True)

    def affinity(pairs: Array, weights: Array, prior: float, power: float) -> Array:
        seen = np.zeros((classes.max() + 1,) * 2)
        is_word = pairs[:, -1] >= FIRST_WORD
        np.add.at(seen, (classes[pairs[is_word, 0]], classes[pairs[is_word, -1]]), weights[is_word])
        expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / seen.sum()
        return quantise(((seen + prior) / (expected + prior)) ** power, AFFINITIES)

    # The square root lets rare pairs speak too: they are what a class has to stand in for.
    weights = np.sqrt(unigram[bigrams.words[:, 0]] * bigrams.probability)
    return {
        "classes": classes.astype(np.uint16),
        "next_class": affinity(bigrams.words, weights, 3 * np.median(weights), NEXT_WORD_POWER),
        "skip_class": affinity(trigrams.words, np.ones(len(trigrams.words)), 5, SKIP_WORD_POWER),
    }


if __name__ == "__main__":
    main()
