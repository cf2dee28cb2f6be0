"""Real damage to the profile's files: what can be read is kept, and the user is told."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from keyboard_app import Engine, KeyboardError
from keyboard_app.storage.connection import FILE_NAME
from tests.probes import bytes_on_disk, offered, typed_counts

PAGE = 4096
WORDS = [f"zo{a}{b}{c}ix" for a in "bdfgklmnp" for b in "aeiou" for c in "lmnrstvz"]

while_open = pytest.mark.skipif(sys.platform == "win32", reason="open files cannot be changed")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Large enough for trees of several pages, and for values longer than a page."""
    folder, choose = tmp_path_factory.mktemp("original"), random.Random(1)
    (folder / "notes.txt").write_text(" ".join(choose.choices(WORDS, k=3000)) + ". Ask Zorvan.")
    with Engine(folder / "profile") as engine:
        engine.learn("Please feed the axolotl. " + " ".join(WORDS) + ". ")
        engine.import_corpus(folder / "notes.txt")
        engine.words.block("you")
        engine.words.forget("nothing")  # rewrites the file, which moves its pages
        engine.profile.paused = True
        engine.profile.export(folder / "backup")
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original / "profile", tmp_path / "profile")


@pytest.fixture
def backup(original, tmp_path):
    shutil.copy(original / "backup", tmp_path)
    return tmp_path / "backup"


def overwrite(path, page, content=bytes(PAGE)):
    with path.open("r+b") as stream:
        stream.seek(page * PAGE)
        stream.write(content)


def page_holding(folder, text):
    return (folder / FILE_NAME).read_bytes().index(text) // PAGE


def root_of(folder, table):
    with closing(sqlite3.connect(folder / FILE_NAME)) as link:
        [(root,)] = link.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    return root - 1


def contents(engine):
    corpora = [engine.corpora.stream(c.name).symbols.tolist() for c in engine.corpora.list()]
    return typed_counts(engine), corpora, engine.words.blocked()


@pytest.mark.parametrize("filling", [bytes(PAGE), random.Random(2).randbytes(PAGE)], ids=["0", "?"])
def test_no_bad_page_spoils_a_backup_lifts_a_pause_or_goes_untold(original, backup, filling):
    good = backup.read_bytes()
    pages = (original / "profile" / FILE_NAME).stat().st_size // PAGE
    for page in range(bool(filling[0]), pages, 3):
        folder = shutil.copytree(original / "profile", backup.with_name(f"page{page}"))
        overwrite(folder / FILE_NAME, page, filling)
        with Engine(folder) as engine:
            offered(engine, "Please feed the ")
            with pytest.raises(KeyboardError, match="before the profile was damaged"):
                engine.profile.export(backup)
            assert "damaged" in engine.profile.notice
            assert (engine.profile.paused, engine.words.blocked()) == (True, ["you"]), page
            engine.profile.paused = False
            engine.learn("Please feed the wombat. ")
            assert offered(engine, "Please feed the womb")[0] == "wombat"
            assert offered(engine, "zoba")
            assert typed_counts(engine)
            engine.profile.export(folder.with_suffix(".keyboard"))
    assert backup.read_bytes() == good


def test_a_lost_first_page_loses_nothing(folder):
    with Engine(folder) as engine:
        before = contents(engine)
    overwrite(folder / FILE_NAME, 0)
    with Engine(folder) as engine:
        assert "Everything in it was recovered" in engine.profile.notice
        assert contents(engine) == before


def test_a_bad_page_of_phrases_loses_only_those(folder):
    with Engine(folder) as engine:
        before, corpora, _ = contents(engine)
    with closing(sqlite3.connect(folder / FILE_NAME)) as link:
        [(key, entries)] = link.execute("SELECT * FROM followers LIMIT 1 OFFSET 700")
    overwrite(folder / FILE_NAME, page_holding(folder, key + entries))
    with Engine(folder) as engine:
        typed_counts(engine)
        after = typed_counts(engine)
        assert "typed words and phrases" in engine.profile.notice
        assert after.items() < before.items()
        assert len(after) > 0.85 * len(before)
        assert contents(engine)[1] == corpora


