import pytest


def corrections(engine, text):
    [found] = engine.check(text)
    return found.corrections


def offers(engine, before):
    return [suggestion.text for suggestion in engine.suggest(before)]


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


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("thort", "thought"),
        ("fings", "things"),
        ("nuffing", "nothing"),
        ("hooj", "huge"),
        ("sope", "soap"),
        ("cort", "caught"),
        ("waid", "weighed"),
        ("dorter", "daughter"),
        ("bruvver", "brother"),
        ("byootiful", "beautiful"),
        ("oshun", "ocean"),
        ("nolij", "knowledge"),
        ("bifferent", "different"),
        ("teached", "taught"),
    ],
)
def test_a_word_spelt_by_ear_is_in_the_list(engine, typed, meant):
    assert meant in corrections(engine, typed)[:5]


@pytest.mark.parametrize(
    ("before", "meant"),
    [
        ("I need a fiz", "physical"),
        ("It is nes", "necessary"),
        ("We go to skoo", "school"),
        ("I have enuf", "enough"),
        ("He took a foto", "photograph"),
        ("I am not sert", "certain"),
        ("There was nuf", "nothing"),
    ],
)
def test_a_word_begun_by_ear_is_suggested(engine, before, meant):
    assert meant in offers(engine, before)


def test_an_own_word_is_found_by_its_sound(engine):
    engine.words.add("Phlaxicon")
    assert corrections(engine, "We use flaksicon here")[0] == "Phlaxicon"
