import shutil
import sys
from pathlib import Path

import pytest

from keyboard_app import Engine, KeyboardError
from tests.probes import bytes_on_disk, offered, typed_counts


@pytest.fixture
def used(engine, write):
    engine.learn("Please feed the axolotl becuase it is hungry. ")
    engine.import_corpus([write("notes.txt", "Ask Zorvan about it.")])
    engine.words.add("QuuxCorp")
    engine.words.block("moist")
    return engine


def summary(engine):
    words = engine.words
    lists = words.dictionary(), words.blocked(), words.review(), engine.corpora.list()
    return lists, [engine.suggest(text) for text in ("Please feed the ", "Ask ", "mois", "quu")]


def test_an_export_restores_the_same_profile(used, tmp_path):
    used.profile.export(tmp_path / "me.keyboard")
    with Engine(tmp_path / "other") as other:
        other.learn("Something about Zoltrix. ")
        other.profile.restore(tmp_path / "me.keyboard")
        assert summary(other) == summary(used)
        assert b"zoltrix" not in bytes_on_disk(other)


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: b"text" * 99, lambda data: data[:9000]]
)
def test_a_bad_export_is_refused_and_nothing_is_lost(used, tmp_path, spoil):
    path, before = tmp_path / "me.keyboard", summary(used)
    used.profile.export(path)
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(KeyboardError, match="not an exported profile"):
        used.profile.restore(path)
    assert summary(used) == before


def test_an_export_cannot_overwrite_the_profile(used):
    with pytest.raises(KeyboardError, match="outside"):
        used.profile.export(used.profile.folder / "profile.sqlite3")


def test_an_export_replaces_only_an_earlier_export(used, write, tmp_path):
    letter = write("letter.txt", "my letter")
    with pytest.raises(KeyboardError, match="not an export"):
        used.profile.export(letter)
    assert letter.read_text() == "my letter"
    for _ in range(2):
        used.profile.export(tmp_path / "me.keyboard")


def test_erasing_leaves_nothing(used, tmp_path):
    used.profile.paused = True
    used.profile.erase()
    with Engine(tmp_path / "fresh") as fresh:
        assert summary(used) == summary(fresh)
    stored = bytes_on_disk(used)
    assert not any(word in stored for word in (b"axolotl", b"zorvan", b"quux", b"notes.txt"))
    assert used.profile.paused


@pytest.mark.skipif(sys.platform == "win32", reason="access comes from the user's own folder")
def test_only_the_owner_can_read_it(used, tmp_path):
    used.profile.export(tmp_path / "me.keyboard")
    paths = [used.profile.folder, *used.profile.folder.rglob("*"), tmp_path / "me.keyboard"]
    assert [path for path in paths if path.stat().st_mode & 0o077] == []


def test_keystrokes_add_up_across_windows(engine):
    with Engine(engine.profile.folder) as second:
        second.profile.count_keys(10, 4)
    engine.profile.count_keys(5, 3)
    assert engine.profile.keys_saved() == (7, 7)


@pytest.mark.parametrize("way", ["in place", "restored"])
def test_a_format_1_profile_opens_whole(tmp_path, way):
    """The fixture was written by the first release. Never write it again."""
    fixture = Path(__file__).parent / "format-1.sqlite3"
    if way == "in place":
        shutil.copy(fixture, tmp_path / "profile.sqlite3")
    with Engine(tmp_path) as engine:
        if way == "restored":
            engine.profile.restore(fixture)
        assert engine.profile.notice is None
        assert typed_counts(engine)["please feed the axolotl"] == 2
        assert offered(engine, "Please feed the ")[0] == "axolotl"
        assert offered(engine, "Write to ")[0] == "Zoltrix"
        assert offered(engine, "Ask ")[0] == "Zorvan"
        corpora = [(corpus.name, corpus.enabled) for corpus in engine.corpora.list()]
        assert corpora == [("old.txt", False), ("notes.txt", True)]
        words = engine.words
        assert (words.dictionary(), words.blocked()) == (["QuuxCorp"], ["moist"])
        assert words.review() == ["becuase"]
        assert words.abbreviations() == {"addr": "1 High Street\nLeeds"}
        assert engine.profile.setting("spelling") == "british"
        assert engine.profile.keys_saved()[1] == 40
