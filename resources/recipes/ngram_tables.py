"""Lays n-grams out as the arrays that keyboard_app/languages/ngrams.py reads."""

from dataclasses import dataclass

import numpy as np

from keyboard_app.languages.ngrams import AFFINITIES, PROBABILITIES
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import COMMA, START


@dataclass(frozen=True)
class Level:
    words: Array  # one n-gram a row, in reading order
    probability: Array
    backoff: Array


def ngram_arrays(arrays: dict[str, Array], bigrams: Level, trigrams: Level) -> dict[str, Array]:
    size = len(arrays["words"])
    # Only the words that follow something get one of the 65,536 two-byte codes.
    coded = np.unique(np.concatenate([bigrams.words[:, 1], trigrams.words[:, 1:].ravel()]))
    assert len(coded) < 1 << 16

    def code(words: Array) -> Array:
        return np.searchsorted(coded, words).astype(np.uint16)

    def starts(sorted_words: Array) -> Array:
        return np.searchsorted(sorted_words, np.arange(size + 1)).astype(np.uint32)

    contexts, first_rows = np.unique(trigrams.words[:, :2] @ [size, 1], return_index=True)
    context_rows = np.searchsorted(bigrams.words @ [size, 1], contexts)
    return {
        "coded_words": coded.astype(np.int64),
        "bigram_starts": starts(bigrams.words[:, 0]),
        "bigram_backoff": bigram_backoff(arrays, bigrams),
        "bigram_codes": code(bigrams.words[:, 1]),
        "bigram_levels": quantise(bigrams.probability, PROBABILITIES),
        "pair_starts": starts(contexts // size),
        "pair_codes": code(contexts % size),
        "pair_backoff": bigrams.backoff[context_rows].astype(np.float16),
        "trigram_starts": np.append(first_rows, len(trigrams.words)).astype(np.uint32),
        "trigram_codes": code(trigrams.words[:, 2]),
        "trigram_levels": quantise(trigrams.probability, PROBABILITIES),
    }


def bigram_backoff(arrays: dict[str, Array], bigrams: Level) -> Array:
    """The weight that spreads what a word's bigrams leave over all other words, by class."""
    classes, size = arrays["classes"], len(arrays["words"])
    unigram = arrays["unigram"].astype(np.float64)
    unigram[[START, COMMA]] = 0
    affinity = AFFINITIES[arrays["next_class"]].astype(np.float64)
    left, right = bigrams.words.T
    everything = (affinity @ np.bincount(classes, unigram))[classes]
    seen = np.bincount(left, unigram[right] * affinity[classes[left], classes[right]], size)
    left_over = np.maximum(1 - np.bincount(left, bigrams.probability, size), 1e-4)
    return (left_over / np.maximum(everything - seen, 1e-4)).astype(np.float32)


def quantise(values: Array, levels: Array) -> Array:
    """The nearest of 256 rising levels, on a log scale."""
    return np.searchsorted(np.sqrt(levels[1:] * levels[:-1]), values).astype(np.uint8)
