import gc
import random
import tracemalloc
from string import ascii_lowercase

import pytest

from keyboard_app import Engine, KeyboardError
from tests.probes import offered


def test_words_shown_in_passing_are_let_go(engine):
    letters = random.Random(0)

    def held_after(pages):
        most = 0
        for _ in range(pages):
            words = ("".join(letters.choices(ascii_lowercase, k=9)) for _ in range(400))
            engine.suggest(f"I have read all of this: {' '.join(words)}\nAnd then I ")
            gc.collect(0)
            most = max(most, tracemalloc.get_traced_memory()[0])
        return most

    engine.learn("Please feed the axolotl. Please feed the axolotl. ")
    tracemalloc.start()
    try:
        assert held_after(50) * 1.3 > held_after(100)
    finally:
        tracemalloc.stop()
    assert offered(engine, "Please feed the ")[0] == "axolotl"


@pytest.mark.parametrize("part", ["reason", "corrections"])
def test_a_misspelling_outlives_its_engine_or_says_why_not(tmp_path, part):
    with Engine(tmp_path / "profile") as engine:
        engine.learn("I left early again. ")
        [read, unread] = engine.check("I left becuase it rained, and I left agian.")
        value = getattr(read, part)
    assert getattr(read, part) == value
    with pytest.raises(KeyboardError, match="closed"):
        _ = unread.corrections
