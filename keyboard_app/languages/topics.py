"""Which words belong with those just written: after "doctor" and "pain", "tablets" is likelier.

Words are grouped by their vectors, and a group's centre stands for all of its words:
topic(w) = exp(strength × centre(w) · the mean centre of the last words, the nearest counting most)
"""

from functools import lru_cache

import numpy as np

from keyboard_app.languages.lexicon import Lexicon
from keyboard_app.storage.arrays import Array

REACH = 150  # symbols
_MOST_WORDS = 40
_COMMON, _TELLING = -6.5, 4  # a word tells by how far its log frequency lies below, up to this
_PRIOR = 10  # as much as two or three telling words, so that the first do not decide alone
_JUST_WRITTEN = 2
_BLOCK = 64  # rows; BLAS would hand a larger product to threads that keep a core busy


class Topics:
    def __init__(self, arrays: dict[str, Array], lexicon: Lexicon) -> None:
        """Group 0, whose centre is 0, has the words without a vector."""
        self._groups = arrays["groups"].astype(np.intp)
        self._tells = np.clip(_COMMON - np.log(lexicon.frequency + 1e-12), 0, _TELLING)
        self._tells *= self._groups > 0
        self._after = lru_cache(maxsize=2)(self._factors)  # half of all words change nothing
        self._centres = arrays["centres"] * arrays["scales"]
        self._blocks = self._centres.reshape(-1, _BLOCK, self._centres.shape[1])

    def factors(self, symbols: Array, strength: float, memory: float) -> Array | None:
        """topic(w) for the lexicon's words, after the given symbols. None if they tell nothing."""
        words = symbols[symbols < len(self._groups)]
        telling = words[self._tells.take(words) > 0][-_MOST_WORDS:]
        return self._after(tuple(telling.tolist()), strength, memory) if len(telling) else None

    def _factors(self, words: tuple[int, ...], strength: float, memory: float) -> Array:
        weights = self._tells.take(words)
        weights *= np.exp(np.arange(-len(words), 0, dtype=np.float32) / memory)
        weights *= strength / (float(weights.sum()) + _PRIOR)
        centres = self._centres.take(self._groups.take(words), axis=0)
        mean = np.einsum("i,ij->j", weights, centres)
        factors: Array = np.exp(self._blocks @ mean).ravel().take(self._groups, mode="clip")
        factors[list(words[-_JUST_WRITTEN:])] = 1  # like nothing else, yet seldom written again
        return factors
