"""Finds the secrets that stand near a word for one, however the sentence is worded.

A *label* ("password") nearly always means a secret, and a *hint* ("key") often does not. Near
either, every unknown word is suspect. After a label, so are the ordinary words that a sign or a
linking word points to. Secrets that show by their own shape are in `shapes.py`.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from keyboard_app.text.labels import Label, LabelFinder
from keyboard_app.text.possessives import without_possessive
from keyboard_app.text.secret_values import WORD, Span, ValueFinder, line_end
from keyboard_app.text.shapes import HIDDEN, MAX_WORD
from keyboard_app.text.wordlists import pack_files, read_lists, shared_lists, without_elision

REACH = 400  # characters: a label has no effect further off. A recovery phrase fits in it.
_SUSPECT = {"label": (120, 200), "hint": (30, 60)}  # characters before and after
_READ = {"label": (REACH // 2, REACH), "hint": (30 + MAX_WORD, 60 + MAX_WORD)}
_INSIDE_WORD = re.compile(r"(?<=[^\W\d_]|['’])(?:[^\W\d_]|['’])")
_PARAGRAPH = 4000  # characters
_HINTED = re.compile(r" ?[:=\t][ \t]*(\S+)")


def secret_spans(text: str, suspects: bool = True) -> list[Span]:
    """Where secrets stand, in order and apart. `suspects` adds what may only be a misspelling."""
    spans: list[Span] = []
    for kind, start, end in _labels_in(text):
        back, on = _READ[kind]
        first = max(start - back, 0)
        near = _near(kind, text[first : end + on], start - first, end - first, suspects)
        spans += [(first + low, first + high) for low, high in near]
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            start, reached = merged.pop()
            end = max(end, reached)
        merged.append((start, end))
    return merged


def hide_secrets(text: str, suspects: bool = True) -> str:
    """Blank the secrets out, keeping every offset and line."""
    pieces: list[str] = []
    done = 0
    for start, end in secret_spans(text, suspects):
        pieces += text[done:start], HIDDEN * (end - start)
        done = end
    return "".join([*pieces, text[done:]])


def has_label(text: str) -> bool:
    """Whether secrets may stand in the lines around this text too."""
    return any(kind == "label" for kind, *_ in _labels_in(text))


def _labels_in(text: str) -> Sequence[Label]:
    return _labels_in_paragraph(text) if len(text) <= _PARAGRAPH else list(_labels().find(text))


@lru_cache(maxsize=1024)
def _labels_in_paragraph(text: str) -> Sequence[Label]:
    """The one being typed is searched more than once at each word, and the others stay the same."""
    return tuple(_labels().find(text))


@lru_cache(maxsize=256)
def _near(kind: str, text: str, start: int, end: int, suspects: bool) -> list[Span]:
    text = text.replace("\r", "\n").replace("\u2028", "\n").replace("\u2029", "\n")
    low, high = start - _SUSPECT[kind][0], end + _SUSPECT[kind][1]
    if kind == "label":
        spans = list(_values().find(text, start, end))
    else:
        spans = [value.span(1)] if (value := _HINTED.match(text, end)) else []
        low, high = max(low, text.rfind("\n", 0, start)), min(high, line_end(text, end))
    return spans + _unknown(text, low, start) + _unknown(text, end, high) if suspects else spans


def _unknown(text: str, low: int, high: int) -> list[Span]:
    """The unknown words that lie, at least in part, between two offsets."""
    low = max(low, 0)
    while _INSIDE_WORD.match(text, low):
        low -= 1
    while _INSIDE_WORD.match(text, high):
        high += 1
    is_known = partial(_is_known, _language(text))
    if all(map(is_known, WORD.findall(text, low, high))):
        return []  # nearly always, and quicker
    return [word.span() for word in WORD.finditer(text, low, high) if not is_known(word[0])]


def _language(text: str) -> str:
    """The pack with most small words in it. A French word in English text may be the password."""
    words, small_words = text.lower().split(), _small_words()
    return max(small_words, key=lambda code: sum(map(small_words[code].__contains__, words)))


@lru_cache(maxsize=4000)
def _is_known(language: str, word: str) -> bool:
    folded = unicodedata.normalize("NFC", word.lower()).replace("’", "'")
    words, bare = _dictionary(language), without_possessive(folded)
    forms = folded, bare, without_elision(bare)
    # NumPy would widen the whole array to compare it with a longer word.
    keys = np.array([form.encode() for form in forms], words.dtype)
    return bool((words.take(words.searchsorted(keys), mode="clip") == keys).any())


@cache
def _dictionary(language: str) -> NDArray[np.bytes_]:
    lexicon = Path(str(files("keyboard_app_data"))) / "packs" / language / "lexicon"
    if lexicon.is_dir():
        return np.asarray(np.load(lexicon / "words.npy", mmap_mode="r"))
    with np.load(lexicon.with_suffix(".npz")) as arrays:
        return np.asarray(arrays["words"])


@cache
def _small_words() -> dict[str, frozenset[str]]:
    """English comes first, and so wins a tie."""
    paths = sorted(pack_files("secrets.txt").items(), key=lambda each: each[0] != "en")
    return {code: frozenset(read_lists([path])["small words"]) for code, path in paths}


@cache
def _labels() -> LabelFinder:
    lists = shared_lists("secrets.txt")
    return LabelFinder({"label": lists["secret labels"], "hint": lists["secret hints"]})


@cache
def _values() -> ValueFinder:
    lists = shared_lists("secrets.txt")
    return ValueFinder(*(frozenset(lists[n]) for n in ("links", "loose links", "small words")))
