"""Each word's confusion set: the words that it gets written for, with a cost for each.

The cost is all of the log-odds against the other word that does not depend on the place. Its
weights are fixed here, and the ones in spelling/real_words.py are fitted to go with them.
"""

import math
from collections import defaultdict
from collections.abc import Mapping

import numpy as np
from pronunciations import Pronunciation

from keyboard_app.languages.lexicon import Flag
from keyboard_app.languages.pack import Pack
from keyboard_app.spelling.index import Entry, WordIndex, describe
from keyboard_app.spelling.tables import STEPS_PER_NAT, Tables
from keyboard_app.spelling.word_forms import WordForms
from keyboard_app.storage.arrays import Array
from keyboard_app.text.possessives import without_possessive
from keyboard_app.text.symbols import FIRST_WORD
from keyboard_app.text.tokens import unaccented

START, SLIP, HOMOPHONE = 3.3, 0.6, -1.05
DROPPED_ENDING, ADDED_ENDING, APOSTROPHE, POSSESSIVE = -0.65, 1.6, -0.35, -1.6
PER_LETTER, SHORT, LOWER_CASE_NAME = -0.2, 0.75, -1.5
OTHER, VERY_COMMON_OTHER, WORD = -0.78, 0.32, 0.45  # of log(frequency / USUAL)
USUAL, VERY_COMMON = 1e-4, 2.0

LEAST_OTHER, LEAST_RELATED, MOST_RARER = 7e-7, 3e-7, 500
MOST_SLIP, MOST_RELATED_SLIP, MOST_COST = 9.5, 7.0, 7.9
NEAREST, MOST_CONFUSIONS, MOST_FOR_RARE = 60, 14, 2


class _Confusions:
    def __init__(self, pack: Pack, tables: Tables, said: Mapping[str, list[Pronunciation]]) -> None:
        self._pack, self._tables, self._said = pack, tables, said
        self._lexicon = lexicon = pack.lexicon
        self._forms, self._frequency = WordForms(pack), lexicon.frequency.tolist()
        self._words = [lexicon.words[number] for number in range(len(lexicon))]
        self._numbers = {w: n for n, w in enumerate(self._words) if n >= FIRST_WORD}
        self._by_sound: dict[Pronunciation, set[int]] = defaultdict(set)
        self._by_letters: dict[str, set[int]] = defaultdict(set)
        for word, number in self._numbers.items():
            self._by_letters[_bare(word)].add(number)
            for sounds in said.get(word, ()):
                self._by_sound[sounds].add(number)
        common = np.flatnonzero(lexicon.frequency > LEAST_OTHER)
        arrays = describe([Entry.of(self._words[word], tables.sounds) for word in common])
        arrays["sound_keys"] = tables.index.arrays["sound_keys"][common - FIRST_WORD]
        self._common = WordIndex(common, lexicon.frequency[common], arrays, tables.sounds)

    def of(self, word: int) -> list[tuple[float, int]]:
        text, frequency = self._words[word], self._frequency
        homophones = {n for sounds in self._said.get(text, ()) for n in self._by_sound[sounds]}
        longer, shorter = (
            {self._numbers[each] for each in texts if each in self._numbers}
            for texts in (self._forms.inflected(text), self._forms.stems(text))
        )
        related = homophones | longer | shorter | self._by_letters[_bare(text)]
        near = related | set(self._common.numbers[self._common.near(text, NEAREST)].tolist())
        least = max(LEAST_RELATED, frequency[word] / MOST_RARER)
        others = [n for n in sorted(near - {word}) if frequency[n] > least]
        columns = self._tables.index.columns(np.array(others, np.intp) - FIRST_WORD)
        found = []
        for other, slip in zip(others, self._tables.channel.costs(text, *columns), strict=True):
            if (other in related or slip < MOST_SLIP) and not self._is_variant(word, other):
                cost = SLIP * min(slip, MOST_RELATED_SLIP if other in related else MOST_SLIP)
                cost += HOMOPHONE * (other in homophones) + self._handicap(word, other)
                cost += DROPPED_ENDING * (other in longer) + ADDED_ENDING * (other in shorter)
                found += [(cost, other)] * int(cost < MOST_COST)
        # A rare word's are cheap and many, and its best few do.
        return sorted(found)[: MOST_CONFUSIONS if frequency[word] > LEAST_OTHER else MOST_FOR_RARE]

    def _is_variant(self, word: int, other: int) -> bool:
        """ "colour" is no slip for "color"."""
        keys = self._tables.index.arrays["sound_keys"]
        of_one_variety = ~self._lexicon.flags[word] & (Flag.AMERICAN | Flag.BRITISH)
        return bool(of_one_variety and keys[word - FIRST_WORD] == keys[other - FIRST_WORD])

    def _handicap(self, word: int, other: int) -> float:
        written, meant = self._words[word], self._words[other]
        commonness = math.log(self._frequency[other] / USUAL)
        lacks_sign = _bare(meant) == written
        is_owner = without_possessive(meant) != meant and commonness < -1.2
        is_name = self._lexicon.capital_share[word] * (self._frequency[word] < 5e-4)
        return float(
            START
            + OTHER * commonness
            + VERY_COMMON_OTHER * max(commonness - VERY_COMMON, 0)
            + WORD * math.log(self._frequency[word] / USUAL)
            + lacks_sign * (APOSTROPHE + POSSESSIVE * is_owner)
            + PER_LETTER * (min(len(written), 8) - 4)
            + SHORT * (len(written) <= 2)
            + LOWER_CASE_NAME * is_name
        )


def _bare(word: str) -> str:
    return unaccented(word).replace("'", "")


def confusion_arrays(
    pack: Pack, tables: Tables, said: Mapping[str, list[Pronunciation]]
) -> dict[str, Array]:
    confusions = _Confusions(pack, tables, said)
    sets = [confusions.of(word) if word >= FIRST_WORD else [] for word in range(len(pack.lexicon))]
    costs, others = zip(*(each for found in sets for each in found), strict=True)
    words, codes = np.unique(np.array(others, np.uint32), return_inverse=True)
    steps = (np.array(costs) * STEPS_PER_NAT).round().clip(-128, 127)
    return {
        "confusion_counts": np.array(list(map(len, sets)), np.uint8),
        "confusion_words": words,
        "confusion_codes": codes.astype(np.min_scalar_type(len(words))),
        "confusion_costs": steps.astype(np.int8),
    }
