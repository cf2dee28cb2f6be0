"""Chooses the English lexicon's words and their letter case."""

import gzip
import json
import math
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import jellyfish
import wordfreq
from rapidfuzz import process
from rapidfuzz.distance import OSA

from keyboard_app.text.tokens import Kind, fold, scan

SCOWL = Path("/usr/share/dict/scowl")
AMERICAN = ("american", "variant_1")
BRITISH = ("british", "british_z", "british_variant_1")
DICTIONARY_SIZE = 60  # larger lists hold rare words that are mostly met as typos
MAX_BYTES = 24
# Everyday words that are too short, or too like others, to pass as newcomers.
INFORMAL = "lol yay haha heh pre cafe cafes fiance fiancee cliche gmail wellbeing c'mon"


@dataclass(frozen=True)
class Entry:
    capital_form: str  # how it is written when not in lower case: Paris, NASA, iPhone
    capital_share: float  # how often that is, inside a sentence
    in_dictionary: bool
    american: bool
    british: bool


def scowl(varieties: Iterable[str], size: int) -> dict[str, set[str]]:
    """Folded word -> its listed forms."""
    forms = defaultdict(set)
    for variety in ("english", *varieties):
        for path in SCOWL.glob(f"{variety}-*"):
            if int(path.suffix[1:]) <= size:
                for form in path.read_text(encoding="utf-8").split():
                    forms[fold(form)].add(form)
    if not forms:
        raise SystemExit(f"No word lists in {SCOWL}: install Debian's scowl package.")
    return dict(forms)


def spacy_table(name: str) -> dict[str, float]:
    packed = (files("spacy_lookups_data") / "data" / f"en_lexeme_{name}.json.gz").read_bytes()
    return json.loads(gzip.decompress(packed))


def choose_words(
    model_words: set[str], pairs: dict[str, float], sentence_first: dict[str, float]
) -> dict[str, Entry]:
    """`pairs` has the frequency of "a lot" under "alot"; `sentence_first` is a share of uses."""
    american, british = scowl(AMERICAN, DICTIONARY_SIZE), scowl(BRITISH, DICTIONARY_SIZE)
    listed = scowl(AMERICAN + BRITISH, DICTIONARY_SIZE)
    rare = scowl(AMERICAN + BRITISH, 80)
    frequency = wordfreq.get_frequency_dict("en")
    usage: dict[str, dict[str, float]] = defaultdict(dict)
    for form, log_share in spacy_table("prob").items():
        usage[fold(form)][form] = math.exp(log_share)

    words = {word for word in listed if not word.endswith("'s")} | set(INFORMAL.split())
    words |= {word for word in model_words if word.endswith(("'ll", "'d")) and word in rare}
    judge = _Newcomers(listed, frequency, pairs)
    for word, share in frequency.items():
        vouched = word in rare or word in model_words
        if share > (2e-7 if vouched else 7e-7) and word not in listed and "'" not in word:
            capital = _case(word, rare.get(word, set()), usage[word], 0)[1] > 0.5
            if judge.is_word(word, capital, word in rare):
                words.add(word)
    for word in model_words | {word for word, share in frequency.items() if share > 5e-7}:
        if word.endswith("'s") and word[:-2] in words and (word in listed or len(word) > 5):
            words.add(word)

    entries = {}
    for word in filter(_is_one_word, words):
        stem = word.removesuffix("'s") if word.removesuffix("'s") in words else word
        forms = listed.get(stem) or (rare.get(stem, set()) - {stem})
        form, share = _case(stem, forms, usage[stem], sentence_first.get(stem, 0))
        entries[word] = Entry(
            form + word[len(stem) :],
            share,
            stem in listed,
            stem in american or stem not in british,
            stem in british or stem not in american,
        )
    return entries


def _is_one_word(word: str) -> bool:
    tokens = scan(word)
    return len(tokens) == 1 and tokens[0].kind is Kind.WORD and len(word.encode()) <= MAX_BYTES


def _case(word: str, listed: set[str], usage: dict[str, float], first: float) -> tuple[str, float]:
    """The dictionary says which forms are right, and usage says which of them is usual."""
    capitals = listed - {word}
    if listed == {word}:
        return word.capitalize(), 0.02
    form = max(
        sorted(capitals or set(usage) - {word} or {word.capitalize()}),
        key=lambda f: usage.get(f, 0),
    )
    if capitals and word not in listed:
        return form, 0.97
    capital, lower = usage.get(form, 0), usage.get(word, 0)
    if not capital + lower:
        return form, 0.3
    # Usage counts the capitals that only open a sentence too.
    first = min(first, 0.9) if form == word.capitalize() else 0
    share = (capital / (capital + lower) - first) / (1 - first)
    return form, min(max(share, 0.02), 0.97)


class _Newcomers:
    """Tells new words and names from the misspellings that frequency lists also hold."""

    def __init__(
        self, listed: dict[str, set[str]], frequency: dict[str, float], pairs: dict[str, float]
    ) -> None:
        self.listed, self.frequency, self.pairs = listed, frequency, pairs
        self.common = [word for word in listed if frequency.get(word, 0) > 1e-6]
        self.without_apostrophe = {word.replace("'", "") for word in self.common if "'" in word}

    def is_word(self, word: str, capital: bool, in_large_list: bool) -> bool:
        share = self.frequency[word]
        if not word.isascii() or not word.isalpha() or re.search(r"(.)\1\1", word):
            return False
        if word in self.without_apostrophe or word + "'t" in self.listed:
            return False
        if capital and len(word) <= 4:
            return len(word) > 2 and share > 2e-6  # short names and acronyms all have neighbours
        if len(word) <= 3 or word + "g" in self.listed or self.pairs.get(word, 0) > 4 * share:
            return False
        if in_large_list and word.removesuffix("s") in self.listed:
            return True
        sound = jellyfish.metaphone(word)
        near = process.extract(word, self.common, scorer=OSA.distance, score_cutoff=2, limit=None)
        for other, edits, _ in near:
            commoner = self.frequency[other] / share
            if edits == 1 and commoner > (40 if in_large_list else 8):
                return False
            if len(word) > 7 and not capital and jellyfish.metaphone(other) == sound:
                return False
        return True
