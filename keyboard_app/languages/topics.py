"""Which words belong with those just written: after "doctor" and "pain", "tablets" is likelier.

Words are grouped by their vectors, and a group's centre stands for all of its words:
topic(w) = exp(strength × centre(w) · the mean centre of the last words, the nearest counting most)
"""

import numpy as np

from keyboard_app.languages.lexicon import Lexicon
from keyboard_app.storage.arrays import Array

REACH = 150  # symbols
_DISTANCES = np.arange(REACH, 0, -1, dtype=np.float32)
_COMMON, _TELLING = -6.5, 4  # a word tells by how far its log frequency lies below, up to this
_PRIOR = 10  # as much as two or three telling words, so that the first do not decide alone
_JUST_WRITTEN = 3
_BLOCK = 64  # rows; BLAS would hand a larger product to threads that keep a core busy


class Topics:
    def __init__(self, arrays: dict[str, Array], lexicon: Lexicon) -> None:
        """Group 0, whose centre is 0, has the words without a vector."""
        self._groups, self._frequency = arrays["groups"].astype(np.intp), lexicon.frequency
        self._centres = arrays["centres"] * arrays["scales"]
        self._blocks = self._centres.reshape(-1, _BLOCK, self._centres.shape[1])

    def factors(self, symbols: Array, strength: float, memory: float) -> Array | None:
        """topic(w) for the lexicon's words, after the given symbols. None if they tell nothing."""
        is_listed = symbols < len(self._groups)
        words = symbols[is_listed]
        groups = self._groups.take(words)
        weights = np.clip(_COMMON - np.log(self._frequency.take(words) + 1e-12), 0, _TELLING)
        weights *= np.exp(_DISTANCES[REACH - len(symbols) :][is_listed] / -memory) * (groups > 0)
        if not (total := float(weights.sum())):
            return None
        weights *= strength / (total + _PRIOR)
        mean = np.einsum("i,ij->j", weights, self._centres.take(groups, axis=0))
        factors: Array = np.exp(self._blocks @ mean).ravel().take(self._groups, mode="clip")
        factors[words[-_JUST_WRITTEN:]] = 1  # like nothing else, yet seldom written again
        return factors
