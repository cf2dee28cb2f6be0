import pytest


def chance(engine, word, before):
    return engine.inspect.score(word, before).words[0][1]


@pytest.mark.parametrize(
    ("before", "word", "unrelated", "relative"),
    [
        ("I have to {} it all. Last week I ", "repair", "mend", "repaired"),
        ("I have to {} it all. Last week I ", "plan", "arrange", "planned"),
        ("Ich muss das alles noch {}. Gestern hat er es ", "prüfen", "testen", "prüft"),
    ],
)
def test_a_word_makes_its_other_forms_likelier(engine, before, word, unrelated, relative):
    after_word, after_other = (
        chance(engine, relative, before.format(w)) for w in (word, unrelated)
    )
    assert after_word > 1.5 * after_other


@pytest.mark.parametrize("way", ["typed", "imported"])
def test_a_word_calls_up_what_stood_near_it_in_the_users_writing(engine, write, way):
    filler = "It is as it was, and so it is to be. " * 3
    text = f"Ask Okafor about a boiler. {filler}Ask Lindqvist about a bonus. {filler}" * 3
    engine.learn(text) if way == "typed" else engine.import_corpus(write("notes.txt", text))
    for name, first, later in ("Okafor", "boiler", "bonus"), ("Lindqvist", "bonus", "boiler"):
        offered = [each.text for each in engine.suggest(f"{name} has seen this bo", 20)]
        assert offered.index(first) < offered.index(later)


def test_the_shares_of_a_favoured_word_still_sum_to_its_probability(engine):
    engine.learn("Ask Okafor about a new boiler. ")
    for each in engine.inspect.predictions("Okafor will repair it. He has seen the ", 50):
        assert min(each.sources.values()) >= 0
        assert sum(each.sources.values()) == pytest.approx(each.probability, rel=1e-3)
