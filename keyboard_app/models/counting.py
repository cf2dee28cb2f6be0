"""Counts the n-grams of a long run of symbols, by sorting."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import GAP, ORDER

_SLAB = 1 << 15  # occurrences sorted at a time, which stay in the processor's cache


@dataclass(frozen=True)
class Level:
    """The distinct n-grams of one length, sorted: each a row of the level below, and a symbol."""

    parents: Array
    symbols: Array
    counts: Array
    places: Array  # where one of its occurrences starts


def count_levels(
    symbols: Array, extend_lone_until: int = ORDER, places: Array | None = None
) -> Iterator[Level]:
    """The bigrams, the trigrams and so on. No n-gram goes on past a gap.

    An n-gram longer than `extend_lone_until` is counted only if its context occurs more than once.
    `places` is `by_symbol(symbols)`, where that is at hand.
    """
    symbols = np.append(symbols, np.int32(GAP))
    places, counts = by_symbol(symbols) if places is None else places.copy(), np.bincount(symbols)
    counts[GAP] = 0
    rows = np.flatnonzero(counts)  # a unigram's row is its symbol
    counts = counts[rows]
    for length in range(2, ORDER + 1):
        level = _split(places, counts, rows, symbols[length - 1 :])
        yield level
        goes_on = level.symbols != GAP
        if length >= extend_lone_until:
            goes_on &= level.counts > 1
        places = places[goes_on.repeat(level.counts)]
        rows, counts = np.flatnonzero(goes_on).astype(np.int32), level.counts[goes_on]


def by_symbol(symbols: Array) -> Array:
    """Every place but the gaps', in the order of their symbols."""
    keys = np.flatnonzero(symbols != GAP)
    keys |= symbols[keys].astype(np.int64) << 32
    keys.sort()
    return keys.astype(np.int32)


def _split(places: Array, sizes: Array, rows: Array, following: Array) -> Level:
    """Sorts each run of `places`, the occurrences of one row, by the symbol that follows."""
    bounds = np.concatenate([[0], sizes.cumsum()])
    slabs = np.unique(np.append(bounds.searchsorted(np.arange(0, len(places), _SLAB)), len(sizes)))
    width = int(following.max(initial=0)) + 1
    parts = [[np.zeros(0, np.int32)] * 4]
    for first, last in pairwise(slabs.tolist()):
        slab, run_sizes = places[bounds[first] : bounds[last]], sizes[first:last]
        run = np.arange(last - first).repeat(run_sizes)
        start, size = (bounds[first:last] - bounds[first])[run], run_sizes[run]
        # Run, symbol and place in the run as one number: sort is far faster than argsort.
        offset = start * width
        keys = following[slab] * size.astype(np.int64) + (np.arange(len(slab)) - start) + offset
        keys.sort()
        symbol, within = np.divmod(keys - offset, size)
        slab[:] = slab[start + within]
        firsts = np.flatnonzero(np.diff(offset + symbol, prepend=-1))
        counts = np.diff(firsts, append=len(slab))
        columns = rows[first:last][run[firsts]], symbol[firsts], counts, slab[firsts]
        parts.append([column.astype(np.int32) for column in columns])
    return Level(*map(np.concatenate, zip(*parts, strict=True)))