def test_a_corpus_with_a_bad_last_page_is_named_and_can_be_refreshed(folder):
    with Engine(folder) as engine:
        ending = engine.corpora.stream("notes.txt").symbols[-20:].tobytes()
    overwrite(folder / FILE_NAME, page_holding(folder, ending), bytes(PAGE))
    shutil.rmtree(folder / "index")
    with Engine(folder) as engine:
        assert "Refresh the corpus “notes.txt”" in engine.profile.notice
        assert offered(engine, "Please feed the ")[0] == "axolotl"
        engine.corpora.refresh("notes.txt")
        assert offered(engine, "Ask Zor")[0] == "Zorvan"


def test_a_bad_page_in_any_file_of_the_index_changes_no_suggestion(folder):
    def suggestions():
        with Engine(folder) as engine:
            return [engine.suggest(f"{word} zo") for word in WORDS[::20]], engine.profile.notice

    before = suggestions()
    for path in sorted(folder.glob("index/*/*")):
        good = path.read_bytes()
        path.write_bytes(good[: len(good) // 2].ljust(len(good), b"\0"))
        assert suggestions() == before
        assert path.read_bytes() == good


@pytest.mark.parametrize("paused", [True, False])
@pytest.mark.parametrize("lose", [lambda path: path.write_bytes(b""), os.unlink])
def test_an_empty_or_missing_file_is_reported_and_a_pause_is_kept(folder, backup, lose, paused):
    with Engine(folder) as engine:
        engine.profile.paused = paused
    lose(folder / FILE_NAME)
    with Engine(folder) as engine:
        assert "Restore an export" in engine.profile.notice
        assert engine.profile.paused == paused
    with Engine(folder) as engine:
        with pytest.raises(KeyboardError, match="was kept"):
            engine.profile.export(backup)
        engine.profile.restore(backup)
        engine.profile.export(backup)
        assert offered(engine, "Please feed the ")[0] == "axolotl"


def test_learning_pauses_when_nothing_says_whether_it_was_paused(tmp_path):
    (tmp_path / FILE_NAME).touch()
    with Engine(tmp_path) as engine:
        assert engine.profile.paused
        assert "Learning is paused" in engine.profile.notice


@while_open
def test_damage_while_typing_is_told_to_every_window(folder):
    with Engine(folder) as engine, Engine(folder) as other:
        os.truncate(folder / FILE_NAME, 0)
        for each in (engine, other):
            assert "you" not in offered(each, "How are ")
            assert "damaged" in each.profile.notice
            assert each.profile.paused


def test_what_only_the_log_holds_is_kept(folder):
    code = (
        "import os, sys; from keyboard_app import Engine; engine = Engine(sys.argv[1]);"
        "engine.words.add('QuuxCorp'); os._exit(0)"
    )
    subprocess.check_call([sys.executable, "-c", code, folder])
    os.truncate(folder / FILE_NAME, 0)
    with Engine(folder) as engine:
        assert engine.words.dictionary() == ["QuuxCorp"]


def test_a_change_that_meets_damage_is_still_made(folder):
    overwrite(folder / FILE_NAME, root_of(folder, "keystrokes"))
    with Engine(folder) as engine:
        engine.profile.count_keys(3, 2)
        assert engine.profile.keys_saved() == (2, 2)
        assert "keys saved" in engine.profile.notice


def test_a_damaged_copy_that_holds_a_forgotten_word_is_named_and_erased(folder):
    overwrite(folder / FILE_NAME, 0)
    with Engine(folder) as engine:
        [copy] = folder.glob("damaged-*")
        assert not engine.words.forget("wombat")
        with pytest.raises(KeyboardError, match="still be read") as error:
            engine.words.forget("Zorvan")
        assert str(copy) in str(error.value)
        assert "Zorvan" not in offered(engine, "Ask Zor")
        engine.profile.erase()
        assert b"zorvan" not in bytes_on_disk(engine)
        assert not copy.exists()


def test_an_export_with_a_bad_page_is_not_restored(engine, backup):
    good = backup.read_bytes()
    engine.words.add("QuuxCorp")
    for page in range(len(good) // PAGE):
        backup.write_bytes(good)
        overwrite(backup, page)
        with pytest.raises(KeyboardError, match="damaged"):
            engine.profile.restore(backup)
    assert engine.words.dictionary() == ["QuuxCorp"]
