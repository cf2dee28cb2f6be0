"""The words that differ from one only in their ending: repair, repairs, repaired."""

from collections.abc import Sequence

from keyboard_app.languages.lexicon import WordList, pack
from keyboard_app.storage.arrays import Array

_LEAST_STEM = 3  # letters


def relatives(word: str, listed: WordList, endings: Sequence[str]) -> Array:
    """Their numbers in the lexicon, which need not hold the word itself."""
    fitting = (e for e in endings if word.endswith(e) and len(word) - len(e) >= _LEAST_STEM)
    stem = word.removesuffix(max(fitting, key=len, default=""))
    if len(stem) > _LEAST_STEM and stem[-1] == stem[-2]:
        stem = stem[:-1]  # planned
    forms = {start + ending for start in (stem, stem + stem[-1]) for ending in ("", *endings)}
    numbers = listed.find_all(pack(forms - {word} if len(stem) >= _LEAST_STEM else ()))
    return numbers.compress(numbers >= 0)
