import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app import Engine, KeyboardError
from tests.probes import offered

ENGLISH = "Thank you for the letter. I will be there on Monday with my sister.\n"
FRENCH = "Merci pour votre lettre. Je serai là lundi avec ma sœur.\n"
GERMAN = "Vielen Dank für den Brief. Ich bin am Montag mit meiner Schwester da.\n"
SPANISH = "Gracias por la carta. Estaré allí el lunes con mi hermana.\n"
ITALIAN = "Grazie per la lettera. Non so ancora se posso venire con mia sorella.\n"
RUSSIAN = "Спасибо за письмо. Я приеду в понедельник с сестрой.\n"


def languages_along(engine, text, start=0):
    ends = (word.end() for word in re.finditer(r"\S+\s", text) if word.end() > start)
    return [engine.languages.at(text[:end]).code for end in ends]


@pytest.mark.parametrize(
    ("before", "code"),
    [
        ("", "en"),
        ("Je voudrais ", "fr"),
        ("Bonjour ", "fr"),
        ("Hola, ", "es"),
        ("Sehr geehrte ", "de"),
        ("Это", "ru"),
        (ITALIAN, "it"),
        (ENGLISH + "Je voudrais un ", "fr"),
        (FRENCH + "I would like ", "en"),
        (GERMAN + "\n\n12.\n", "de"),
        (SPANISH + "1234 5678\n" * 100, "es"),
    ],
)
def test_the_language_is_the_paragraph_s_or_else_the_earlier_text_s(engine, before, code):
    assert engine.languages.at(before).code == code


@pytest.mark.parametrize(
    ("before", "text", "code"),
    [
        ("", "Pour the milk into a jug. ", "en"),
        ("", "im going out, dont wait ", "en"),
        ("", "José Luis García came to see us. ", "en"),
        (ENGLISH, "Los Angeles has a certain joie de vivre, and a de facto siesta. ", "en"),
        (ENGLISH, "Bonjour is what Jürgen Müller said in Москва. ", "en"),
        (FRENCH, "Nous avons vu The Lord of the Rings ce week-end avec John Smith. ", "fr"),
        (GERMAN, "Das Meeting im Home Office war okay, see you heißt bis bald. ", "de"),
        (SPANISH, "Vimos a Bruce Springsteen en el show de New York. ", "es"),
    ],
)
def test_a_name_or_a_borrowed_word_does_not_change_it(engine, before, text, code):
    assert set(languages_along(engine, before + text, len(before))) == {code}


@pytest.mark.parametrize(
    ("before", "after", "code"),
    [("", "\n\n" + FRENCH, "fr"), (ENGLISH, GERMAN, "de"), (ENGLISH, "\n" + GERMAN, "en")],
)
def test_at_a_paragraph_s_start_the_rest_of_it_tells(engine, before, after, code):
    assert engine.languages.at(before, after).code == code


def test_the_answer_depends_on_the_text_alone(tmp_path):
    words = (ENGLISH + FRENCH + RUSSIAN + SPANISH).replace("\n", "\n ").split(" ")
    with Engine(tmp_path) as engine:

        @given(st.lists(st.sampled_from(words), max_size=120).map(" ".join))
        def check(text):
            for end in range(0, len(text), 3):
                engine.languages.at(text[:end])
            typed_so = engine.languages.at(text)
            engine.languages.at("Something else. ")
            assert engine.languages.at(text) == typed_so

        check()


@pytest.mark.parametrize(
    ("name", "code"), [("de_AT.UTF-8", "de"), ("fr:en", "fr"), ("C.UTF-8", "en"), ("th_TH", "en")]
)
def test_an_empty_page_is_in_the_system_s_language(tmp_path, monkeypatch, name, code):
    monkeypatch.setenv("LANGUAGE", name)
    with Engine(tmp_path) as engine:
        assert engine.languages.at("").code == code
        assert engine.languages.at("I would like ").code == "en"


def test_a_fixed_language_holds_in_every_engine(engine):
    with Engine(engine.profile.folder) as other:
        engine.profile.set_setting("language", "en")
        assert "the" in offered(other, ITALIAN + "Io th")
        assert other.check(ITALIAN)
        engine.profile.set_setting("language", None)
        assert "the" not in offered(other, ITALIAN + "Io th")


@pytest.mark.parametrize(("name", "value"), [("language", "xx"), ("languages", "en")])
def test_a_language_without_a_pack_cannot_be_chosen(engine, name, value):
    with pytest.raises(KeyboardError, match="en"):
        engine.profile.set_setting(name, value)


@pytest.mark.parametrize("source", ["typed", "imported"])
@pytest.mark.parametrize(
    ("text", "typed", "word"), [(ITALIAN, "sor", "sorella"), (RUSSIAN, "сес", "сестрой")]
)
def test_without_a_pack_only_the_user_s_words_of_that_language_are_offered(
    engine, write, source, text, typed, word
):
    assert word in offered(engine, f"{text[:-2]} {typed}")
    known = (ENGLISH + "We should think about something thoroughly different.\n") * 5 + text * 2
    engine.learn(known) if source == "typed" else engine.import_corpus(write("all.txt", known))
    opening = " ".join(text.split()[:8]) + " "
    assert word in offered(engine, opening + typed)
    own = set(re.findall(r"\w+", text.lower()))
    for before in (opening, opening + "th", ENGLISH + opening + "w", text):
        assert {each.lower() for each in offered(engine, before, 50)} <= own | {"monday", "i"}
    assert engine.check(text) == []
    assert engine.words.review() == []


def test_a_sentence_in_another_language_is_not_underlined(engine):
    text = f"{ENGLISH} {ENGLISH} {ITALIAN} It was wierd.".replace("\n", "")
    assert [each.word for each in engine.check(text)] == ["wierd"]
