"""Reads CMU Sphinx's binary trigram model, whose own ARPA export crashes on the English file."""

from pathlib import Path

import numpy as np
from ngram_tables import Level

from keyboard_app.storage.arrays import Array

MAGIC = b"Trie Language Model"
LOG_BASE = 1.0001
WORD_BITS, INDEX_BITS, CHILD_BITS = 17, 16, 21


def read_trigram_model(path: Path) -> tuple[list[str], Level, Level, Level]:
    data = path.read_bytes()
    if not data.startswith(MAGIC + b"\3"):
        raise ValueError(f"{path} is not a Sphinx trigram model")
    at = len(MAGIC) + 1

    def take(dtype: object, count: int) -> Array:
        nonlocal at
        array = np.frombuffer(data, dtype, count, at)
        at += array.nbytes
        return array

    def take_packed(count: int, *widths: int) -> list[Array]:
        packed = take("u1", ((count + 1) * sum(widths) + 7) // 8 + 8)
        eight_bytes = np.ndarray(len(packed) - 7, "<u8", packed, strides=(1,))
        fields, bit = [], np.arange(count + 1, dtype=np.uint64) * sum(widths)
        for width in widths:
            fields.append((eight_bytes[bit // 8] >> bit % 8 & (1 << width) - 1).astype(np.int64))
            bit += width
        return fields

    count1, count2, count3, _ = take("<u4", 4).tolist()
    p2, backoff2, p3 = (_from_log(take("<f4", 1 << INDEX_BITS)) for _ in range(3))
    unigrams = take([("p", "<f4"), ("backoff", "<f4"), ("child", "<u4")], count1 + 1)
    word2, backoff_at, p2_at, child = take_packed(
        count2, WORD_BITS, INDEX_BITS, INDEX_BITS, CHILD_BITS
    )
    word3, p3_at = take_packed(count3, WORD_BITS, INDEX_BITS)
    words = data[at + 4 :].decode().split("\0")[:count1]

    # The trie is reversed: a word's children are the words that come before it.
    last = np.repeat(np.arange(count1), np.diff(unigrams["child"]))
    count2 = len(last)  # the header counts a few too many
    bigrams = np.column_stack([word2[:count2], last])
    parent = np.repeat(np.arange(count2), np.diff(child[: count2 + 1]))
    trigrams = np.column_stack([word3[: len(parent)], bigrams[parent]])
    return (
        words,
        Level(
            np.arange(count1), _from_log(unigrams["p"][:-1]), _from_log(unigrams["backoff"][:-1])
        ),
        Level(bigrams, p2[p2_at[:count2]], backoff2[backoff_at[:count2]]),
        Level(trigrams, p3[p3_at[: len(parent)]], np.ones(len(parent))),
    )


def _from_log(logs: Array) -> Array:
    return LOG_BASE ** logs.astype(np.float64)
