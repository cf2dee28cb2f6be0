import numpy as np
import pytest

from keyboard_app.models.base import BaseModel
from keyboard_app.storage.arrays import shipped
from keyboard_app.text.symbols import FIRST_WORD, FULL_STOP, GAP


@pytest.fixture(scope="module")
def base():
    return BaseModel()


def history(base, text):
    return base.history([base.words.find(word) for word in text.split()])


def test_it_keeps_its_source_s_probabilities(base):
    you = base.words.find("you")
    assert base.probability(history(base, "how are"), you) == pytest.approx(0.604, rel=0.02)


@pytest.mark.parametrize("context", ["", "the", "how are", "purple walrus"])
def test_each_distribution_sums_to_one(base, context):
    ending = history(base, context)
    symbols = [FULL_STOP, *range(FIRST_WORD, base.size)]
    assert sum(base.probability(ending, s) for s in symbols) == pytest.approx(1, abs=0.03)


def test_the_reverse_bigrams_are_the_forward_ones(base):
    word = base.words.find("francisco")
    reverse = base.before(word)
    assert base.words[int(reverse.argmax())] == "san"
    for v in np.random.default_rng(0).integers(FIRST_WORD, base.size, 200).tolist():
        assert reverse[v] == pytest.approx(base.probability((GAP, v), word), rel=1e-4)


def test_it_has_new_words_and_no_common_misspellings(base):
    assert all(base.words.find(word) for word in ["emoji", "covid", "colour", "color"])
    misspelt = ["teh", "dont", "alot", "recieve", "definately", "thier", "febuary", "untill"]
    assert not any(base.words.find(word) for word in misspelt)


def test_it_is_within_its_size_limit():
    assert sum(path.stat().st_size for path in shipped("english").iterdir()) < 25_000_000
