"""The highest few of many scores."""

from collections.abc import Iterator

import numpy as np

from keyboard_app.storage.arrays import Array

_COLUMNS = 1024


def best_first(words: Array | None, scores: Array, expected: int) -> Iterator[tuple[int, float]]:
    """Words (None: each score's place) and scores, sorting little more than will be read."""
    seen, count = 0, max(expected, 1)
    while len(places := best(scores, count)[seen:]):
        found = places if words is None else words[places]
        yield from zip(found.tolist(), scores[places].tolist(), strict=True)
        if seen + len(places) < count:
            return
        seen, count = count, count * 3


def best(scores: Array, count: int) -> Array:
    """The places of the `count` highest scores above 0, highest first, ties in order."""
    threshold = 0.0
    if count < _COLUMNS < len(scores) // 2:
        # Each column's maximum is a score, so the count-th of them is reached `count` times.
        maxima = scores[: len(scores) // _COLUMNS * _COLUMNS].reshape(-1, _COLUMNS).max(axis=0)
        maxima.sort()
        threshold = maxima[-count]
    elif count < len(scores):
        threshold = np.sort(scores)[-count]
    places: Array = (scores >= threshold if threshold else scores > 0).nonzero()[0]
    return places[(-scores[places]).argsort(kind="stable")[:count]]
