import pytest

from keyboard_app.languages.pack import Pack, shipped_packs
from keyboard_app.models.followers import Source

BODY = "Dear Mrs Okafor,\n\nThe keys are with the neighbours.\n\n"


def offered(engine, before, count=3):
    return [suggestion.text for suggestion in engine.suggest(before, count)]


@pytest.mark.parametrize(
    ("before", "word"),
    [
        ("", "Dear"),
        ("Dear ", "Sir"),
        ("Dear ", "Ms"),
        ("Dear Sir or ", "Madam"),
        ("Happy New ", "Year"),
        ("Dear Mr Zielinski,\n\nI am ", "writing"),
        ("Hi Mark,\r\n\r\nI hope this email finds you ", "well"),
        (BODY + "Kind ", "regards"),
        (BODY + "Yours ", "sincerely"),
        ("If you have any questions, ", "please"),
        ("It takes about 20 ", "minutes"),
        ("I need to go to the ", "toilet"),
    ],
)
def test_a_new_user_is_offered_what_people_write(engine, before, word):
    assert word in offered(engine, before)


def test_a_greeting_belongs_to_the_start_of_the_page(engine):
    assert "Dear" not in offered(engine, "It rained all day. ", 5)
    assert "Dear" not in offered(engine, "It rained all day.\n", 5)


def test_a_letters_greeting_is_not_offered_again(engine):
    assert "dear" not in offered(engine, "Dear Dr Patel,\n\nI need to cancel my ", 5)


def test_what_the_everyday_text_gives_is_credited_to_the_language(engine):
    engine.learn("She regards it highly. ")
    first = engine.inspect.predictions(BODY + "Kind ")[0]
    assert first.sources[Source.GENERAL] > 0.8 * first.probability


def test_a_closing_belongs_to_the_start_of_a_line(engine):
    assert offered(engine, "It rained.\nKind ")[0] == "regards"
    assert offered(engine, "It rained. It was kind ")[0] == "of"


def test_a_comma_is_followed_by_what_suits_the_words_before_it(engine):
    for before in ("Naturally, ", "If the kettle is leaking, ", "When the swallows return, "):
        assert offered(engine, before)[0] not in ("and", "but")
    assert "and" in offered(engine, "The kettle is leaking badly, ")


@pytest.mark.parametrize("before", ["Dear Mr ", "Hi ", BODY + "Best wishes,\n"])
def test_the_stand_in_for_names_is_never_offered(engine, before):
    assert "NAME" not in offered(engine, before, 30)


def test_three_uses_of_the_users_own_wording_outweigh_the_usual_one(engine):
    assert offered(engine, BODY + "Kind ")[0] == "regards"
    for _ in range(3):
        engine.learn("Kind thoughts,\n", BODY)
    assert offered(engine, BODY + "Kind ")[0] == "thoughts"


def test_a_blocked_word_stays_out(engine):
    engine.words.block("regards")
    assert "regards" not in offered(engine, BODY + "Kind ", 30)


def test_the_other_spelling_stays_out(engine):
    engine.profile.set_setting("spelling", "american")
    assert "favourite" not in offered(engine, "My favo", 5)


def test_words_of_the_same_topic_are_favoured(engine):
    def chance(before):
        suggestions = engine.suggest(f"{before} I need a new s", 5000)
        return next(each.probability for each in suggestions if each.text == "saucepan")

    kitchen = "The soup boiled over on the stove, and the onions burnt in the oven."
    garage = "The engine stalled on the motorway, and the brakes failed near the garage."
    assert chance(kitchen) > 5 * chance(garage)


@pytest.mark.parametrize("code", shipped_packs())
@pytest.mark.parametrize("group", ["everyday", "topics", "vectors"])
def test_shipped_groups_are_in_their_lexicons_numbers(code, group):
    pack = Pack(code)
    assert pack.numbered(group).keys() == pack.arrays(group).keys()


@pytest.mark.parametrize("before", ["It is Tom's ", "We met at Zorvan's "])
def test_a_possessive_is_not_followed_by_what_follows_a_name(engine, before):
    assert engine.suggest(before)[0].text != "and"
