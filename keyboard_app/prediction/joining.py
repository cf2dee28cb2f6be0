"""Words that are made as they are needed: a French elision, or a German compound.

The lexicon holds the common ones whole. For the others, the letters typed so far give the first
part, and the last part is predicted.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from keyboard_app.languages.lexicon import Flag
from keyboard_app.languages.rules import LEAST_PART
from keyboard_app.models.personal import PersonalModel
from keyboard_app.storage.arrays import Array
from keyboard_app.text.possessives import ELIDED_BEFORE

_COMPOUND_SHARE = 0.1  # of the first part's probability as a word
_RARE_PART = 1e-8  # the probability of a first part that is right, but not listed
_FEW = 30  # completions; with more, no compound would be among the best


@dataclass(frozen=True)
class Joining:
    head: str  # folded
    words: Array  # the last parts
    scores: Array
    keeps_capital: bool  # l'Europe, but Hausschlüssel


def joinings(
    model: PersonalModel,
    prefix: str,
    probabilities: Array,
    after_word: Callable[[str], Array | None],
) -> Iterator[Joining]:
    """`after_word` gives the probabilities for the place after a word that is put here."""
    rules = model.pack.writing

    def starting(letters: str) -> Array:
        return np.concatenate(model.vocabulary.starting_with(letters, len(probabilities)))

    if head := rules.elision_of(prefix):
        rest = prefix[len(head) :]
        following = after_word(rules.elisions[head])
        if following is not None and (not rest or ELIDED_BEFORE.match(rest)):
            # Only the writer knows whether an h is silent, so it takes a letter more.
            words = np.concatenate([*map(starting, [rest] if rest else "aeiou")])
            weight = float(probabilities.take(starting(head)).sum()) * (rest != "h")
            yield Joining(head, words, following.take(words) * weight, keeps_capital=True)
    elif rules.compound_links and len(prefix) > LEAST_PART and len(starting(prefix)) < _FEW:
        yield from _compounds(model, prefix, probabilities)


def _compounds(model: PersonalModel, prefix: str, probabilities: Array) -> Iterator[Joining]:
    lexicon = model.lexicon
    for at in range(LEAST_PART + 1, len(prefix)):
        start, end = lexicon.words.span(prefix[at:])
        firsts = model.pack.writing.unlinked(prefix[:at]) if start < end else []
        chances = [probabilities.item(word) for word in map(lexicon.words.find, firsts) if word]
        if chances or (firsts and model.is_word(firsts[0])):
            is_listed = lexicon.flags[start:end] & int(Flag.DICTIONARY) > 0
            nouns = start + np.flatnonzero(is_listed & (lexicon.capital_share[start:end] > 0.5))
            weight = _COMPOUND_SHARE * max(chances, default=_RARE_PART)
            scores = model.unigrams.personal[nouns] * weight
            yield Joining(prefix[:at], nouns, scores, keeps_capital=False)
