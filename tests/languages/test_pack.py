import runpy
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

from keyboard_app import KeyboardError
from keyboard_app.languages.pack import Pack
from keyboard_app.models.unigrams import Interpolation
from keyboard_app.text.symbols import FIRST_WORD, FULL_STOP, GAP


@pytest.fixture(scope="module")
def english():
    return Pack("en")


@pytest.fixture
def copied(english, tmp_path, monkeypatch):
    """A copy of the English pack, which the engine then reads."""
    monkeypatch.setattr("keyboard_app.languages.pack.shipped", lambda name: tmp_path / name)
    return shutil.copytree(english.folder, tmp_path / "packs" / "en")


def history(pack, text):
    return pack.ngrams.history([pack.lexicon.words.find(word) for word in text.split()])


def test_it_keeps_its_source_s_probabilities(english):
    you = english.lexicon.words.find("you")
    chance = english.ngrams.probability(history(english, "how are"), you)
    assert chance == pytest.approx(0.604, rel=0.02)


@pytest.mark.parametrize("context", ["", "the", "how are", "purple walrus"])
def test_prediction_and_spelling_read_one_distribution_that_sums_to_one(english, context):
    ngrams, ending, size = english.ngrams, history(english, context), len(english.lexicon)
    whole = ngrams.distribution(ending, size + 1)
    assert whole[FULL_STOP] + whole[FIRST_WORD:].sum() == pytest.approx(1, abs=0.03)
    for word in [*range(FIRST_WORD, size, 37), *whole.argsort()[-50:].tolist(), size]:
        assert ngrams.probability(ending, word) == pytest.approx(whole[word], rel=1e-4)


def test_the_reverse_bigrams_are_the_forward_ones(english):
    words, ngrams = english.lexicon.words, english.ngrams
    word = words.find("francisco")
    reverse = ngrams.before(word)
    assert words[int(reverse.argmax())] == "san"
    for v in np.random.default_rng(0).integers(FIRST_WORD, len(words), 200).tolist():
        assert reverse[v] == pytest.approx(ngrams.probability((GAP, v), word), rel=1e-4)


def test_it_has_new_words_and_no_common_misspellings(english):
    words = english.lexicon.words
    assert all(words.find(word) for word in ["emoji", "covid", "colour", "color"])
    misspelt = ["teh", "dont", "alot", "recieve", "definately", "thier", "febuary", "untill"]
    assert not any(words.find(word) for word in misspelt)


def test_it_is_within_its_size_limit(english):
    assert sum(path.stat().st_size for path in english.folder.rglob("*")) < 35_000_000


def test_a_pack_of_another_format_is_refused(copied):
    (copied / "pack.toml").write_text("format = 2")
    with pytest.raises(KeyboardError, match="another release"):
        Pack("en")


def test_the_tuning_recipe_stores_better_constants_with_the_pack(copied, write, monkeypatch):
    (copied / "tuning.json").write_text('{"Interpolation": {"repeat": 0.1, "tilt": 0.5}}')
    text = write("text.txt", "It was very very very cold. So so so cold. A long long long day.")
    arguments = [
        "en",
        "models.unigrams.Interpolation",
        str(text),
        "--only",
        "repeat",
        "--steps",
        "100",
    ]
    monkeypatch.setattr(sys, "argv", ["tune.py", *arguments])
    runpy.run_path(Path(__file__).parents[2] / "resources/recipes/tune.py", run_name="__main__")
    tuned = Pack("en").tuned(Interpolation)
    assert tuned.repeat > 1
    assert tuned.tilt == 0.5
