"""Finds the secrets that stand near a word for one, however the sentence is worded.

A *label* ("password") nearly always means a secret, and a *hint* ("key") often does not. Near
either, every unknown word is suspect. After a label, so are the ordinary words that a sign or a
linking word points to. Secrets that show by their own shape are in `shapes.py`.
"""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from keyboard_app.text.labels import LabelFinder
from keyboard_app.text.secret_values import WORD, Span, ValueFinder, line_end
from keyboard_app.text.shapes import HIDDEN, MAX_WORD
from keyboard_app.text.wordlists import read_lists, shipped_lists

REACH = 400  # characters: a label has no effect further off. A recovery phrase fits in it.
_SUSPECT = {"label": (120, 200), "hint": (30, 60)}  # characters before and after
_HINTED = re.compile(r" ?[:=\t][ \t]*(\S+)")
_LINE_BREAK = re.compile("[\r\u2028\u2029]")


def secret_spans(text: str, suspects: bool = True) -> list[Span]:
    """Where secrets stand, in order and apart. `suspects` adds what may only be a misspelling."""
    spans: list[Span] = []
    for kind, start, end in _labels().find(text):
        first = max(start - REACH // 2, 0)
        near = _near(kind, text[first:start], text[start:end], text[end : end + REACH], suspects)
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
    return any(kind == "label" for kind, *_ in _labels().find(text))


@lru_cache(maxsize=256)
def _near(kind: str, before: str, label: str, after: str, suspects: bool) -> list[Span]:
    text = _LINE_BREAK.sub("\n", before + label + after)
    start, end = len(before), len(before) + len(label)
    low, high = start - _SUSPECT[kind][0], end + _SUSPECT[kind][1]
    if kind == "label":
        spans = list(_values().find(text, start, end))
    else:
        spans = [value.span(1)] if (value := _HINTED.match(text, end)) else []
        low, high = max(low, text.rfind("\n", 0, start)), min(high, line_end(text, end))
    for word in WORD.finditer(text, max(low - MAX_WORD, 0), high + MAX_WORD) if suspects else ():
        is_near = low < word.end() <= start or end <= word.start() < high
        if is_near and not _is_known(word[0]):
            spans.append(word.span())
    return spans


@lru_cache(maxsize=20_000)
def _is_known(word: str) -> bool:
    words, folded = _dictionary(), unicodedata.normalize("NFC", word.lower()).replace("’", "'")
    # NumPy would widen the whole array to compare it with a longer word.
    keys = np.array([folded.encode(), folded.removesuffix("'s").encode()], words.dtype)
    return bool((words.take(words.searchsorted(keys), mode="clip") == keys).any())


@cache
def _dictionary() -> NDArray[np.bytes_]:
    return np.asarray(np.load(str(files("keyboard_app_data") / "english/words.npy"), mmap_mode="r"))


@cache
def _lists() -> dict[str, list[str]]:
    """Every language's together: a secret is one whatever language its text is taken for."""
    return read_lists(folder / "secrets.txt" for folder in shipped_lists().iterdir())


@cache
def _labels() -> LabelFinder:
    return LabelFinder({"label": _lists()["secret labels"], "hint": _lists()["secret hints"]})


@cache
def _values() -> ValueFinder:
    return ValueFinder(*(frozenset(_lists()[n]) for n in ("links", "loose links", "small words")))
