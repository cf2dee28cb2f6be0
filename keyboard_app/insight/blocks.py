"""Finds the blocks that the user writes again and again, such as a signature or an address."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from keyboard_app.models.personal import PersonalModel
from keyboard_app.models.writing import Writing
from keyboard_app.text.details import LEAST_USES, NEW_PARAGRAPH, joined, spelt
from keyboard_app.text.symbols import GAP, START
from keyboard_app.text.tokens import Kind, fold, scan

LEFT_OUT = "…"  # a number that was not kept
_NEWEST = 100_000  # symbols of the corpora
_TOGETHER = 0.8  # two sentences are one block if they are together in this share of their uses
_LEAST_WORDS, _LEAST_WORDS_IN_LINES = 8, 4
_SEVERAL_LEFT_OUT = re.compile(rf"{LEFT_OUT}(?:[^\w\n]*{LEFT_OUT})+")

_Sentence = tuple[str, ...]  # spelt out, after the space or line break that leads to it


@dataclass(frozen=True)
class Block:
    text: str
    uses: int


def recurring_blocks(model: PersonalModel, count: int) -> list[Block]:
    """Those that would save most, less any that an abbreviation already stands for."""
    runs = [run for writing in model.writings().values() for run in _runs(model, writing) if run]
    uses = Counter(sentence[1:] for run in runs for sentence in run)
    pairs = Counter((one[1:], other) for run in runs for one, other in pairwise(run))

    def are_together(one: _Sentence, other: _Sentence) -> bool:
        is_apart = other[0] == spelt(NEW_PARAGRAPH) and one[-1] != ", "
        least = _TOGETHER * min(uses[one[1:]], uses[other[1:]])
        return not is_apart and pairs[one[1:], other] >= max(least, LEAST_USES)

    found: Counter[_Sentence] = Counter()
    for run in runs:
        edges = [at for at, pair in enumerate(pairwise(run), 1) if not are_together(*pair)]
        for start, end in pairwise([0, *edges, len(run)]):
            if uses[run[start][1:]] >= LEAST_USES:
                found[sum(run[start:end], ())[1:]] += 1
    defined = [_words(text) for text in model.user.lists.abbreviations.values()]
    blocks: list[Block] = []
    for pieces, times in sorted(found.items(), key=lambda each: -len(each[0]) * each[1]):
        if len(blocks) == count:
            break
        if times >= LEAST_USES:
            text = _SEVERAL_LEFT_OUT.sub(LEFT_OUT, joined(pieces))
            words = _words(text)
            is_long = len(words) >= (_LEAST_WORDS_IN_LINES if "\n" in text else _LEAST_WORDS)
            is_new = not any(set(words) <= set(each) for each in defined)
            if is_long and is_new and model.user.lists.blocked.keys().isdisjoint(words):
                blocks.append(Block(text, times))
    return blocks


def _runs(model: PersonalModel, writing: Writing) -> Iterator[list[_Sentence]]:
    """The sentences between one gap or greeting and the next."""
    text = writing.text[-_NEWEST:]
    spellings = {}
    for number in np.unique(text).tolist():
        spellings[number] = spelt(writing.forms[number]) or f" {LEFT_OUT} "
    pieces = list(map(spellings.__getitem__, text.tolist()))
    symbols = writing.symbols.take(text)
    run: list[_Sentence] = []
    edges = np.flatnonzero((symbols == START) | (symbols == GAP)).tolist()
    for start, end in pairwise([*edges, len(text)]):
        is_sentence = symbols[start] == START and end > start + 1
        if symbols[start] == GAP or (is_sentence and model.pack.is_greeting(symbols[start + 1])):
            yield run
            run = []
        if is_sentence:
            run.append(tuple(pieces[start:end]))
    yield run


def _words(text: str) -> list[str]:
    return [fold(token.text) for token in scan(text) if token.kind is Kind.WORD]
