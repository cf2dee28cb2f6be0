"""Word vectors from a pack's own n-grams: words with the same neighbours point the same way."""

import numpy as np

from keyboard_app.storage.arrays import Array


class WordVectors:
    def __init__(self, arrays: dict[str, Array]) -> None:
        self.words = arrays["words"]  # those that have one, sorted
        vectors = arrays["levels"] * arrays["scales"]
        self._vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def cosines(self, word: int) -> Array | None:
        """With each of `words`. None if it has no vector."""
        at = int(self.words.searchsorted(word))
        if at == len(self.words) or self.words[at] != word:
            return None
        cosines: Array = np.einsum("ij,j->i", self._vectors, self._vectors[at])
        return cosines
