"""What typing teaches the engine, and when."""

import pytest

from keyboard_app.session import ledger
from keyboard_app.session.field import Traits
from tests.typist import counts, offers_after


def test_a_finished_sentence_is_learned_once_it_is_left_alone(typist):
    typist.type("Roses bloom. Tulips")
    assert counts(typist.engine) == {}
    typist.leave_alone()
    assert counts(typist.engine) == {"roses": 1, "bloom": 1}


def test_a_line_without_a_full_stop_is_learned_once(typist):
    typist.type("Dear Sam,\n")
    typist.leave_alone()
    typist.type("Hello")
    typist.session.learner.learn_everything()
    assert counts(typist.engine) == {"dear": 1, "sam": 1, "hello": 1}


def test_a_repeated_typo_stays_underlined_and_is_never_offered(typist):
    typist.type("becuase " * 10 + "\n")
    typist.leave_alone()
    typist.type("it is bec")
    assert typist.offers[0] == "because"
    assert "becuase" not in typist.offers
    assert typist.underlined == ["becuase"] * 10
    assert "becuase" in str(typist.engine.words.review())


def test_a_new_name_is_offered_after_one_use(typist):
    typist.type("Zorvan Zo")
    assert "Zorvan" in typist.offers
    assert "Zorvan" in offers_after(typist, "Zo")


@pytest.mark.parametrize("typo", ["Wendesday", "Becuase"])
def test_a_capital_does_not_make_a_typo_a_name(typist, typo):
    typist.type(f"{typo} ")
    assert typist.underlined == [typo]
    assert typo not in offers_after(typist, typo[:4])


def test_a_capital_that_opened_a_sentence_is_not_the_words_own(typist):
    typist.type("Welcome home. " * 5)
    typist.leave_alone()
    typist.type("I want to wel")
    assert typist.offers[0] == "welcome"


def test_only_the_word_that_stands_is_counted(typist):
    typist.type("friendshi")
    typist.take("Friendships")
    typist.type("\b" * 6 + "ly \n")
    typist.leave_alone()
    assert counts(typist.engine) == {"friendly": 1}


def test_letters_that_undo_brings_back_are_still_the_users(typist):
    typist.type("tomo\t")
    typist.press("Ctrl+Z")
    typist.type("rrow\n")
    typist.leave_alone()
    assert counts(typist.engine) == {"tomorrow": 1}


def test_correcting_a_learned_sentence_takes_back_only_that_word(typist):
    typist.type("😀 Roses bloom early here.")
    typist.leave_alone()
    typist.press(*["Left"] * 6)
    typist.type("\b" * 5 + "late")
    typist.leave_alone()
    assert counts(typist.engine) == {"roses": 1, "bloom": 1, "late": 1, "here": 1}


def test_an_address_typed_with_a_long_pause_after_its_dot_is_taken_back(typist):
    typist.type("Write to quorbin.")
    typist.leave_alone()
    typist.type("smith@example.org")
    typist.session.learner.learn_everything()
    assert counts(typist.engine) == {"write": 1, "to": 1}


def test_a_field_that_is_not_learned_leaves_nothing(typist):
    typist.field.traits = Traits(learned=False)
    typist.type("Roses bloom. ")
    typist.leave_alone()
    typist.field.traits = Traits()
    typist.session.learner.learn_everything()
    assert counts(typist.engine) == {}


def test_words_far_from_the_caret_are_let_go_and_stay_counted_once(typist, monkeypatch):
    monkeypatch.setattr(ledger, "MOST_WORDS", 10)
    for _ in range(15):
        typist.type("Roses bloom early. ")
        typist.leave_alone()
        assert len(typist.session.learner._ledger._counted) <= 10
    typist.type("\b" * 7 + "late. ")
    typist.field.select(6, 6)
    typist.type("also ")
    typist.session.learner.learn_everything()
    assert counts(typist.engine) == {"roses": 15, "bloom": 15, "early": 14, "late": 1, "also": 1}


def test_typing_that_never_pauses_is_learned_straight_after_a_key(typist):
    agenda, now = typist.session.agenda, 0.0
    agenda.clock = lambda: now
    since_key = []
    typist.session.learner.learned.connect(lambda: since_key.append(now - pressed))
    for key in "Roses bloom in June. " * 8:
        typist.type(key)
        pressed = now
        while (wait := agenda.wait()) is not None and now + wait < pressed + 0.11:
            now += wait + 1e-9
            agenda.run()
        now = pressed + 0.11
    assert since_key
    assert max(since_key) < 0.02
