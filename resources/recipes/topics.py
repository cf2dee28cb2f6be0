"""Groups a pack's words by topic, from the vectors of a spaCy model.

micromamba create -p spacy --no-deps -c conda-forge spacy-model-en_core_web_lg=3.8.0
uv run --with spacy resources/recipes/topics.py en spacy/en_core_web_lg/*-3.8.0/vocab
"""

import argparse
from pathlib import Path

import numpy as np
from pack_groups import save_group
from spacy.strings import hash_string
from spacy.vectors import Vectors

from keyboard_app.languages.lexicon import Lexicon
from keyboard_app.languages.pack import Pack
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD

GROUPS, DIMENSIONS, ROUNDS = 8192, 96, 3
TYPICAL = slice(100, 20_000)  # by frequency: the words that set the axes
WHITENING = 0.25  # the main axes are played down, since they tell style more than topic


def read_vectors(folder: Path, lexicon: Lexicon) -> tuple[Array, Array]:
    """The words that have one, commonest first, and their vectors."""
    table = Vectors().from_disk(folder)
    found = {}
    for word in FIRST_WORD + np.argsort(-lexicon.frequency[FIRST_WORD:], kind="stable"):
        forms = [lexicon.words[word], lexicon.capital_forms[word]]
        keys = map(hash_string, forms[::-1] if lexicon.capital_share[word] > 0.5 else forms)
        if rows := [table.key2row[key] for key in keys if key in table.key2row]:
            found[word] = rows[0]
    return np.array(list(found)), table.data[list(found.values())]


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def principal(vectors: Array) -> Array:
    vectors = unit(vectors)
    vectors -= vectors[TYPICAL].mean(axis=0)
    variances, axes = np.linalg.eigh(np.cov(vectors[TYPICAL].T))
    axes = (axes / variances**WHITENING)[:, : -DIMENSIONS - 1 : -1]
    return unit(vectors @ axes.astype(np.float32))


def k_means(vectors: Array, weights: Array, count: int) -> tuple[Array, Array]:
    """The centres start at the commonest words, and common words pull hardest."""
    centres = vectors[:count]
    for _ in range(ROUNDS):
        batches = np.array_split(vectors, 50)
        nearest = np.concatenate([(each @ unit(centres).T).argmax(axis=1) for each in batches])
        sums = np.zeros_like(centres)
        np.add.at(sums, nearest, vectors * weights[:, None])
        centres = sums / np.maximum(np.bincount(nearest, weights, count), 1e-12)[:, None]
        centres = centres.astype(np.float32)
    return centres, nearest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("code")
    parser.add_argument("vocab", type=Path)
    options = parser.parse_args()
    pack = Pack(options.code)
    words, vectors = read_vectors(options.vocab, pack.lexicon)
    weights = np.sqrt(pack.lexicon.frequency[words])
    centres, nearest = k_means(principal(vectors), weights, GROUPS - 1)
    centres = np.vstack([np.zeros_like(centres[:1]), centres])
    groups = np.zeros(len(pack.lexicon), np.uint16)
    groups[words] = nearest + 1
    scales = np.abs(centres).max(axis=0) / 127
    levels = np.rint(centres / scales).astype(np.int8)
    save_group(pack, "topics", {"groups": groups, "centres": levels, "scales": scales})


if __name__ == "__main__":
    main()
