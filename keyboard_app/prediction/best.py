"""The highest few of many scores."""

import numpy as np

from keyboard_app.storage.arrays import Array

_COLUMNS = 1024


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
