import subprocess
import sys

import pytest

from keyboard_app import Engine
from keyboard_app.languages.pack import Pack, shipped_packs
from keyboard_app.text.wordlists import shared_lists
from tests.probes import offered
from tests.typist import Typist

ENGLISH = "Thank you for the letter. I will be there on Monday with my sister.\n"
FRENCH = "Merci pour votre lettre. Je serai là lundi avec ma sœur.\n"
GERMAN = "Vielen Dank für den Brief. Ich bin am Montag mit meiner Schwester da.\n"
SPANISH = "Gracias por la carta. Estaré allí el lunes con mi hermana.\n"


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Yo creo que tambien", "también"),
        ("Nos vemos manan", "mañana"),
        ("Hola, ¿", "qué"),
        (SPANISH + "¿", "Qué"),
        (SPANISH + "¡Fel", "Feliz"),
        ("Tengo un gato neg", "negro"),
        ("Je suis deja", "déjà"),
        ("Je pense à ma soe", "sœur"),
        ("Je suis en ret", "retard"),
        ("Les droits de l'ho", "l'homme"),
        ("Les droits de l’ho", "l’homme"),
        (FRENCH + "l'Eur", "L'Europe"),
        ("Je suis sûr qu'", "qu'il"),
        ("Je vous parle d'ornitho", "d'ornithologie"),
        ("Je connais Ézéchiane. Je vous parle d'Eze", "d'Ézéchiane"),
        ("Ich lese eine neue zeitu", "Zeitung"),
        ("Ich gehe über die Strass", "Straße"),
        ("Das ist fur", "für"),
        ("Das Buch ist sehr dic", "dick"),
        ("Ich suche den Fahrradkellerschlüs", "Fahrradkellerschlüssel"),
        ("Das ist meine Lieblingstastat", "Lieblingstastatur"),
    ],
)
def test_a_fresh_profile_offers(engine, text, word):
    assert word in offered(engine, text, 3)


@pytest.mark.parametrize("text", ["Je vous parle de l'", "Je vous parle de l'b", "Il dit qu'"])
def test_an_elision_is_followed_by_a_vowel_or_h(engine, text):
    elided = [word for word in offered(engine, text, 40) if "'" in word]
    assert all(word.partition("'")[2][0].lower() in "aàâeéèêiîoôœuyh" for word in elided)
    assert len(elided) == len(set(elided))


def test_a_blocked_word_is_not_offered_after_an_elision(engine):
    engine.words.block("homme")
    assert "l'homme" not in offered(engine, "Les droits de l'ho", 20)


def test_forgetting_a_word_forgets_it_after_an_elision(engine):
    engine.learn("Je vous parle d'Ézéchiane, et je sais qu'Ézéchiane est là. ")
    assert engine.words.forget("Ézéchiane")
    assert engine.words.learned("chiane") == []


def test_an_elision_does_not_hide_a_word_of_harm(engine):
    assert not any("assassin" in word for word in offered(engine, "Je pense que tu es l'a", 500))
    assert "l'assassin" in offered(engine, "Je pense que tu es l'assass")


def test_the_tokenizer_knows_every_pack_s_elisions():
    heads = {head for code in shipped_packs() for head in Pack(code).writing.elisions}
    assert heads == set(shared_lists("tokens.txt")["elisions"])


@pytest.mark.parametrize(
    ("opened", "keys", "expected"),
    [
        ("Je voudrais savoir ", "pourquo\t?", "Je voudrais savoir pourquoi ?|"),
        ("Je voudrais savoir ", "pourquo\t.", "Je voudrais savoir pourquoi.|"),
        ("Je connais les droits de ", "l'homm\t", "Je connais les droits de l'homme |"),
        ("I would like to know ", "somethin\t?", "I would like to know something?|"),
        ("Hola, ", "¿dónd\t?", "Hola, ¿dónde?|"),
        ("Ich sage nur ", "„vielleich\t“", "Ich sage nur „vielleicht“|"),
    ],
)
def test_each_language_spaces_its_marks(engine, opened, keys, expected):
    typist = Typist(engine)
    typist.open(opened)
    typist.type(keys)
    assert typist.text == expected


def test_limited_languages_are_the_only_ones_used(engine):
    engine.profile.set_setting("languages", ["de", "fr"])
    assert {engine.languages.at(text).code for text in ("", SPANISH, ENGLISH)} <= {"de", "fr"}
    assert engine.languages.at(FRENCH).code == "fr"


@pytest.mark.parametrize("source", ["typed", "imported", "document"])
def test_a_user_s_languages_keep_out_of_each_other(engine, write, source):
    text = (ENGLISH + "We have a problem, and it is in the hand.\n") * 30
    text += (FRENCH + GERMAN + "Das Problem ist in der Hand von Zorvan.\n") * 60
    if source == "typed":
        engine.learn(text)
    elif source == "imported":
        engine.import_corpus(write("all.txt", text))
    page = text * (source == "document")
    for before, strangers in [
        ("Je voudrais un café. ", {"Thank", "We", "Vielen", "Ich", "Das"}),
        ("I would like a coffee. ", {"Merci", "Je", "Vielen", "Ich", "Das"}),
        ("Je voudrais un café, ", {"and", "the"}),
    ]:
        assert strangers.isdisjoint(offered(engine, page + before))
    assert "problem" in offered(engine, page + "This is not my prob")
    assert "Zorvan" in offered(engine, page + "Je voudrais voir Zor")


def test_a_slip_in_one_language_is_still_a_word_in_another(engine):
    engine.learn("Please send it to my new adresse. ")
    assert "adresse" in offered(engine, "Voici ma nouvelle adr")
    assert "adresse" not in offered(engine, "Here is my new adr")


def test_a_pack_is_not_read_until_its_language_is_written(tmp_path):
    code = (
        "import sys; from keyboard_app import Engine;"
        "sys.addaudithook(lambda event, of: event == 'open' and print(of[0]));"
        "engine = Engine(sys.argv[1]); engine.suggest(sys.argv[2]); engine.check(sys.argv[2]);"
        "engine.learn(sys.argv[2])"
    )
    text = ENGLISH + "The key to the door is under the zorblat. "
    assert ".npz" not in subprocess.check_output(
        [sys.executable, "-c", code, tmp_path, text], text=True
    )


def test_the_system_s_language_is_offered_from_the_first_key(tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr_FR")
    with Engine(tmp_path) as engine:
        assert "Bonjour" in offered(engine, "Bonj")
