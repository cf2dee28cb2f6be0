"""Counts the n-grams of a long run of symbols, by sorting."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import GAP, ORDER


@dataclass(frozen=True)
class Level:
    """The distinct n-grams of one length, sorted: each a row of the level below, and a symbol."""

    parents: Array
    symbols: Array
    counts: Array
    places: Array  # where one of its occurrences starts


def count_levels(symbols: Array, extend_lone_until: int = ORDER) -> Iterator[Level]:
    """The bigrams, the trigrams and so on. No n-gram goes on past a gap.

    An n-gram longer than `extend_lone_until` is counted only if its context occurs more than once.
    """
    symbols = np.append(symbols, np.int32(GAP))
    places = np.flatnonzero(symbols != GAP).astype(np.int32)
    rows = symbols[places].astype(np.int64)
    for length in range(2, ORDER + 1):
        keys = rows << 32 | symbols[length - 1 :][places]
        order = keys.argsort()
        keys, places = keys[order], places[order]
        is_new = np.ones(len(keys), np.bool_)
        is_new[1:] = keys[1:] != keys[:-1]
        firsts = np.flatnonzero(is_new)
        keys = keys[firsts]
        counts = np.diff(firsts, append=len(places)).astype(np.int32)
        level = Level((keys >> 32).astype(np.int32), keys.astype(np.int32), counts, places[firsts])
        yield level
        goes_on = level.symbols != GAP
        if length >= extend_lone_until:
            goes_on &= counts > 1
        places = places[goes_on.repeat(counts)]
        rows = np.flatnonzero(goes_on).repeat(counts[goes_on])
