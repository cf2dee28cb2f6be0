"""Typing while another program holds the profile."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from keyboard_app import Engine, KeyboardError
from keyboard_app.storage import database
from tests.probes import bytes_on_disk, offered, typed_counts
from tests.typist import Typist, counts


@contextmanager
def held(engine, *statements):
    path = engine.profile.folder / database.FILE_NAME
    with closing(sqlite3.connect(path, isolation_level=None)) as link:
        for statement in statements or ["BEGIN IMMEDIATE"]:
            link.execute(statement).fetchall()
        yield


def type_a_little(engine):
    engine.learn("Ask Zorvan today. ")
    engine.learn("Ask Zondra. ")
    engine.unlearn("Ask Zondra. ")
    engine.profile.count_keys(10, 4)
    engine.profile.set_setting("spelling", "american")
    engine.profile.set_setting("spelling", "british")
    engine.words.block("you")


def summary(engine):
    profile = engine.profile
    lists = engine.words.blocked(), engine.words.review()
    return typed_counts(engine), profile.keys_saved(), profile.setting("spelling"), lists


@pytest.fixture
def expected(tmp_path):
    with Engine(tmp_path / "never locked") as engine:
        type_a_little(engine)
        return summary(engine)


def test_changes_do_not_wait_for_a_lock_and_are_made_in_order_later(engine, expected, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 3600)
    with held(engine):
        type_a_little(engine)
        assert not engine.sync()
        assert "you" not in offered(engine, "How are ")
        assert engine.profile.setting("spelling") == "british"
    assert engine.sync()
    assert summary(engine) == expected
    assert not list(engine.profile.folder.glob("*waiting*"))


def test_they_outlive_the_engine_and_are_made_once(engine, expected):
    folder = engine.profile.folder
    with held(engine), Engine(folder) as second:
        type_a_little(second)
    files = {path: path.read_bytes() for path in folder.glob("*waiting*")}
    for _ in range(2):
        with Engine(folder) as next_one:
            assert summary(next_one) == expected
        assert not list(folder.glob("*waiting*"))
        for path, content in files.items():  # as a kill just after making them would leave them
            path.write_bytes(content)


def test_a_secret_whose_label_comes_last_is_taken_back_though_it_waits(engine, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 3600)
    with held(engine):
        engine.learn("Use zibberflax. ")
        engine.learn("That is my password. ", before="Use zibberflax. ")
    engine.sync()
    assert b"zibberflax" not in bytes_on_disk(engine)


def test_a_pause_holds_from_the_moment_it_is_asked_for(engine):
    with held(engine):
        engine.profile.paused = True
        engine.learn("Ask Zorvan. ")
        with Engine(engine.profile.folder) as second:
            assert second.profile.paused
    engine.sync()
    assert (engine.profile.paused, typed_counts(engine)) == (True, {})


@pytest.mark.parametrize(
    "remove", [lambda e: e.words.forget("zorvan"), lambda e: e.profile.erase()]
)
def test_what_waits_is_removed_too_and_does_not_come_back(engine, remove):
    with Engine(engine.profile.folder) as second:
        with held(engine):
            engine.learn("Ask Zorvan. ")
        remove(second)
    engine.sync()
    assert b"zorvan" not in bytes_on_disk(engine)


@pytest.mark.parametrize(
    "remove",
    [
        lambda e: e.words.forget("zorvan"),
        lambda e: e.profile.erase(),
        lambda e: e.corpora.remove("a.txt"),
    ],
)
def test_a_reader_that_keeps_removed_text_on_disk_is_named(engine, write, monkeypatch, remove):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)
    engine.import_corpus(write("a.txt", "Ask Zorvan."))
    with held(engine, "BEGIN", "SELECT * FROM corpora"):
        with pytest.raises(KeyboardError, match=r"still be read from .*profile\.sqlite3"):
            remove(engine)
        assert "Zorvan" not in offered(engine, "Ask Zo")
    engine.words.forget("zorvan")
    assert b"zorvan" not in bytes_on_disk(engine)


def test_a_sentence_that_waits_can_still_be_corrected(engine):
    typist = Typist(engine)
    with held(engine):
        typist.type("Roses bloom early.")
        typist.leave_alone()
        engine.words.block("you")  # after any other change, the ledger looks for forgotten words
        typist.type(" Go.")
        typist.leave_alone()
        typist.press(*["Left"] * 5)
        typist.type("\b" * 5 + "late")
        typist.leave_alone()
    engine.sync()
    assert counts(engine) == {"roses": 1, "bloom": 1, "late": 1, "go": 1}
