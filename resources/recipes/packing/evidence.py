"""All that the sources say about one language."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import wordfreq

from keyboard_app.storage.arrays import Array
from keyboard_app.text.chunks import Kind, cut
from keyboard_app.text.symbols import FIRST_WORD, GAP, SIGNS, Forms, inside_sentence
from keyboard_app.text.tokens import fold, normalise
from packing import sources

_LATIN = re.compile("[a-z'²³º\u00df-\u024f]+")


@dataclass(frozen=True)
class Text:
    forms: list[str]  # signs first, then words as they are written
    symbols: Array  # numbers in `forms`
    weight: float

    def counts(self, only_inside: bool = False) -> dict[str, int]:
        """`only_inside` leaves out each sentence's first word."""
        symbols = self.symbols[inside_sentence(self.symbols)] if only_inside else self.symbols
        counts = np.bincount(symbols, minlength=len(self.forms)).tolist()
        return dict(zip(self.forms[FIRST_WORD:], counts[FIRST_WORD:], strict=True))


@dataclass(frozen=True)
class Evidence:
    frequency: dict[str, float]  # wordfreq's: case-folded, so ß is ss, and with elisions cut off
    usage: dict[str, float]  # frequency by written form
    clusters: dict[str, int]  # Brown clusters, by written form
    listed: set[str]  # the written forms that a dictionary has
    variants: set[str]  # right, but less usual, spellings
    pairs: list[list[str]]
    texts: list[Text]


def gather(code: str) -> Evidence:
    """All but the model-written text."""
    entry = sources.ENTRIES["languages"][code]
    frequency = wordfreq.get_frequency_dict(code)
    usage = {form: math.exp(log) for form, log in sources.table(entry.get("usage")).items()}
    usage = {form: share for form, share in usage.items() if form.isalpha()}
    clusters = sources.table(entry.get("clusters"))
    pairs = [list(map(normalise, pair)) for pair in sources.tesseract_pairs(entry["pairs"])]
    texts = [_borrowed_text(frequency, **text) for text in entry["texts"]]
    listed = {form for files in entry.get("word_lists", ()) for form in sources.word_list(files)}
    met = [frequency, usage, *pairs, *(text.forms for text in texts)]
    words = {fold(form) for forms in met for form in forms if form.isalpha()}
    listed |= _in_dictionary(entry.get("hunspell"), words)
    variants = _in_dictionary(entry.get("variants"), words - set(map(fold, listed)))
    clusters = {form: clusters[form] for form in usage if clusters.get(form)}
    return Evidence(frequency, usage, clusters, listed, variants, pairs, texts)


def _in_dictionary(files: str | None, words: set[str]) -> set[str]:
    """Each with the fewest capitals that it may have: Hunspell lets any word have more."""
    forms: set[str] = set()
    for case in (str.lower, str.capitalize, str.upper) if files else ():
        forms |= sources.hunspell_accepts(files, map(case, words))
        words = {word for word in words if case(word) not in forms}
    return forms


def everyday_text(code: str, weight: float) -> Text:
    paths = sorted((sources.RECIPES / "everyday" / code).glob("*.txt"))
    pages = "\n".join(path.read_text("utf-8") for path in paths).split("\n---\n")
    text = _encode(pages, weight)
    return Text(
        [SIGNS[GAP] if form == "NAME" else form for form in text.forms], text.symbols, weight
    )


def _borrowed_text(frequency: dict[str, float], weight: float, **source: Any) -> Text:
    english = wordfreq.get_frequency_dict("en")

    def is_translated(paragraph: str) -> bool:
        words = paragraph.casefold().split()
        return sum(english.get(w, 0) > 3 * frequency.get(w, 0) for w in words) < 0.25 * len(words)

    return _encode(filter(is_translated, sources.paragraphs(**source)), weight)


def _encode(paragraphs: Iterable[str], weight: float) -> Text:
    forms = Forms()
    symbols = forms.encoder().encode("\n".join(paragraphs), suspects=False)
    return Text(list(map(normalise, forms)), symbols, weight)


def is_word(form: str) -> bool:
    """Whether a folded form is in the Latin alphabet, and one word to the tokenizer."""
    return bool(_LATIN.fullmatch(form)) and list(cut(form)[0]) == [(form, Kind.WORD)]


def by_word(*tables: dict[str, Any]) -> dict[str, Counter[str]]:
    """Folded word -> the total for each of its written forms."""
    words: dict[str, Counter[str]] = defaultdict(Counter)
    for table in tables:
        for form, amount in table.items():
            if amount:
                words[fold(form)][form] += amount
    return dict(words)


def split_elision(word: str, elisions: Sequence[str]) -> tuple[str, str]:
    """l'homme -> l', homme. The first is empty if there is none."""
    head, apostrophe, rest = word.partition("'")
    return (head + apostrophe, rest) if rest and head + apostrophe in elisions else ("", word)
