"""Builds what tells languages apart: character trigram models, and a table of common words.
It also builds the blank pack, for the languages that have none.

Run it after the packs' recipes: uv run --group recipes resources/recipes/languages.py
"""

import math
from collections import Counter

import numpy as np
import wordfreq

from keyboard_app.languages.identifier import (
    COLUMN,
    LANGUAGES,
    LETTERS,
    STEPS_PER_NAT,
    WORD_LIMIT,
    gram_keys,
    padded,
)
from keyboard_app.languages.lexicon import Flag, pack
from keyboard_app.languages.pack import BLANK, Pack, shipped_packs
from keyboard_app.storage.arrays import Array, save_arrays, shipped
from keyboard_app.text.symbols import SIGNS

WORDS = 20_000  # read from each list
FLATTEN = 0.8  # frequency ** this: rarer words say more about spelling than their share of text
TRIGRAMS = 1_500  # that each language adds to the shared table
LETTERS_KEPT = 1_000
PRIOR = 1e-4  # the share of a language's text at which a context is trusted half way
UNKNOWN_LETTER = 1e-7

COMMON_WORDS, COMMON_WITH_PACK, MOST_BYTES = 1000, 5000, 14
UNLISTED = 3e-7  # the frequency of a word that a language's list lacks
# A word that a language uses this often cannot, alone, count much against it: "pour", "im", "de".
AT_HOME, NAME_AT_HOME, AT_HOME_LIMIT = 1e-5, 2.5e-6, 3.5
FUNCTION_WORD = 1e-3  # no name, whatever another language makes of it


class LetterModel:
    """P(letter | the two before), interpolated with shorter contexts."""

    def __init__(self, code: str) -> None:
        self.grams: Counter[str] = Counter()
        self.contexts: Counter[str] = Counter()
        for word, weight in native_words(code).items():
            for piece in map(padded, LETTERS.findall(word)):
                for end in range(3, len(piece) + 1):
                    for gram in (piece[end - 3 : end], piece[end - 2 : end], piece[end - 1]):
                        self.grams[gram] += weight
                        self.contexts[gram[:-1]] += weight

    def probability(self, gram: str) -> float:
        shorter = self.probability(gram[1:]) if len(gram) > 1 else UNKNOWN_LETTER / PRIOR
        prior = PRIOR * self.contexts[""]
        return (self.grams[gram] + prior * shorter) / (self.contexts[gram[:-1]] + prior)

    def commonest(self, length: int, count: int) -> list[str]:
        return [gram for gram, _ in self.grams.most_common() if len(gram) == length][:count]


def native_words(code: str) -> dict[str, float]:
    """A language's common words and their weights, without the English that every list holds."""
    english = wordfreq.get_frequency_dict("en", "small")
    frequencies = wordfreq.get_frequency_dict(code, "small")
    return {
        word: frequency**FLATTEN
        for word, frequency in list(frequencies.items())[:WORDS]
        if english.get(word, 0) < 5 * frequency
    }


def key(gram: str) -> int:
    return int(gram_keys(gram.rjust(3, "\0"))[0])


def blank_pack() -> None:
    """The signs alone, each as likely after any other."""
    folder, size = shipped("packs") / BLANK, len(SIGNS)
    zeros, starts, even = (
        np.zeros(size, np.float32),
        np.zeros(size + 1, np.uint32),
        np.full((1, 1), 128, np.uint8),
    )
    np.savez_compressed(
        folder / "lexicon",
        words=pack(SIGNS),
        capital_forms=pack(SIGNS),
        capital_share=zeros,
        frequency=zeros,
        flags=zeros.astype(np.uint8),
        fingerprint=pack([BLANK]),
    )
    np.savez_compressed(
        folder / "ngrams",
        unigram=zeros + 0.01,
        classes=zeros.astype(np.uint16),
        next_class=even,
        skip_class=even,
        coded_words=np.zeros(0, np.int64),
        bigram_backoff=zeros + 1,
        pair_backoff=zeros[:0],
        **{f"{rows}_starts": starts for rows in ("bigram", "pair", "trigram")},
        **{f"{rows}_codes": np.zeros(0, np.uint16) for rows in ("bigram", "pair", "trigram")},
        **{f"{rows}_levels": np.zeros(0, np.uint8) for rows in ("bigram", "trigram")},
    )


def word_table() -> dict[str, Array]:
    """For each language's common words: how far each language is behind the likeliest."""
    lexicons = {code: Pack(code).lexicon for code in shipped_packs()}
    common = {
        word
        for code in COLUMN
        for word in wordfreq.top_n_list(
            code, COMMON_WITH_PACK if code in lexicons else COMMON_WORDS, "small"
        )
    }
    for lexicon in lexicons.values():
        common |= {
            lexicon.words[word] for word in np.argsort(-lexicon.frequency)[:COMMON_WITH_PACK]
        }
    words = sorted(
        word for word in common if LETTERS.match(word) and len(word.encode()) <= MOST_BYTES
    )
    packed, lists = pack(words), (wordfreq.get_frequency_dict(code, "small") for code in COLUMN)
    frequency = np.array([[each.get(w.casefold(), UNLISTED) for w in words] for each in lists]).T
    is_name, is_word = np.zeros((2, len(words)), np.bool_)
    at_home = frequency > AT_HOME
    for code, lexicon in lexicons.items():
        found, column = lexicon.words.find_all(packed), frequency[:, COLUMN[code]]
        is_elided = (found >= 0) & (column == UNLISTED)  # wordfreq splits these
        column[is_elided] = np.maximum(lexicon.frequency[found[is_elided]], UNLISTED)
    for code, lexicon in lexicons.items():
        found = lexicon.words.find_all(packed)
        has_capital = (found >= 0) & (lexicon.capital_share[found] > 0.9)
        if not Pack(code).writing.capital_nouns:
            is_name |= has_capital
            at_home[:, COLUMN[code]] |= has_capital & (frequency[:, COLUMN[code]] > NAME_AT_HOME)
        is_own = (found >= 0) & (frequency.argmax(axis=1) == COLUMN[code])
        is_word |= is_own & ~has_capital & (lexicon.flags[found] & int(Flag.DICTIONARY) > 0)
    nats = np.log(frequency.max(axis=1, keepdims=True) / frequency)
    nats = np.minimum(nats, np.where(at_home, AT_HOME_LIMIT, WORD_LIMIT))
    return {
        "words": packed,
        "word_costs": (nats * STEPS_PER_NAT).round().astype(np.uint8),
        "names": is_name & ~is_word & (frequency.max(axis=1) < FUNCTION_WORD),
    }


def main() -> None:
    blank_pack()
    models = [LetterModel(language.code) for language in LANGUAGES]
    kept = {
        gram
        for model in models
        for gram in model.commonest(3, TRIGRAMS) + model.commonest(1, LETTERS_KEPT)
    }
    grams = sorted(kept - {" "}, key=key)
    nats = np.array([[-math.log(model.probability(gram)) for model in models] for gram in grams])
    costs = np.vstack([np.zeros(len(models)), (nats * STEPS_PER_NAT).round().clip(0, 255)])
    save_arrays(
        shipped("languages"),
        keys=np.array([0, *map(key, grams)], np.int64),
        costs=costs.astype(np.uint8),
        **word_table(),
    )
    print(f"{len(grams)} letter sequences in {len(models)} languages")


if __name__ == "__main__":
    main()
