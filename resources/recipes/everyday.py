"""Counts a pack's everyday text. Run it again whenever the text or the pack's lexicon changes.

    uv run resources/recipes/everyday.py en

The text is everyday/CODE/*.txt, in UTF-8. A line of three hyphens parts one page from the next,
and NAME stands for any name, so that none is ever offered.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
from pack_groups import save_group

from keyboard_app.languages.everyday import LINE, LONGEST_CONTEXT, NAME, PAGE, clause_of
from keyboard_app.languages.lexicon import Lexicon
from keyboard_app.languages.lexicon import pack as packed
from keyboard_app.languages.pack import Pack
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD, GAP, OTHER_MARK, START, with_symbols
from keyboard_app.text.tokens import fold, normalise, scan

TEXTS = Path(__file__).with_name("everyday")
NAME_WEIGHT = 0.25  # what names take goes to the n-grams, which would make it "Dear Lord"
EXTEND_LONE_UNTIL = 3  # a context that occurs once adds little to its own shorter endings

Context = tuple[int, ...]  # the nearest symbol first
Page = list[tuple[int, str]]  # symbols, each with its form if that has a capital


def read_pages(code: str, lexicon: Lexicon) -> Iterator[Page]:
    def number_of(word: str) -> int:
        return NAME if word == "NAME" else lexicon.words.find(fold(word)) or GAP

    for path in sorted((TEXTS / code).glob("*.txt")):
        for text in path.read_text("utf-8").split("\n---\n"):
            page = [(PAGE, "")]
            for line in filter(str.strip, text.splitlines()):
                page.append((LINE, ""))
                for symbol, token in with_symbols(scan(line, suspects=False), number_of):
                    if symbol != NAME or page[-1][0] != NAME:
                        has_capital = symbol >= FIRST_WORD and not token.text.islower()
                        page.append((symbol, normalise(token.text) * has_capital))
            yield page


def count(pages: list[Page]) -> dict[Context, Counter[tuple[int, bool]]]:
    followers: dict[Context, Counter[tuple[int, bool]]] = defaultdict(Counter)
    for page in pages:
        symbols = [symbol for symbol, _ in page]
        for at, symbol in enumerate(symbols):
            if symbol >= FIRST_WORD or symbol == NAME:
                for before in symbols[:at][-LONGEST_CONTEXT:], clause_of(symbols[:at]):
                    context = tuple(reversed(before))
                    for length in range(1, (*context, GAP).index(GAP) + 1):
                        followers[context[:length]][symbol, bool(page[at][1])] += 1
    return followers


def tree(followers: dict[Context, Counter[tuple[int, bool]]]) -> dict[str, Array]:
    """The contexts by length and then in order, so that each one's children are a run of rows."""
    contexts = sorted(
        (c for c in followers if len(c) <= EXTEND_LONE_UNTIL or followers[c[:-1]].total() > 1),
        key=lambda context: (len(context), context),
    )
    row_of = {context: row for row, context in enumerate([(), *contexts])}
    parents = [row_of[context[:-1]] for context in contexts]
    entries, starts, totals = [], [0, 0], [0]
    for context in contexts:
        seen = followers[context]
        for word in sorted({word for word, _ in seen} - {NAME}):
            capital, lower = seen[word, True], seen[word, False]
            entries.append((word, capital + lower, (not lower) - (not capital)))
        starts.append(len(entries))
        totals.append(round(seen.total() - (1 - NAME_WEIGHT) * seen[NAME, False]))
    words, counts, capitals = zip(*entries, strict=True)
    return {
        "children": 1 + np.searchsorted(parents, np.arange(len(row_of) + 1)).astype(np.int32),
        "symbols": np.array([0, *(context[-1] for context in contexts)], np.int32),
        "starts": np.array(starts, np.int32),
        "totals": np.array(totals, np.uint16),
        "words": np.array(words, np.int32),
        "counts": np.array(counts, np.uint16),
        "capitals": np.array(capitals, np.int8),
    }


def capitalised(pages: list[Page]) -> dict[str, Array]:
    """The words that have a capital inside a sentence, each in its commonest such form."""
    seen = Counter(
        each
        for page in pages
        for (previous, _), each in pairwise(page)
        if each[1] and previous not in (START, OTHER_MARK)
    )
    forms = dict(each for each, _ in reversed(seen.most_common()))
    return {"capitalised": np.array(list(forms), np.int32), "capital_forms": packed(forms.values())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("code")
    pack = Pack(parser.parse_args().code)
    pages = list(read_pages(pack.code, pack.lexicon))
    save_group(pack, "everyday", tree(count(pages)) | capitalised(pages))


if __name__ == "__main__":
    main()
