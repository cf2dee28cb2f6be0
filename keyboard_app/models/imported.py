"""The counts of all the corpora that are switched on, as one trie in sorted arrays."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from keyboard_app.languages.lexicon import WordList, pack
from keyboard_app.models.counting import by_symbol, count_levels
from keyboard_app.models.followers import Context, Followers
from keyboard_app.models.writing import Writing
from keyboard_app.storage.arrays import Array
from keyboard_app.text.details import plain_numbers
from keyboard_app.text.symbols import FIRST_WORD, GAP, ORDER, inside_sentence
from keyboard_app.text.tokens import fold, normalise

# A context that occurs once adds little to its own shorter endings, and most of them occur once.
_EXTEND_LONE_UNTIL = 3
_SPREAD = 0.6


def build_index(forms: Sequence[str], written: Array) -> dict[str, Array]:
    """`written` holds places in `forms`. With numbers of its own, it serves any language."""
    signs = plain_numbers(forms)
    inside = np.bincount(written[inside_sentence(signs.take(written))], minlength=len(forms))
    uses = np.bincount(written, minlength=len(forms))
    used = np.flatnonzero((uses > 0) | (np.arange(len(forms)) < FIRST_WORD))
    lines = "\n".join(forms)  # one call for all is far quicker than one for each
    packed, folded = (pack(change(lines).split("\n"))[used] for change in (normalise, fold))
    folded = folded[used.searchsorted(signs[used])]  # a detail is counted as its sign
    words, numbers = np.unique(folded, return_inverse=True)
    size, uses, inside = len(words), uses[used], inside[used]
    is_word = numbers >= FIRST_WORD
    order = numbers.argsort()
    arrays = {
        "words": words,
        "unigrams": np.bincount(numbers, uses * is_word, size).astype(np.float32),
        "capitals": np.bincount(numbers, inside * (packed != folded) * is_word, size).astype(
            np.float32
        ),
        "form_words": numbers[order],
        "form_texts": packed[order],
        "form_uses": np.column_stack([inside, uses - inside])[order].astype(np.int32),
    }
    row_of = np.zeros(len(forms), np.int32)
    row_of[used[order]] = np.arange(len(used))
    arrays["text"] = row_of.take(written)
    symbols = arrays["form_words"].astype(np.int32).take(arrays["text"])
    arrays["places"] = places = by_symbol(symbols)
    by_word = np.bincount(numbers + 1, uses * (numbers != GAP), size + 1)
    arrays["place_starts"] = by_word.cumsum().astype(np.int32)
    for length, level in enumerate(count_levels(symbols, _EXTEND_LONE_UNTIL, places), 1):
        children = np.bincount(level.parents + 1, minlength=size + 1)
        arrays[f"starts{length}"] = children.cumsum(dtype=np.int32)
        arrays[f"symbols{length}"], arrays[f"counts{length}"] = level.symbols, level.counts
        size = len(level.symbols)
    arrays["precedents"] = np.bincount(arrays["symbols1"], minlength=len(words)).astype(np.float32)
    return arrays


def empty_index() -> dict[str, Array]:
    return defaultdict(lambda: np.zeros(0, np.float32), words=pack([]))


class ImportedCounts:
    """The index in one language's numbers: its lexicon's, and after them those of `words`."""

    def __init__(self, arrays: dict[str, Array], listed: WordList) -> None:
        self._symbols = symbols = listed.places_of(WordList(arrays["words"]))
        is_new = symbols < 0
        self.words = WordList(arrays["words"][is_new])
        self._first_new, size = len(listed), len(listed) + len(self.words)
        symbols[is_new] = np.arange(len(listed), size)
        rows = np.full(size, -1, np.int32)
        rows[symbols] = np.arange(len(symbols))
        self._rows = rows.data
        self.unigrams, self.capitals = np.zeros((2, size), np.float32)
        self.unigrams[symbols], self.capitals[symbols] = arrays["unigrams"], arrays["capitals"]
        # Low for a word that keeps to a few contexts, as "Francisco" does: n-grams cover those.
        self.spread = np.ones(size, np.float32)
        self.spread[symbols] = (
            np.minimum((arrays["precedents"] + 1) / (arrays["unigrams"] + 1), 1) ** _SPREAD
        )
        self._levels = [
            (arrays[f"starts{n}"].data, arrays[f"symbols{n}"].data) for n in range(1, ORDER)
        ]
        self._counts = [(arrays[f"symbols{n}"], arrays[f"counts{n}"]) for n in range(1, ORDER)]
        self._forms = arrays["form_words"], arrays["form_texts"], arrays["form_uses"]
        self._text, self._places = arrays["text"], (arrays["place_starts"], arrays["places"])
        self.followers = lru_cache(maxsize=512)(self._followers)

    @cached_property
    def writing(self) -> Writing | None:
        if not len(self._text):
            return None
        symbols = self._symbols.take(self._forms[0]).astype(np.int32)
        return Writing(self._text, symbols, WordList(self._forms[1]), self._places_of)

    def forms(self, word: int) -> list[tuple[str, int, int]]:
        """Each way the word was written: how often inside a sentence, and how often first."""
        if word >= len(self.unigrams) or not self.unigrams[word]:
            return []
        start, end = self._forms[0].searchsorted([self._rows[word], self._rows[word] + 1]).tolist()
        texts, uses = self._forms[1][start:end], self._forms[2][start:end]
        return [(t.decode(), *u) for t, u in zip(texts.tolist(), uses.tolist(), strict=True)]

    def _places_of(self, word: int) -> Array:
        starts, places = self._places
        row = self._rows[word] if word < len(self._rows) else -1
        return places[starts[row] : starts[row + 1]] if row >= 0 else places[:0]

    def _followers(self, context: Context) -> Followers | None:
        row, *rest = (self._rows[each] if each < len(self._rows) else -1 for each in context)
        if row < 0:
            return None
        for (starts, symbols), symbol in zip(self._levels, rest, strict=False):
            end = starts[row + 1]
            row = bisect_left(symbols, symbol, starts[row], end)
            if row == end or symbols[row] != symbol:
                return None
        starts = self._levels[len(context) - 1][0]
        rows = slice(starts[row], starts[row + 1])
        found, counts = (array[rows] for array in self._counts[len(context) - 1])
        if not len(counts):
            return None
        found = self._symbols.take(found)
        order = (found >= self._first_new).argsort(kind="stable")  # each kind is in order already
        return Followers(found[order], counts[order], counts[order].astype(np.float32))
