"""Builds a pack's word vectors from its own n-grams. Run it again whenever they change.

    uv run --group recipes resources/recipes/similar.py en

A word is described by the words one and two places to each side of it, weighted by positive
pointwise mutual information. A truncated SVD then shortens the descriptions.
"""

import argparse

import numpy as np
from pack_groups import save_group
from scipy import sparse
from scipy.sparse.linalg import svds

from keyboard_app.languages.ngrams import PROBABILITIES
from keyboard_app.languages.pack import Pack
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD

MOST_WORDS, DIMENSIONS = 24_000, 96
LEAST_NEIGHBOURS = 12
SMOOTHING = 0.75  # of the neighbours' frequencies, or rare ones would count for too much


def joint_probabilities(ngrams: dict[str, Array]) -> list[sparse.csr_array]:
    """P(left, right), for neighbours and for words two apart."""
    size, coded = len(ngrams["unigram"]), ngrams["coded_words"]

    def owners(name: str) -> Array:
        starts = ngrams[f"{name}_starts"].astype(int)
        return np.arange(len(starts) - 1).repeat(np.diff(starts))

    def matrix(left: Array, weights: Array, name: str) -> sparse.csr_array:
        joint = weights * PROBABILITIES[ngrams[f"{name}_levels"]]
        return sparse.csr_array((joint, (left, coded[ngrams[f"{name}_codes"]])), (size, size))

    next_to = matrix(owners("bigram"), ngrams["unigram"][owners("bigram")], "bigram")
    if not len(pairs := owners("trigram")):
        return [next_to]
    first = owners("pair")
    of_pair = next_to[first, coded[ngrams["pair_codes"]]] + 1e-8
    return [next_to, matrix(first[pairs], of_pair[pairs], "trigram")]


def positive_pmi(joint: sparse.csr_array) -> sparse.csr_array:
    cells, neighbours = joint.tocoo(), joint.sum(axis=0) ** SMOOTHING
    expected = joint.sum(axis=1)[cells.row] * neighbours[cells.col] / neighbours.sum()
    values = np.log(cells.data / expected)
    kept = values > 0
    return sparse.csr_array((values[kept], (cells.row[kept], cells.col[kept])), joint.shape)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("code")
    pack = Pack(parser.parse_args().code)
    joints = joint_probabilities(pack.arrays("ngrams"))
    sides = [positive_pmi(side) for joint in joints for side in (joint, joint.T.tocsr())]
    described = sparse.hstack(sides, format="csr", dtype=np.float32)
    words = np.flatnonzero(np.diff(described.indptr) >= LEAST_NEIGHBOURS)
    words = words[words >= FIRST_WORD]
    words = np.sort(words[np.argsort(-pack.lexicon.frequency[words], kind="stable")[:MOST_WORDS]])
    described = described[words]
    # Half way to unit length, so that common words shape the axes without ruling them.
    described = sparse.diags_array(described.power(2).sum(axis=1) ** -0.25) @ described
    vectors, values, _ = svds(described, DIMENSIONS, random_state=0)
    vectors *= np.sqrt(values)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    scales = (np.abs(vectors).max(axis=0) / 127).astype(np.float32)
    levels = np.rint(vectors / scales).astype(np.int8)
    save_group(
        pack, "vectors", {"words": words.astype(np.int32), "levels": levels, "scales": scales}
    )


if __name__ == "__main__":
    main()
