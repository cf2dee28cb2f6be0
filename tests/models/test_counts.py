from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.models import counting
from keyboard_app.models.best import best
from keyboard_app.models.recency import ENTRY, add_uses, remove_uses
from keyboard_app.text.symbols import GAP

USES = st.lists(st.integers(11, 15), min_size=1, max_size=30)


def weights(packed):
    return {symbol: weight for symbol, _, weight in np.frombuffer(packed, ENTRY).tolist()}


def test_weights_by_hand():
    # The second use adds 1 + 1 / (8 × 2), and the two weights are scaled to sum to 2.
    assert weights(add_uses(b"", [11, 12])) == pytest.approx({11: 2 / 2.0625, 12: 2.125 / 2.0625})


def test_a_new_habit_overtakes_an_old_one_ten_times_its_size():
    result = weights(add_uses(b"", [11] * 200 + [12] * 20))
    assert result[12] > result[11]


def test_a_very_long_habit_does_not_overflow():
    assert weights(add_uses(b"", [11] * 20_000)) == pytest.approx({11: 20_000})


@given(USES, USES)
def test_removing_the_latest_uses_restores_the_weights(earlier, latest):
    before = add_uses(b"", earlier)
    after = remove_uses(add_uses(before, latest), latest)
    assert weights(after) == pytest.approx(weights(before), rel=1e-3)


@given(USES, USES)
def test_weights_stay_positive_and_sum_to_the_counts(added, removed):
    entries = np.frombuffer(remove_uses(add_uses(b"", added), removed), ENTRY)
    assert entries["count"].sum() == (Counter(added) - Counter(removed)).total()
    assert entries["weight"].sum() == pytest.approx(entries["count"].sum(), rel=1e-4)
    assert (entries["weight"] > 0).all()


@given(st.lists(st.sampled_from([GAP, 11, 12, 70_000]), max_size=80), st.sampled_from([3, 1000]))
def test_sorting_counts_as_a_dictionary_would(symbols, slab):
    padded = [*symbols, GAP]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "_SLAB", slab)
        levels = list(counting.count_levels(np.array(symbols, np.int32)))
    for n, level in enumerate(levels, 2):
        ngrams = (tuple(padded[at : at + n]) for at in range(len(padded) - n + 1))
        expected = Counter(ngram for ngram in ngrams if GAP not in ngram[:-1])
        found = [tuple(padded[at : at + n]) for at in level.places]
        assert list(zip(found, level.counts.tolist(), strict=True)) == sorted(expected.items())


@given(st.integers(0, 5000), st.integers(1, 30), st.integers(0, 99))
def test_best_is_the_start_of_a_full_sort(size, count, seed):
    scores = np.random.default_rng(seed).geometric(0.5, size) - 1.0
    expected = [at for at in np.argsort(-scores, kind="stable")[:count] if scores[at] > 0]
    assert best(scores, count).tolist() == expected
