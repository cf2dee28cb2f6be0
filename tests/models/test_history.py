import sqlite3
from contextlib import closing

from hypothesis import given
from hypothesis import strategies as st

from keyboard_app import Engine
from keyboard_app.models import history
from keyboard_app.text.details import DetailedEncoder, joined, plain_numbers, spelt
from keyboard_app.text.symbols import Forms

PIECES = [
    "cat",
    "Dog",
    "7",
    "9:30",
    ",",
    ". ",
    "-",
    "(",
    ")",
    "£",
    '"',
    "!",
    " ",
    " ",
    "\n",
    "\n\n",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def held(engine):
    with closing(sqlite3.connect(engine.profile.folder / "profile.sqlite3")) as link:
        rows = link.execute("SELECT forms FROM history ORDER BY id").fetchall()
    return [form for (forms,) in rows for form in forms.split("\n") if form[:1].isalpha()]


@given(TEXTS)
def test_details_change_nothing_that_the_ngrams_see(text):
    plain, detailed = Forms(), Forms()
    expected, found = plain.encoder().encode(text), DetailedEncoder(detailed).encode(text)
    found = plain_numbers(list(detailed)).take(found)
    assert [list(detailed)[s] for s in found] == [list(plain)[s] for s in expected]


def test_details_spell_the_text_again():
    text = 'She said, "Go (now)!" It costs £5 - no?\nA well-run firm.\n\nBonjour !'
    forms = Forms()
    symbols = DetailedEncoder(forms).encode(text)
    assert joined(spelt(list(forms)[symbol]) for symbol in symbols) == text


def test_unlearning_takes_the_words_out_of_the_history(engine):
    engine.learn("The cat sat on the mat. ")
    engine.learn("The dog ", "\n")
    engine.learn("sat on the cat. ", "\nThe dog ")
    engine.unlearn("dog sat on ", "\nThe ")
    assert " ".join(held(engine)) == "The cat sat on the mat The the cat"


def test_only_the_latest_typing_is_kept(engine, monkeypatch):
    monkeypatch.setattr(history, "MOST_SYMBOLS", 30)
    engine.learn("An early remark. ")
    for _ in range(10):
        engine.learn("A later one. ")
    assert "early" not in held(engine)
    assert "later" in held(engine)
    engine.learn("word " * 500)
    assert len(held(engine)) <= 30 + 3 * 6


def test_another_engine_sees_what_is_added_and_taken_back(engine):
    block = "Warm wishes,\nIda Brandt\nHead Gardener"
    with Engine(engine.profile.folder) as other:
        assert "\n" not in other.phrase("Done.\nWarm ")
        for _ in range(4):
            engine.learn(block)
        assert other.phrase("Done.\nWarm ") == block.removeprefix("Warm ")
        for _ in range(4):
            engine.unlearn(block)
        assert "\n" not in other.phrase("Done.\nWarm ")
        assert not held(engine)


def test_an_export_carries_the_history(engine, tmp_path):
    for _ in range(4):
        engine.learn("Warm wishes,\nIda Brandt")
    engine.profile.export(tmp_path / "export")
    with Engine(tmp_path / "other") as other:
        other.profile.restore(tmp_path / "export")
        assert other.phrase("Done.\nWarm ") == "wishes,\nIda Brandt"
