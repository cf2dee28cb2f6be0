from itertools import product

import pytest


def offers(engine, before):
    return [suggestion.text for suggestion in engine.suggest(before)]


def underlined(engine, text):
    return [found.word for found in engine.check(text)]


def test_a_misspelling_is_not_learned_however_often_it_is_typed(engine):
    for _ in range(10):
        engine.learn("becuase ")
    assert offers(engine, "just bec")[0] == "because"
    assert "becuase" not in offers(engine, "just becu")
    assert underlined(engine, "just becuase") == ["becuase"]
    assert engine.words.review() == ["becuase"]
    engine.words.add("becuase")
    assert underlined(engine, "just becuase") == []


@pytest.mark.parametrize("typo", ["Wendesday", "Becuase", "Febuary", "alot", "qwal"])
def test_a_typo_is_not_taken_for_a_name(engine, typo):
    engine.learn(f"{typo} ")
    assert underlined(engine, f"and {typo} ") == [typo]
    assert typo not in offers(engine, f"and {typo[:-1]}")
    assert engine.words.review() == [typo]


@pytest.mark.parametrize("word", ["Zorvan", "zorblat", "COVID-19", "B2B", "Zorvan's", "apixaban"])
def test_a_new_name_or_term_is_learned_at_once(engine, word):
    engine.learn(f"We like {word} ")
    assert word in offers(engine, f"We like {word[:2]}")
    assert underlined(engine, f"We like {word}") == []
    assert engine.words.review() == []


def test_a_learned_name_is_a_correction_until_it_is_forgotten(engine):
    engine.learn("I met Zorvan today. " * 3)
    [found] = engine.check("I met Zorvna today")
    assert found.corrections[0] == "Zorvan"
    assert "Zorvan" in offers(engine, "I met Zrov")
    engine.words.forget("Zorvan")
    assert engine.check("I met Zorvna today") == []


def test_a_learned_name_outranks_a_slip_for_a_common_word(engine, write):
    engine.import_corpus(write("trip.txt", "We sailed with Zorvan to the harbour."))
    assert offers(engine, "Zor")[0] == "Zorvan"


def test_a_term_that_is_frequent_in_the_corpora_is_no_typo(engine, write):
    assert underlined(engine, "the mutexed part") == ["mutexed"]
    files = [
        write(f"notes/{n}.txt", f"Part {n} has a mutexed queue, number {n}, becuase it must.")
        for n in range(20)
    ]
    engine.import_corpus(files)
    engine.learn("The mutexed part. ")
    assert "mutexed" in offers(engine, "has a mut")
    assert engine.words.review() == []
    assert underlined(engine, "the mutexed part, becuase") == ["becuase"]


def test_a_typed_name_is_a_correction_among_thousands_of_imported_words(engine, write):
    made_up = ["".join(parts) for parts in product(["ka", "zu", "vo", "xi", "pe"], repeat=5)]
    engine.import_corpus(write("many.txt", " ".join(made_up * 2)))
    engine.learn("I met Zorvan today. ")
    [found] = engine.check("I met zorvna today")
    assert found.corrections[0] == "Zorvan"


def test_an_imported_misspelling_is_not_a_correction(engine, write):
    engine.import_corpus(write("old.txt", "It is definately true."))
    [found] = engine.check("It is definatly true")
    assert found.corrections[0] == "definitely"
    assert "definately" not in found.corrections


def test_foreign_words_are_learned_like_any_others(engine):
    text = "Je voudrais vous donner un exemple de notre nouvelle adresse pour les vacances. "
    engine.learn(text)
    assert engine.words.review() == []
    assert "exemple" in offers(engine, "Je voudrais vous donner un ex")
