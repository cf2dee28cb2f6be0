import math
from string import ascii_lowercase

import numpy as np
import pytest

from keyboard_app.languages.pack import Pack, shipped_packs
from keyboard_app.spelling.index import Entry
from keyboard_app.spelling.letter_pairs import EDGE, LetterPairs
from keyboard_app.spelling.tables import Tables

SMALL = LetterPairs.of(["quality", "quater", "quit"])


def test_letter_pairs_are_counted_with_word_edges():
    counts = [SMALL.counts[pair] for pair in ("qu", "ua", "it", " q", "t ", "uq")]
    assert counts == [3, 2, 2, 3, 1, 0]


def test_the_pairs_that_no_word_holds_are_found():
    assert SMALL.implausible("qwal", finished=False) == ["qw", "wa"]
    assert SMALL.implausible("qwal") == ["qw", "wa", "l "]
    assert SMALL.likelier("qw", "qwal") == "qu"


def test_what_follows_a_letter_sums_to_one():
    total = sum(SMALL.probability("t" + letter) for letter in ascii_lowercase + EDGE)
    assert total == pytest.approx(1)


def test_surprise_worked_by_hand():
    # " q" 3 of 3, "qu" 3 of 3, "ui" 1 of 3, "it" 2 of 2, "t " 1 of 3; 0.1 is added to 27 counts.
    chance = (3.1 / 5.7) ** 2 * (1.1 / 5.7) * (2.1 / 4.7) * (1.1 / 5.7)
    assert SMALL.surprise("quit") == pytest.approx(-math.log(chance))


@pytest.mark.parametrize("code", [code for code in shipped_packs() if Pack(code).is_checked])
def test_the_shipped_tables_were_built_for_this_lexicon_by_this_code(code):
    pack, remedy = Pack(code), f"Run resources/recipes/spelling.py {code}."
    assert pack.arrays("spelling")["fingerprint"][0].decode() == pack.lexicon.fingerprint, remedy
    index = Tables(pack).index
    for place in range(0, len(index.numbers), 997):
        word = pack.lexicon.words[index.numbers[place]]
        letters, said = (each.tobytes() for each in index.columns(np.array([place])))
        shipped = (
            letters,
            said,
            index.arrays["signatures"][place],
            index.arrays["sound_keys"][place],
        )
        assert Entry.of(word, index.sounds, said) == shipped, remedy
