import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.languages.lexicon import pack
from keyboard_app.spelling.channel import Channel

CHANNEL = Channel()


def corrections(engine, text):
    [found] = engine.check(text)
    return found.corrections


def offers(engine, before):
    return [suggestion.text for suggestion in engine.suggest(before)]


def cost(typed, meant, finished=True):
    return CHANNEL.costs(typed, pack([meant]), np.array([False]), finished)[0]


@pytest.mark.parametrize(
    ("typed", "meant", "expected"),
    [
        ("house", "house", 0),
        ("huose", "house", CHANNEL.swap),
        ("leter", "letter", CHANNEL.missing_double),
        ("untill", "until", CHANNEL.extra_double),
        ("dont", "don't", CHANNEL.missing_apostrophe),
        ("houde", "house", CHANNEL.wrong_key),
        ("kat", "cat", CHANNEL.wrong_same_sound + CHANNEL.first_letter),
        ("grafic", "graphic", CHANNEL.wrong_same_sound),
        ("acomodate", "accommodate", 2 * CHANNEL.missing_double),
    ],
)
def test_costs_worked_by_hand(typed, meant, expected):
    assert cost(typed, meant) == pytest.approx(expected, abs=1e-4)


def test_an_unfinished_word_pays_nothing_for_the_rest():
    assert cost("huos", "household", finished=False) == pytest.approx(CHANNEL.swap, abs=1e-4)


WORDS = st.text("abest'", min_size=1, max_size=9)


@given(WORDS, st.lists(WORDS, min_size=1, max_size=5))
def test_a_cost_does_not_depend_on_the_other_candidates(typed, words):
    together = CHANNEL.costs(typed, pack(words), np.zeros(len(words), bool))
    assert together == pytest.approx([cost(typed, word) for word in words], abs=1e-3)
    assert [each < 1e-3 for each in together] == [word == typed for word in words]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("a big hoyse", "house"),
        ("it is fonetik", "phonetic"),
        ("I like it alot", "a lot"),
        ("I didnt go", "didn't"),
        ("Tommorow we go", "Tomorrow"),
        ("NOT TOMMOROW", "TOMORROW"),
        ("see you in febuary", "February"),
        ("it dosn’t work", "doesn’t"),
        ("my freind’s dog", "friend’s"),
        ("a regular octohedron", "octahedron"),
    ],
)
def test_the_first_correction(engine, text, meant):
    assert corrections(engine, text)[0] == meant


def test_both_sides_choose_between_corrections(engine):
    assert corrections(engine, "I would like a peice of cake")[0] == "piece"
    assert corrections(engine, "They signed a peice treaty")[0] == "peace"


def test_the_users_phrases_choose_too(engine):
    assert corrections(engine, "Send the blue fom today")[0] != "foam"
    engine.learn("Send the blue foam today. " * 5)
    assert corrections(engine, "Send the blue fom today")[0] == "foam"


def test_blocked_and_obscene_words_are_never_corrections(engine):
    assert "moist" in corrections(engine, "a moisst cake")
    engine.words.block("Moist")
    assert "moist" not in corrections(engine, "a moisst cake")
    assert not any("fuck" in text for text in corrections(engine, "the fukcing thing"))


@pytest.mark.parametrize(
    ("before", "meant"),
    [
        ("I dont", "don't"),
        ("I left beca", "because"),
        ("I left becu", "because"),
        ("I left bicos", "because"),
        ("of high qwal", "quality"),
        ("see you tomm", "tomorrow"),
    ],
)
def test_suggestions_survive_a_slip(engine, before, meant):
    assert offers(engine, before)[0] == meant


def test_likely_completions_keep_their_places(engine):
    assert all(text.startswith("wor") for text in offers(engine, "It is the wor"))


def test_a_slip_offers_no_word_twice_and_no_blocked_word(engine):
    engine.words.block("because")
    found = offers(engine, "I left becu")
    assert len(set(found)) == len(found) == 5
    assert "because" not in found
