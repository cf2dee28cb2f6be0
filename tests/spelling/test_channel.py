import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.languages.pack import Pack
from keyboard_app.spelling.index import Entry, WordIndex, describe
from keyboard_app.spelling.sounds import key_number
from keyboard_app.spelling.tables import Tables
from keyboard_app.text.symbols import FIRST_WORD

ENGLISH = Pack("en")
TABLES = Tables(ENGLISH)
SLIPS = TABLES.channel.slips


def costs(typed, words, finished=True):
    """For words whose sounds are guessed from their letters."""
    places = np.arange(len(words))
    arrays = describe([Entry.of(word, TABLES.sounds) for word in words])
    index = WordIndex(places, places, arrays, TABLES.sounds)
    return TABLES.channel.costs(typed, *index.columns(places), finished)


def cost(typed, meant, finished=True):
    place = np.array([ENGLISH.lexicon.words.find(meant) - FIRST_WORD])
    return TABLES.channel.costs(typed, *TABLES.index.columns(place), finished)[0]


@pytest.mark.parametrize(
    ("typed", "meant", "expected"),
    [
        ("house", "house", 0),
        ("huose", "house", SLIPS.swap),
        ("ohuse", "house", SLIPS.swap + SLIPS.first_letter),
        ("hoyse", "house", SLIPS.wrong_vowel),
        ("hpuse", "house", SLIPS.wrong_key),
        ("mibdle", "middle", SLIPS.mirrored),
        ("xhouse", "house", SLIPS.extra + SLIPS.first_letter),
        ("hosital", "hospital", SLIPS.missing),
    ],
)
def test_costs_worked_by_hand(typed, meant, expected):
    assert cost(typed, meant) == pytest.approx(expected, abs=0.05)


def test_a_dropped_accent_is_one_cheap_slip():
    assert costs("nino", ["niño"])[0] == pytest.approx(SLIPS.wrong_accent, abs=1e-3)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("grafic", "graphic"), ("thort", "thought"), ("fing", "thing"), ("enouf", "enough")],
)
def test_another_spelling_of_one_sound_is_cheaper_than_a_wrong_letter(typed, meant):
    assert SLIPS.respelt < cost(typed, meant) < SLIPS.wrong


def test_an_unfinished_word_pays_nothing_for_the_rest():
    assert cost("huos", "household", finished=False) == pytest.approx(SLIPS.swap, abs=1e-3)


def test_letters_are_read_in_more_than_one_way():
    keys = set(map(key_number, TABLES.sounds.keys(b"cort", finished=True)))
    places = [ENGLISH.lexicon.words.find(word) - FIRST_WORD for word in ("caught", "sort", "cord")]
    assert set(TABLES.index.arrays["sound_keys"][places].tolist()) <= keys


WORDS = st.text("abestghé'", min_size=1, max_size=9)


@given(WORDS, st.lists(WORDS, min_size=1, max_size=5), st.booleans())
def test_a_cost_does_not_depend_on_the_other_candidates(typed, words, finished):
    together = costs(typed, words, finished)
    assert together == pytest.approx([costs(typed, [w], finished)[0] for w in words], abs=1e-3)
    is_free = [word == typed if finished else word.startswith(typed) for word in words]
    assert [each < 1e-3 for each in together] == is_free


SYMBOLS = st.integers(0, len(ENGLISH.lexicon) - 1) | st.sampled_from(
    [ENGLISH.lexicon.words.find(word) for word in ("the", "of", "one", "a", "is", "zebra", "it")]
)


@given(st.lists(st.tuples(SYMBOLS, SYMBOLS, SYMBOLS), min_size=1))
def test_many_probabilities_at_once_are_those_of_one_at_a_time(trigrams):
    expected = [ENGLISH.ngrams.probability((u, v), word) for u, v, word in trigrams]
    assert ENGLISH.ngrams.probabilities(*np.array(trigrams).T) == pytest.approx(expected, rel=1e-4)
