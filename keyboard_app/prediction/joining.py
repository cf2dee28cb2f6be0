"""Words that are made as they are needed: a French elision, or a German compound.

The lexicon holds the common ones whole. For the others, the letters typed so far give the first
part, and the last part is predicted.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from keyboard_app.languages.lexicon import Flag
from keyboard_app.languages.rules import ELIDED_BEFORE, LEAST_PART
from keyboard_app.models.personal import PersonalModel
from keyboard_app.storage.arrays import Array

_ELISION_SHARE = 1.0  # of the listed forms with that elision; a quarter of all words can follow it
_COMPOUND_SHARE = 0.1  # of the first part's probability as a word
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
    rules, size = model.pack.writing, len(probabilities)

    def starting(letters: str) -> Array:
        return np.concatenate(model.vocabulary.starting_with(letters, size))

    if head := rules.elision_of(prefix):
        rest = prefix[len(head) :]
        if (not rest or ELIDED_BEFORE.match(rest)) and (
            following := after_word(rules.elisions[head])
        ) is not None:
            # Whether an h is silent only the writer knows, so it has to be typed.
            words = starting(rest) if rest else np.concatenate([*map(starting, "aeiou")])
            weight = _ELISION_SHARE * float(probabilities.take(starting(head)).sum())
            yield Joining(head, words, following.take(words) * weight, keeps_capital=True)
    elif rules.compound_links and len(prefix) > LEAST_PART and len(starting(prefix)) < _FEW:
        lexicon = model.lexicon
        for at in range(LEAST_PART + 1, len(prefix)):
            head = prefix[:at]
            firsts = (model.vocabulary.find(first) for first in rules.unlinked(head))
            chances = [probabilities.item(w) for w in firsts if w is not None and w in lexicon]
            if chances:
                words = np.arange(*lexicon.words.span(prefix[at:]))
                words = words[lexicon.capital_share[words] > 0.5]
                words = words[lexicon.flags[words] & int(Flag.DICTIONARY) > 0]
                scores = model.unigrams.personal[words] * (_COMPOUND_SHARE * max(chances))
                yield Joining(head, words, scores, keeps_capital=False)
