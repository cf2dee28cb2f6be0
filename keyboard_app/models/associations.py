"""The words that those just written bring to mind.

After "repair", its relatives "repaired" and "repairs" are likelier. So are its companions: whatever
stood near it in the user's own writing, such as "boiler".
factor(w) = (1 + evidence(w) / personal(w))^power
"""

from dataclasses import dataclass
from math import exp

import numpy as np

from keyboard_app.models.document import Document
from keyboard_app.models.personal import PersonalModel
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD

_REACH, _COMPANION_REACH = 150, 20  # symbols
_MOST_WORDS, _MOST_WITH_COMPANIONS = 40, 6
_COMMON = 1e-3  # a word this frequent brings nothing to mind


@dataclass(frozen=True)
class AssociationWeights:
    relative: float = 0.001
    companions: float = 0.35  # shared among a word's companions
    memory: float = 8  # symbols, over which they fade
    power: float = 0.55


def associations(model: PersonalModel, document: Document) -> tuple[Array, Array]:
    """Words in order, and how many times likelier each has become."""
    tuned = model.pack.tuned(AssociationWeights)
    unigrams, leading = model.unigrams, document.leading(_REACH)
    is_telling = (leading >= FIRST_WORD) & (unigrams.personal.take(leading) < _COMMON)
    places = is_telling.nonzero()[0][-_MOST_WORDS:]
    telling = leading.take(places).tolist()
    if not telling:
        return places, np.zeros(0, np.float32)
    found = [np.concatenate([*map(model.relatives, telling)])]
    weights = [tuned.relative]
    distances = (len(leading) - 1 - places).tolist()
    for writing in model.writings().values():
        for word, distance in [*zip(telling, distances, strict=True)][-_MOST_WITH_COMPANIONS:]:
            if distance < _COMPANION_REACH:
                companions, share = writing.companions(word)
                found.append(companions)
                weights.append(tuned.companions * share * exp(-distance / tuned.memory))
    words, evidence = _summed(found, weights)
    evidence *= unigrams.belongs.take(words)
    return words, (1 + evidence / (unigrams.personal.take(words) + 1e-9)) ** tuned.power


def _summed(groups: list[Array], weights: list[float]) -> tuple[Array, Array]:
    """Each word once, with the weights of the groups that hold it."""
    # Sorting word and group as one number is several times faster than np.unique.
    keys = np.concatenate(groups) << 5 | np.arange(len(groups)).repeat([*map(len, groups)])
    keys.sort()
    words = keys >> 5
    firsts = np.diff(words, prepend=-1).nonzero()[0]
    each = np.array(weights, np.float32).take(keys & 31)
    return words.take(firsts), np.add.reduceat(each, firsts)
