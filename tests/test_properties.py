"""What must hold of the engine for any text."""

from tempfile import TemporaryDirectory

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from keyboard_app import Engine
from tests.probes import typed_counts

CHUNKS = [
    "the",
    "The",
    "cat",
    "cat,",
    "sat.",
    "Zorvan",
    "I",
    "don't",
    "\n",
    "42",
    "(so)",
    "a-b",
    "é",
]
TEXTS = st.lists(st.sampled_from(CHUNKS).map(lambda chunk: chunk + " "), max_size=25)
ANY_TEXT = st.lists(
    st.text(st.characters(), max_size=8) | st.sampled_from([*CHUNKS, " ", "\ud800", "İ", "ß", "\0"])
).map("".join)
PROBES = ["", "the ", "The cat, ", "the c", "I don't Z"]


def answers(engine):
    found = [each for probe in PROBES for each in engine.suggest(probe)]
    return [each.text for each in found], pytest.approx(
        [each.probability for each in found], rel=1e-3
    )


@settings(max_examples=25)
@example(["the ", "the ", "cat "])
@given(TEXTS)
def test_learning_piece_by_piece_is_learning_at_once(pieces):
    with TemporaryDirectory() as a, TemporaryDirectory() as b, Engine(a) as slow, Engine(b) as fast:
        for at, piece in enumerate(pieces):
            slow.learn(piece, before="".join(pieces[:at]))
        fast.learn("".join(pieces))
        assert set(slow.words.learned()) == set(fast.words.learned())
        assert typed_counts(slow) == typed_counts(fast)
        assert answers(slow)[0] == answers(fast)[0]
        assert answers(slow)[1].expected == answers(fast)[1]


@settings(max_examples=15)
@example([("learn", ["the ", "cat "]), ("unlearn", ["the "])])
@example([("learn", ["the "]), ("unlearn", ["cat ", "the "])])
@given(
    st.lists(
        st.tuples(st.sampled_from(["learn", "learn", "unlearn", "forget", "block"]), TEXTS),
        max_size=6,
    )
)
def test_a_reopened_profile_answers_as_the_live_one(steps):
    with TemporaryDirectory() as folder, Engine(folder) as live:
        for action, pieces in steps:
            if action in ("learn", "unlearn"):
                getattr(live, action)("".join(pieces))
            else:
                getattr(live.words, action)("cat" if len(pieces) % 2 else "Zorvan")
            answers(live)
        with Engine(folder) as reopened:
            assert answers(reopened)[0] == answers(live)[0]
            assert answers(reopened)[1].expected == answers(live)[1]


def test_any_text_can_be_suggested_for_checked_and_learned(engine):
    @settings(max_examples=150)
    @given(ANY_TEXT, ANY_TEXT)
    def holds(before, after):
        suggestions = engine.suggest(before, 5, after)
        assert all(0 < each.probability <= 1 and each.text for each in suggestions)
        assert len({each.text for each in suggestions}) == len(suggestions) <= 5
        for each in engine.check(before):
            assert before[each.start : each.end] == each.word not in each.corrections
        assert engine.phrase(before, after) == "" or suggestions
        engine.learn(after, before)
        engine.unlearn(after, before)
        assert engine.words.learned() == []

    holds()
    assert typed_counts(engine) == {}


@pytest.mark.parametrize(
    ("unit", "times"),
    [
        ("a", 10**6),
        (" ", 10**6),
        ("a.", 10**5),
        ("😀", 50_000),
        ("我们去。", 9000),
        ("مرحبا ", 9000),
    ],
)
def test_extreme_text_is_handled(engine, unit, times):
    text = unit * times
    engine.learn(text)
    assert engine.check(text) == []
    assert engine.suggest(text + "\nHow are ", after="\n" + text)[0].text == "you"
