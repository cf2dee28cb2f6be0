"""Build the character trigram models that tell languages apart, from wordfreq's word lists.

Run from the project's root: python resources/recipes/languages.py
"""

import math
from collections import Counter

import numpy as np
import wordfreq

from keyboard_app.languages.identifier import (
    LANGUAGES,
    LETTERS,
    STEPS_PER_NAT,
    gram_keys,
    padded,
)
from keyboard_app.storage.arrays import save_arrays, shipped

WORDS = 20_000  # read from each list
FLATTEN = 0.8  # frequency ** this: rarer words say more about spelling than their share of text
TRIGRAMS = 1_500  # that each language adds to the shared table
LETTERS_KEPT = 1_000
PRIOR = 1e-4  # the share of a language's text at which a context is trusted half way
UNKNOWN_LETTER = 1e-7


class LetterModel:
    """P(letter | the two before), interpolated with shorter contexts."""

    def __init__(self, code: str) -> None:
        self.grams: Counter[str] = Counter()
        self.contexts: Counter[str] = Counter()
        for word, weight in native_words(code).items():
            for piece in map(padded, LETTERS.findall(word)):
                for end in range(3, len(piece) + 1):
                    for gram in (piece[end - 3 : end], piece[end - 2 : end], piece[end - 1]):
                        self.grams[gram] += weight
                        self.contexts[gram[:-1]] += weight

    def probability(self, gram: str) -> float:
        shorter = self.probability(gram[1:]) if len(gram) > 1 else UNKNOWN_LETTER / PRIOR
        prior = PRIOR * self.contexts[""]
        return (self.grams[gram] + prior * shorter) / (self.contexts[gram[:-1]] + prior)

    def commonest(self, length: int, count: int) -> list[str]:
        return [gram for gram, _ in self.grams.most_common() if len(gram) == length][:count]


def native_words(code: str) -> dict[str, float]:
    """A language's common words and their weights, without the English that every list holds."""
    english = wordfreq.get_frequency_dict("en", "small")
    frequencies = wordfreq.get_frequency_dict(code, "small")
    return {
        word: frequency**FLATTEN
        for word, frequency in list(frequencies.items())[:WORDS]
        if english.get(word, 0) < 5 * frequency
    }


def key(gram: str) -> int:
    return int(gram_keys(gram.rjust(3, "\0"))[0])


def main() -> None:
    models = [LetterModel(language.code) for language in LANGUAGES]
    kept = {
        gram
        for model in models
        for gram in model.commonest(3, TRIGRAMS) + model.commonest(1, LETTERS_KEPT)
    }
    grams = sorted(kept - {" "}, key=key)
    nats = np.array([[-math.log(model.probability(gram)) for model in models] for gram in grams])
    costs = np.vstack([np.zeros(len(models)), (nats * STEPS_PER_NAT).round().clip(0, 255)])
    save_arrays(
        shipped("languages"),
        keys=np.array([0, *map(key, grams)], np.int64),
        costs=costs.astype(np.uint8),
    )
    print(f"{len(grams)} letter sequences in {len(models)} languages")


if __name__ == "__main__":
    main()
