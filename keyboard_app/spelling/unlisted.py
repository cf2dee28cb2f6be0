"""Corrections that no index holds: a word after an elision, a compound, or a rare form."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from keyboard_app.languages.pack import Pack
from keyboard_app.text.possessives import ELIDED_BEFORE
from keyboard_app.text.tokens import unaccented

# Costs, in nats.
_APOSTROPHE, _ACCENT, _SLIP = 2.0, 1.0, 5.5
_COMPOUND = 5.0  # of joining two words that are not known to go together
_FAR = 9.0
_LEAST_PART = 4  # letters
_MOST_PARTS = 4

Near = Callable[[str], list[tuple[float, tuple[int, ...]]]]  # candidates, each with its cost


class Unlisted(NamedTuple):
    cost: float
    words: tuple[int, ...]  # that stand for it in the n-grams
    text: str


def elided(typed: str, pack: Pack, near: Near, written: Callable[[int], str]) -> Iterator[Unlisted]:
    """With a slip in the word after the apostrophe, or without the apostrophe."""
    words = pack.lexicon.words
    for head, whole in pack.writing.elisions.items():
        if typed.startswith(head) and len(typed) > len(head) + 1:
            rest = typed[len(head) :]
            found = [(cost, each[0]) for cost, each in near(rest) if len(each) == 1]
        elif typed.startswith(head[:-1]) and (word := words.find(typed[len(head) - 1 :])):
            found = [(_APOSTROPHE, word)] * (len(typed) > len(head) + 1)
        else:
            continue
        for cost, word in found:
            if ELIDED_BEFORE.match((text := written(word)).lower()) and "'" not in text:
                yield Unlisted(cost, (words.find(whole) or word, word), head + text)


def compounds(typed: str, pack: Pack, near: Near) -> Iterator[Unlisted]:
    """With a slip in one part: the other is the longest listed word at its end, or its start."""
    lexicon, rules = pack.lexicon, pack.writing
    cuts = range(_LEAST_PART, len(typed) - _LEAST_PART + 1) if rules.compound_links else range(0)

    def listed_near(part: str) -> list[tuple[float, int]]:
        found = sorted((c, w[0]) for c, w in near(part) if len(w) == 1 and w[0] in lexicon)
        return [each for each in found if each[0] < _FAR][:_MOST_PARTS]

    for at in [at for at in cuts if lexicon.words.find(typed[at:])][:1]:
        last = lexicon.words.find(typed[at:]) or 0
        for link in ("", "s") if typed[at - 1] == "s" else ("",):
            for cost, first in listed_near(typed[: at - len(link)]):
                text = lexicon.words[first] + link + typed[at:]
                yield Unlisted(cost + _COMPOUND, (first, last), text)
    heads = [
        (at, w) for at in cuts for w in map(lexicon.words.find, rules.unlinked(typed[:at])) if w
    ]
    for at, first in list(dict(heads).items())[-2:]:
        for cost, last in listed_near(typed[at:]):
            yield Unlisted(cost + _COMPOUND, (first, last), typed[:at] + lexicon.words[last])


def rare_forms(typed: str, pack: Pack) -> Iterator[Unlisted]:
    """Only hashes of these are kept, so few changes are tried: each may match one by chance."""
    if not pack.spelling.accents or len(typed) <= _LEAST_PART:
        return
    accents = [(unaccented(letter), letter) for letter in pack.spelling.accents]
    changes: dict[str, float] = {}
    for at, letter in enumerate(typed):
        start, rest = typed[:at], typed[at + 1 :]
        for changed in (rest, letter * 2 + rest, rest[:1] + letter + rest[1:]):
            changes[start + changed] = _SLIP
        changes[start + unaccented(letter) + rest] = _ACCENT
        for plain, accented in accents:
            if (unaccented(letter) + rest).startswith(plain):
                changes[start + accented + (unaccented(letter) + rest)[len(plain) :]] = _ACCENT
    lexicon = pack.lexicon
    for text, cost in changes.items():
        # A compound may be right by its parts, but then only an accent is evidence enough.
        is_right = pack.accepts(text) if cost == _ACCENT else lexicon.knows(text)
        if is_right and text != typed and lexicon.words.find(text) is None:
            yield Unlisted(cost, (), text)
