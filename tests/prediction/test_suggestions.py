import subprocess
import sys
from itertools import islice, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keyboard_app import Engine
from tests.probes import offered


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("How are ", "you"),
        ("See you Tomo", "Tomorrow"),
        ("SEE YOU TOMO", "TOMORROW"),
        ("Done. th", "The"),
        ("so i'm", "I'm"),
        ("on monday", "Monday"),
        ("in london", "London"),
        ("my iph", "iPhone"),
        ("at nas", "NASA"),
        ("in the United ", "States"),
        ("e.g. th", "the"),
        ("Acme Ltd. shou", "should"),
        ("## Intr", "Introduce"),
        ("1. Th", "The"),
        ("He said, “th", "The"),
        ('a "smil', "smile"),
        ("Excell", "Excellent"),
        ("the hospi", "hospital"),
        ("I cant", "can't"),
        ("Sorry im", "I'm"),
        ("Ill", "I'll"),
        ("Tomorrow I’", "I’ll"),
        ("We'", "We'll"),
        ("I'L", "I'LL"),
        ("Ask O’", "O’Brien"),
        ("Ask O’B", "O’Brien"),
        ("Ipa", "iPad"),
        ("Ebay", "eBay"),
        ("THi", "This"),
        ("two TV", "TVs"),
        ("THANK YOU VERY ", "MUCH"),
        ("THANK YOU VERY M", "MUCH"),
        ("Dear Mr sm", "Smith"),
        ("Ask Dr. sm", "Smith"),
        ("I met Da", "David"),
        ("We flew to | Francisco", "San"),
        ("thank | very much", "you"),
    ],
)
def test_a_fresh_profile_offers(engine, text, word):
    assert word in offered(engine, text, 3)


@pytest.mark.parametrize(
    "text",
    [
        "We met in 202",
        "jo@exa",
        "jo@exa.",
        "www.example.",
        "jo@",
        "the 2n",
        "3.5",
        "bob.smith@",
        "see https://exam",
        "password: tu",
        pytest.param("x" * 10**6, id="huge"),
    ],
)
def test_nothing_is_offered_inside_what_is_not_a_word(engine, text):
    assert offered(engine, text) == []


@pytest.mark.parametrize("source", ["typed", "imported", "document"])
@pytest.mark.parametrize(
    ("word", "typed"),
    [
        ("Émile", "Emi"),
        ("Zoë", "Zoe"),
        ("Straßer", "Strass"),
        ("Bérénice", "Béren"),
        ("Łukasz", "Luk"),
    ],
)
def test_accents_need_not_be_typed(engine, write, source, word, typed):
    text = f"I met {word} there. We like {word} a lot.\n"
    if source == "typed":
        engine.learn(text)
    elif source == "imported":
        engine.import_corpus(write("letter.txt", text))
    assert offered(engine, text * (source == "document") + f"I met {typed}").count(word) == 1


@pytest.mark.parametrize(("name", "typed"), [("Émile", "Emi"), ("Çelik", "Cel")])
def test_a_name_typed_once_is_found_without_its_accent_in_a_new_place(engine, name, typed):
    engine.learn(f"I met {name} today. ")
    assert name in offered(engine, typed)


@pytest.mark.parametrize("typed", ["O'B", "O'N", "D'"])
def test_an_apostrophe_after_the_first_letter_is_meant(engine, typed):
    assert {word[: len(typed)] for word in offered(engine, f"Ask {typed}")} == {typed}


def test_the_word_just_typed_is_not_offered_again(engine):
    assert "hello" not in offered(engine, "hello ", 3)
    assert "the" not in offered(engine, "on the")


def test_a_sure_completion_is_not_padded_with_far_fetched_slips(engine):
    assert offered(engine, "My Siobh") == ["Siobhan"]


def test_the_open_document_s_words_are_offered_on_both_sides(engine):
    page = "We met Zorvan at noon.\n" + "Then we ate and talked for a while.\n" * 300
    assert "Zorvan" in offered(engine, page + "Zo")
    assert "Zorvan" in offered(engine, "Zo|\n" + page)
    assert "Zorvan" not in offered(engine, "Zo")


def test_a_secret_in_the_open_document_is_not_offered(engine):
    assert "zorvanit" not in offered(engine, "password:\nzorvanit\nsay zorv")


def test_one_spelling_variety_can_be_chosen(engine):
    assert {"colour", "color"} <= set(offered(engine, "the colo", 20))
    engine.profile.set_setting("spelling", "british")
    assert {"colour", "color"} & set(offered(engine, "the colo", 20)) == {"colour"}


@pytest.mark.parametrize("text", ["", "how are ", "how are y", "it is Th", "a | job"])
def test_the_whole_distribution_sums_to_one(engine, text):
    engine.learn("How are you? It is a good job. ")
    engine.words.block("you")
    before, _, after = text.partition("|")
    probabilities = [each.probability for each in engine.suggest(before, 10**6, after)]
    assert sum(probabilities) == pytest.approx(1, abs=1e-4)
    assert probabilities == sorted(probabilities, reverse=True)


@settings(max_examples=25)
@given(st.integers(2000, 2600), st.sampled_from(["We sent the letter that you asked for.", "no"]))
def test_a_text_that_only_repeats_itself_still_gets_probabilities(tmp_path_factory, caret, unit):
    text = " ".join([unit] * (4600 // len(unit)))
    with Engine(tmp_path_factory.mktemp("profile")) as engine:
        assert all(
            0 < each.probability <= 1 for each in engine.suggest(text[:caret], 5, text[caret:])
        )


def test_earlier_calls_do_not_change_the_list(engine):
    text = "Zorvan wrote to the ba"
    first = engine.suggest(text)
    for other in (text + "n", "ZORVAN and Bazqux, ", text[:-1], ""):
        engine.suggest(other)
        engine.prepare(other)
    assert engine.suggest(text) == first


def test_the_engine_imports_no_qt(tmp_path):
    code = (
        "import sys; from keyboard_app import Engine;"
        "Engine(sys.argv[1]).suggest('a'); assert 'PySide6' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code, tmp_path]).returncode == 0


def test_a_word_with_thousands_of_followers_keeps_its_usual_ones_and_its_count(engine, write):
    syllables = islice(product("bdgklmnr", "aeiou", repeat=3), 4000)
    names = ["Zo" + "".join(letters) for letters in syllables]
    lines = [f"Ask {name} now." for name in names] + ["Ask Quillon now."] * 500
    engine.import_corpus(write("asks.txt", "\n".join(lines)))
    assert "Quillon" in offered(engine, "So ask ")
    assert names[-1] in offered(engine, f"So ask {names[-1][:-1]}")
    [evidence] = engine.inspect.explain("Quillon", "So ask ").evidence
    assert (evidence.count, evidence.total) == (500, 4500)
