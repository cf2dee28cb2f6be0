"""Sorts words into classes by their neighbours and endings, and finds which classes go together.

The classes come out much like parts of speech with gender and number. So they give agreement to
the pairs that no source has.
"""

from collections.abc import Hashable, Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD, GAP

OWN_CLASS, SHARED_CLASSES = 220, 280  # the commonest words each have a class to themselves
ROUNDS = 10
SIGHTINGS = 25  # a common word's neighbours count as no more than this, so that rare words matter


def induce(pairs: csr_array, traits: Sequence[Sequence[Hashable]], frequency: Array) -> Array:
    """Hard EM for a mixture of multinomials. `traits` has a column of values for each kind."""
    ranked = np.argsort(-frequency, kind="stable")[:-FIRST_WORD]
    own, shared = ranked[:OWN_CLASS], ranked[OWN_CLASS:]
    first_shared = FIRST_WORD + OWN_CLASS
    classes = np.zeros(len(frequency), np.intp)
    classes[:FIRST_WORD] = np.roll(np.arange(FIRST_WORD), GAP)  # class 0 is that of unknown words
    classes[own] = np.arange(FIRST_WORD, first_shared)
    fixed = hstack([_one_hot(_numbered(column)) for column in traits], format="csr")[shared]
    seeds = np.random.default_rng(0).choice(6000, SHARED_CLASSES, replace=False)
    members = _one_hot(seeds, len(shared))
    for _ in range(ROUNDS):
        by_class = _one_hot(classes, first_shared + SHARED_CLASSES)
        sides = [_capped((side @ by_class)[shared]) for side in (pairs, pairs.T.tocsr())]
        features = hstack([*sides, fixed], format="csr", dtype=np.float32)
        usual = features.sum(axis=0) / features.sum() + 1e-9
        profiles = (members @ features).toarray() + 60 * usual
        fit = np.log(profiles / profiles.sum(axis=1, keepdims=True)).astype(np.float32)
        best = (features @ fit.T).argmax(axis=1)
        classes[shared] = first_shared + best
        members = _one_hot(best, SHARED_CLASSES).T.tocsr()
    return np.unique(classes, return_inverse=True)[1]


def affinity(pairs: csr_array, classes: Array, prior: float) -> Array:
    """How much likelier than chance each class is after each other."""
    by_class = _one_hot(classes)
    seen = (by_class.T @ pairs @ by_class).toarray()
    expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / seen.sum()
    return (seen + prior) / (expected + prior)


def _numbered(values: Sequence[Hashable]) -> Array:
    """Values that are missing or rare get -1."""
    numbers: dict[Hashable, int] = {None: 0}
    column = np.array([numbers.setdefault(value, len(numbers)) for value in values])
    column[np.bincount(column)[column] < 10] = 0
    return np.unique(np.append(column, 0), return_inverse=True)[1][:-1] - 1


def _one_hot(columns: Array, width: int = 0) -> csr_array:
    rows = np.flatnonzero(columns >= 0)
    shape = len(columns), width or max(columns.max() + 1, 1)
    return csr_array((np.ones(len(rows)), (rows, columns[rows])), shape=shape)


def _capped(counts: csr_array) -> csr_array:
    return diags_array(np.minimum(1, SIGHTINGS / (counts.sum(axis=1) + 1e-9))) @ counts
