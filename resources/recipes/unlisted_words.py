"""What a spelling check knows beyond the lexicon: rare words, names, and wrong inflections."""

import gzip
import json
import math
import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.resources import files
from pkgutil import iter_modules

import faker.providers.person
import numpy as np
import wordfreq
from vocabulary import AMERICAN, BRITISH, scowl

from keyboard_app.languages.lexicon import pack
from keyboard_app.languages.pack import Pack
from keyboard_app.spelling.candidates import Priced
from keyboard_app.spelling.non_words import likeliest_source, likeliest_split
from keyboard_app.spelling.tables import Tables, word_hash
from keyboard_app.storage.arrays import Array
from keyboard_app.text.tokens import fold, unaccented

# A rare word is kept when it is this many nats commoner than slips for other words would make it.
BEYOND_SLIPS = {70: -2.0, 80: 0.0, None: 0.0}  # by the size of the SCOWL list that has it
BEYOND_PER_LETTER = 0.35  # long words are seldom so alike by chance
UNSEEN = 1e-8  # the frequency of a listed word that wordfreq lacks
LEAST_UNLISTED = 4e-8
TERM_LETTERS, LEAST_TERM = range(8, 15), 2e-8
LEAST_NAME = 1e-8
LEAST_IRREGULAR = 1e-6
NEAREST = 40


def hashes(words: Iterable[str]) -> Array:
    return np.unique(np.array(list(map(word_hash, words)), np.uint32))


def name_hashes(language: Pack) -> Array:
    """People's first and last names from many countries, if they are met in this language."""
    frequency, names = wordfreq.get_frequency_dict(language.code), set()
    for locale in iter_modules(faker.providers.person.__path__):
        provider = import_module(f"faker.providers.person.{locale.name}").Provider
        for attribute in filter(re.compile(r"(first|last)_.*names").match, dir(provider)):
            if not isinstance(listed := getattr(provider, attribute), property):
                names |= {fold(part) for name in listed for part in re.split("[ -]", name)}
    names |= set(map(unaccented, names))
    is_listed = language.lexicon.words.find
    return hashes(n for n in names if frequency.get(n, 0) > LEAST_NAME and not is_listed(n))


def english_arrays(english: Pack, tables: Tables) -> dict[str, Array]:
    regularised = sorted({(word_hash(wrong), right) for wrong, right in _regularised(english)})
    rare = set(_rare_words(english, tables))
    in_lower_case = {w for w, forms in scowl(AMERICAN + BRITISH, 70).items() if w in forms}
    terms = set(filter(_is_term, rare & in_lower_case))
    return {
        "rare_words": hashes(rare - terms),
        "terms": pack(sorted(terms)),
        "regularised": np.array([wrong for wrong, _ in regularised], np.uint32),
        "irregular": np.array([right for _, right in regularised], np.uint32),
    }


def _is_term(word: str) -> bool:
    """Whether a rare word is worth offering as a correction: long, and in use."""
    return len(word) in TERM_LETTERS and wordfreq.word_frequency(word, "en") > LEAST_TERM


def _rare_words(english: Pack, tables: Tables) -> list[str]:
    """Words and names outside the lexicon, less those that are mostly met as misspellings."""
    frequency, find = wordfreq.get_frequency_dict("en"), english.lexicon.words.find
    sizes: dict[str, int | None] = {w: None for w, f in frequency.items() if f > LEAST_UNLISTED}
    for size in (80, 70):
        listed = scowl(AMERICAN + BRITISH, size)
        sizes |= {word: size for word in listed if size == 70 or word in frequency}
    regularised = {wrong for wrong, _ in _regularised(english)}

    def is_word(word: str) -> bool:
        near = Priced.of(word, tables.index, tables.channel, NEAREST)
        slips = max(likeliest_source(near), likeliest_split(word, english))
        beyond = BEYOND_SLIPS[sizes[word]] + BEYOND_PER_LETTER * len(word)
        return math.log(frequency.get(word, UNSEEN)) > slips + beyond

    plain = (w for w in sizes if w.isascii() and w.isalpha() and find(w) is None)
    return [w for w in plain if (sizes[w] == 70 or w not in regularised) and is_word(w)]


def _regularised(english: Pack) -> Iterator[tuple[str, int]]:
    """What the usual endings make of a word that takes others, and the form that it does take."""
    packed = (files("spacy_lookups_data") / "data" / "en_lemma_exc.json.gz").read_bytes()
    exceptions, lexicon = json.loads(gzip.decompress(packed)), english.lexicon
    for kind in ("noun", "verb", "adj"):
        for form, lemmas in exceptions[kind].items():
            right = lexicon.words.find(form)
            if right and lexicon.frequency[right] > LEAST_IRREGULAR:
                for lemma in filter(lexicon.words.find, lemmas):
                    wrongs = _by_rule(lemma, _ending(kind, form))
                    yield from ((w, right) for w in wrongs if not lexicon.words.find(w))


def _ending(kind: str, form: str) -> str:
    if kind == "adj":
        return "est" if form.endswith("st") else "er"
    if kind == "verb" and form.endswith("ing"):
        return "ing"
    return "s" if kind == "noun" or (form.endswith("s") and form != "was") else "ed"


def _by_rule(lemma: str, ending: str) -> set[str]:
    if ending == "s":
        return {lemma + ("es" if lemma.endswith(("s", "x", "ch", "sh")) else "s")}
    if lemma.endswith("e"):
        return {lemma + ending.removeprefix("e")}
    return {lemma + ending, lemma + lemma[-1] * (lemma[-1] in "bdgmnpt") + ending}
