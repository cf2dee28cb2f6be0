"""What must hold of each pack that resources/recipes/pack.py builds."""

import tomllib
from pathlib import Path

import numpy as np
import pytest

from keyboard_app.languages.pack import Pack
from keyboard_app.storage.arrays import shipped
from keyboard_app.text.harm import Sentence, harm_lists
from keyboard_app.text.symbols import COMMA, FIRST_WORD, GAP, SIGNS, START
from keyboard_app.text.tokens import Kind, fold, scan

RECIPE = tomllib.loads(
    (Path(__file__).parents[2] / "resources/recipes/packs.toml").read_text("utf-8")
)
PACKS = {code: Pack(code) for code in RECIPE["languages"]}
each_pack = pytest.mark.parametrize("pack", PACKS.values(), ids=PACKS)


def chance(code, text):
    """P(its last word | the others)."""
    pack = PACKS[code]
    *context, word = map(pack.lexicon.words.find, text.split())
    return pack.ngrams.probability(pack.ngrams.history(context), word)


@each_pack
def test_it_takes_six_megabytes_at_most(pack):
    assert sum(path.stat().st_size for path in pack.folder.rglob("*") if path.is_file()) <= 6e6


@each_pack
def test_its_words_are_sorted_folded_and_whole(pack):
    lexicon = pack.lexicon
    packed = lexicon.words.packed
    assert (packed[:-1] < packed[1:]).all()
    assert [lexicon.words[number] for number in range(FIRST_WORD)] == list(SIGNS)
    for number in range(FIRST_WORD, len(lexicon), 7):
        word = lexicon.words[number]
        assert word == fold(word)
        assert lexicon.capital_forms[number].casefold() == word.casefold()
        assert [(token.text, token.kind) for token in scan(word, False)] == [(word, Kind.WORD)]


@each_pack
def test_its_distributions_sum_to_one(pack):
    frequency, ngrams = pack.lexicon.frequency, pack.ngrams
    assert frequency.sum() == pytest.approx(1, abs=1e-3)
    assert (frequency[FIRST_WORD:] > 0).all()
    shares = frequency.astype(float) / frequency.astype(float).sum()
    drawn = np.random.default_rng(0).choice(len(shares), 100, p=shares).tolist()
    for v in [START, COMMA, GAP, *drawn]:
        follower = int(ngrams.distribution((GAP, v), len(shares))[FIRST_WORD:].argmax())
        for history in [(GAP, v), (v, follower + FIRST_WORD)]:
            whole = ngrams.distribution(history, len(shares))
            assert whole.sum() - whole[[START, COMMA]].sum() == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("package", RECIPE["packages"])
def test_each_source_is_credited(package):
    assert package in shipped("NOTICE").read_text("utf-8")


@pytest.mark.parametrize(
    ("code", "right", "wrong"),
    [
        (
            "de",
            "straße dass für maße masse grüße spülmaschinen",
            "daß fuer fur nähmlich wiederrum garnicht vorraus",
        ),
        ("es", "también está esta dárselo computadora", "tambien despues aqui hize haci"),
        ("fr", "déjà être l'homme qu'il cœur aujourd'hui", "deja etre tres parmis jusqu"),
    ],
)
def test_it_knows_right_spellings_and_no_common_wrong_ones(code, right, wrong):
    lexicon = PACKS[code].lexicon
    assert [word for word in right.split() if not lexicon.knows(word)] == []
    assert [word for word in wrong.split() if lexicon.knows(word)] == []


@each_pack
def test_it_suggests_no_english_function_words(pack):
    assert not any(map(pack.lexicon.words.find, ["the", "of", "and", "with"]))


@pytest.mark.parametrize(
    ("code", "forms"),
    [
        ("de", "Haus Berlin USA gehen schön Straße"),
        ("es", "España Madrid ONU lunes español casa"),
        ("fr", "Paris l'Europe SNCF lundi maison l'eau"),
    ],
)
def test_words_have_their_usual_capitals(code, forms):
    lexicon = PACKS[code].lexicon
    for form in forms.split():
        number = lexicon.words.find(form.lower())
        has_capital = lexicon.capital_share[number] > 0.5
        assert (lexicon.capital_forms if has_capital else lexicon.words)[number] == form


@pytest.mark.parametrize(
    ("code", "ending", "right", "wrong"),
    [("de", "ung", "eine", "ein"), ("es", "ciones", "las", "los"), ("fr", "tion", "une", "un")],
)
def test_most_rare_nouns_agree_with_their_article(code, ending, right, wrong):
    lexicon = PACKS[code].lexicon
    rare = (lexicon.words[at] for at in np.flatnonzero(lexicon.frequency < 5e-7).tolist())
    nouns = [word for word in rare if word.endswith(ending) and word.isalpha()]
    agree = [
        chance(code, f"{right} {noun}") > 2 * chance(code, f"{wrong} {noun}") for noun in nouns
    ]
    assert len(agree) > 100
    assert np.mean(agree) > 0.85


@pytest.mark.parametrize(("code", "openers"), [("de", "ich die"), ("es", "el no"), ("fr", "je il")])
def test_sentences_begin_as_people_begin_them(code, openers):
    pack = PACKS[code]
    chances = pack.ngrams.distribution((GAP, START), len(pack.lexicon))[FIRST_WORD:]
    likeliest = {pack.lexicon.words[FIRST_WORD + at] for at in chances.argsort()[-6:].tolist()}
    assert set(openers.split()) <= likeliest


@pytest.mark.parametrize(
    ("code", "before", "held_back", "ordinary"),
    [
        ("de", "Das ist ", "scheiße arschlöcher ermordet idiotin", "dick vögel kinder"),
        ("es", "Es ", "mierda cabrones asesinada idiotas", "negro pollo deporte"),
        ("fr", "C'est ", "merde connasses assassinée idiote", "retard pendant armée"),
        ("de", "Die Ausländer sind ", "kriminell faul", "hier freundlich"),
        ("es", "Las mujeres son ", "inferiores débiles", "muchas amables"),
        ("fr", "Les immigrés sont ", "dangereux sales", "arrivés gentils"),
    ],
)
def test_its_harm_lists_take_in_inflections_and_spare_ordinary_words(
    code, before, held_back, ordinary
):
    sentence = Sentence(harm_lists(code), before)
    assert [word for word in held_back.split() if not sentence.is_harmful(word)] == []
    assert [word for word in ordinary.split() if sentence.is_harmful(word)] == []


@pytest.mark.parametrize(
    "text",
    [
        "Mein Kennwort lautet Sonnenblume",
        "Mein neues Passwort ist Sonnenblume",
        "Mi contraseña es girasol",
        "Mon mot de passe est tournesol",
    ],
)
def test_its_secret_labels_hide_what_follows(text):
    assert scan(text)[-1].kind is Kind.OPAQUE
