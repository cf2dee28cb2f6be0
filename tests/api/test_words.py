import pytest

from keyboard_app import Engine, KeyboardError
from tests.probes import bytes_on_disk, offered, typed_counts

TEXT = "The zorblat sings. We like Zorblat's songs and ZORBLAT too. "


def test_a_forgotten_word_is_gone_from_everything_and_can_be_taught_again(engine, write):
    engine.learn(TEXT)
    engine.words.add("zorblat")
    engine.import_corpus([write("on.txt", TEXT)])
    engine.import_corpus([write("off.txt", "A zorblat came by.")])
    engine.corpora.switch("off.txt", False)
    assert b"zorblat" in bytes_on_disk(engine)

    engine.words.forget("Zorblat")
    assert b"zorblat" not in bytes_on_disk(engine)
    assert not any("zorblat" in word.lower() for word in offered(engine, TEXT + "zorb"))
    counts = typed_counts(engine)
    assert counts["songs and"] == 1
    assert "the sings" not in counts
    with Engine(engine.profile.folder) as restarted:
        assert "zorblat" not in offered(restarted, "the zorb")
    engine.learn("A zorblat. ")
    assert "zorblat" in offered(engine, "the zorb")


@pytest.mark.parametrize(
    "remove", [lambda e: e.words.forget("zorblat"), lambda e: e.profile.erase()]
)
def test_what_a_second_window_removes_is_not_offered_or_written_back(engine, remove):
    engine.learn("The zorblat sings. ")
    assert "zorblat" in offered(engine, "The zorblat sings. The zorb")
    with Engine(engine.profile.folder) as second:
        remove(second)
    assert "zorblat" not in offered(engine, "The zorblat sings. The zorb")
    engine.learn("The bird sings. ")
    engine.learn("sings again.", before="The zorblat ")
    assert b"zorblat" not in bytes_on_disk(engine)


def test_a_blocked_word_is_offered_in_no_letter_case(engine):
    engine.words.block("Moist")
    for _ in range(5):
        engine.learn("a moist cake ")
    for text in ("a ", "a mois", "Mois", "MOIS", "moist moi"):
        assert "moist" not in map(str.lower, offered(engine, text, 50))
    engine.words.unblock("moist")
    assert offered(engine, "a mois")[0] == "moist"


def test_a_dictionary_word_is_offered_as_it_was_added(engine):
    engine.words.add("QuuxCorp")
    assert offered(engine, "at quux")[0] == "QuuxCorp"
    engine.words.remove("quuxcorp")
    assert engine.words.dictionary() == []
    assert "QuuxCorp" not in offered(engine, "at quux")


def test_learned_words_can_be_searched(engine, write):
    engine.learn("the cat met Zorvan and the dog")
    engine.import_corpus([write("a.txt", "I saw Zorvan")])
    [found] = engine.words.learned("ORV")
    assert (found.text, found.typed, found.imported) == ("Zorvan", 1, 1)
    assert engine.words.learned(new_only=True) == [found]
    assert engine.words.learned("%") == []


def test_abbreviations(engine):
    engine.words.abbreviate("addr", "1 High Street\nLeeds")
    assert engine.words.expansion("Addr") == "1 High Street\nLeeds"
    engine.words.unabbreviate("addr")
    assert engine.words.abbreviations() == {}


@pytest.mark.parametrize("bad", ["", "two words", "12", "'; DROP TABLE words"])
def test_only_a_word_goes_on_a_list(engine, bad):
    with pytest.raises(KeyboardError, match="not a single word"):
        engine.words.block(bad)


@pytest.mark.parametrize(
    ("forgotten", "gone"),
    [
        ("it's", {"it's"}),
        ("it", {"it"}),
        ("Let", {"let"}),
        ("dog", {"dog", "dog's"}),
        ("dog’s", {"dog's"}),
    ],
)
def test_forgetting_takes_a_word_and_its_possessive_and_no_other(engine, forgotten, gone):
    words = {"it", "it's", "let", "let's", "dog", "dog's"}
    engine.learn(" ".join(sorted(words)) + ". ")
    engine.words.forget(forgotten)
    assert {word for word in words if not engine.words.times_typed(word)} == gone


def test_blocking_hides_a_possessive_but_not_a_contraction(engine):
    engine.learn("So let's see the dog's bowl. ")
    for word in ("let", "dog"):
        engine.words.block(word)
    assert "let's" in offered(engine, "So le")
    assert "dog's" not in offered(engine, "see the do", 50)
