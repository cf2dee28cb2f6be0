import pytest

from keyboard_app import Engine
from tests.probes import bytes_on_disk, offered, typed_counts


def test_what_was_learned_is_there_tomorrow(user_data_dir):
    with Engine() as today:
        today.learn("Please feed the axolotl. ")
    with Engine() as tomorrow:
        assert tomorrow.profile.folder == user_data_dir
        assert offered(tomorrow, "Please feed the ")[0] == "axolotl"


def test_a_new_name_is_offered_after_one_use(engine):
    engine.learn("Zorvan ")
    assert offered(engine, "Zo")[0] == offered(engine, "I met zor")[0] == "Zorvan"


@pytest.mark.parametrize("typo", ["becuase", "Becuase", "Wendesday", "dorter", "stumik"])
def test_a_misspelling_waits_for_review(engine, typo):
    for _ in range(10):
        engine.learn(f"{typo} ")
    assert typo not in offered(engine, f"{typo} {typo[:4]}", 50)
    assert engine.words.review() == [typo]
    engine.words.add(typo)
    assert typo in offered(engine, f"so {typo[:4]}")
    assert engine.words.review() == []


def test_typing_an_unknown_word_once_does_not_clear_its_underline(engine):
    engine.learn("At the hosbidl. ")
    assert [found.word for found in engine.check("At the hosbidl.")] == ["hosbidl"]


def test_words_of_another_language_are_learned_like_any_others(engine):
    engine.learn("Wir haben gestern eine interessante Geschichte mit unseren Kindern gelesen. ")
    assert engine.words.review() == []
    assert "interessante" in offered(engine, "Wir haben gestern eine in")


def test_a_sentence_s_capital_is_not_the_word_s(engine):
    for _ in range(5):
        engine.learn("Welcome home. ")
    assert offered(engine, "I want to wel")[0] == "welcome"


def test_the_user_s_own_capitals_are_learned_but_not_a_missing_one(engine):
    for _ in range(5):
        engine.learn("Ask the Treasurer on monday. ")
    assert offered(engine, "Ask the ")[0] == "Treasurer"
    assert offered(engine, "by mond")[0] == "Monday"


def test_recent_habits_outweigh_old_ones(engine):
    for day in ["Monday"] * 20 + ["Friday"] * 12:
        engine.learn(f"See you on {day}. ")
    assert offered(engine, "See you on ")[:2] == ["Friday", "Monday"]


def test_only_the_text_is_counted_and_not_what_came_before(engine):
    engine.learn("brown fox", before="the quick ")
    counts = typed_counts(engine)
    assert counts["the quick brown fox"] == counts["brown"] == 1
    assert "quick" not in counts
    assert "the quick" not in counts


def test_unlearning_takes_back_the_counts_and_the_word(engine):
    engine.learn("I like my friendships. ")
    counts, suggestions = typed_counts(engine), offered(engine, "I like my ")
    engine.learn("Zorvan frend.", before="I like my ")
    engine.unlearn("Zorvan frend.", before="I like my ")
    assert (typed_counts(engine), offered(engine, "I like my ")) == (counts, suggestions)
    assert engine.words.review() == []
    assert "Zorvan" not in offered(engine, "Zor")


def test_unlearning_what_was_never_learned_changes_nothing(engine):
    engine.learn("one two")
    engine.unlearn("three four")
    assert typed_counts(engine) == {"one": 1, "two": 1, "one two": 1}


@pytest.mark.parametrize("way", ["typed", "imported"])
def test_no_piece_of_a_secret_is_stored(engine, write, way):
    text = (
        "login Xk9#mPq2 and 4111 1111 1111 1111 and password: Tulip42 and pin: begonia and "
        "zorvan@quuxmail.org or https://quuxsite.org/hidden.\n"
    )
    text += "That is all for today. " * 10 + "It was about COVID-19 and B2B.\n"
    engine.learn(text) if way == "typed" else engine.import_corpus([write("a.txt", text)])
    stored = bytes_on_disk(engine)
    assert b"covid-19" in stored
    for piece in (b"xk9", b"mpq2", b"4111 1", b"tulip", b"begonia", b"zorvan", b"quux", b"hidden"):
        assert piece not in stored
    assert "B2B" in offered(engine, "about COVID-19 and B")


def test_while_paused_a_correction_takes_nothing_back(engine):
    engine.learn("Zorvan")
    engine.profile.paused = True
    engine.learn("Zorvan")
    engine.unlearn("Zorvan")
    assert typed_counts(engine) == {"zorvan": 1}


def test_pausing_outlasts_a_restart(engine):
    engine.profile.paused = True
    with Engine(engine.profile.folder) as restarted:
        restarted.learn("Zorvan")
        assert restarted.profile.paused
        assert typed_counts(restarted) == {}
