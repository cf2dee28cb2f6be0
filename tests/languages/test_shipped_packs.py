"""What must hold of each pack that resources/recipes/pack.py builds."""

import tomllib
from pathlib import Path

import numpy as np
import pytest

from keyboard_app.languages.pack import Pack
from keyboard_app.storage.arrays import shipped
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
        ("de", "straße dass für maße masse grüße spülmaschinen", "daß fuer fur nähmlich wiederrum"),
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
    ("code", "right", "wrong"),
    [
        ("de", "eine gießkanne", "ein gießkanne"),
        ("es", "unas cigüeñas", "unos cigüeñas"),
        ("fr", "une brouette", "un brouette"),
    ],
)
def test_rare_words_agree_with_their_article(code, right, wrong):
    assert chance(code, right) > 3 * chance(code, wrong)
