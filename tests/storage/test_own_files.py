"""We delete and overwrite only what we made."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from keyboard_app import Engine, KeyboardError
from keyboard_app.documents.recovery import count_lost
from keyboard_app.storage import atomic, cache
from keyboard_app.storage.atomic import replace_file
from keyboard_app.storage.connection import uri

THEIRS = [
    "index/chapter 1/notes.txt",
    "index/words.npy",
    "index/0123456789ab-0123456789abcdef/mine.txt",
    "index.lock",
    "recovery/photos/cat.jpg",
    "recovery/diary/text",
    "recovery/0123456789abcdef/mine.txt",
    "damaged-car/claim.txt",
    "damaged-2024-01-31-accident/claim.txt",
    "damaged-disk/profile.sqlite3",
    "profile.sqlite3.bak",
]


def test_a_folder_with_the_user_s_own_files_can_hold_a_profile(write, tmp_path):
    files, folder = [write(f"mine/{name}", name) for name in THEIRS], tmp_path / "mine"
    (folder / "recovery" / "empty").mkdir()
    before = set(folder.glob("*/*")) | set(folder.glob("recovery/*/*"))
    for damage in (False, True):
        with Engine(folder) as engine:
            assert bool(engine.profile.notice) == damage
            engine.import_corpus(write("a.txt", "Ask Zorvan."))
            engine.words.forget("zorvan")
            engine.profile.erase()
        assert count_lost(folder / "recovery") == 0
        (folder / "profile.sqlite3").write_bytes(b"damaged" * 99)
    assert [path.read_text() for path in files] == THEIRS
    assert all(path.exists() for path in before)
    assert set(folder.glob("recovery/*/*")) <= before


def test_what_the_first_release_left_is_swept_and_erased(write, tmp_path):
    index = write("old/index/c3a078bd971e-00112233445566ff/counts2.npy", "zorvan").parent
    copy = write("old/damaged-2026-03-01-k_3x9qzt/profile.sqlite3", "zorvan").parent
    write("old/damaged-2026-03-01-k_3x9qzt/profile.sqlite3-wal", "zorvan")
    shutil.copy(
        Path(__file__).parents[1] / "api/format-1.sqlite3", index.parents[1] / "profile.sqlite3"
    )
    with Engine(tmp_path / "old") as engine:
        assert (index.exists(), copy.exists()) == (False, True)
        engine.profile.erase()
    assert not copy.exists()


def test_another_program_s_database_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / "profile.sqlite3")) as link:
        link.execute("CREATE TABLE bookmarks (address)")
    before = (tmp_path / "profile.sqlite3").read_bytes()
    with pytest.raises(KeyboardError, match="another program's"):
        Engine(tmp_path)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_an_export_does_not_replace_another_profile(engine, tmp_path):
    Engine(tmp_path / "other").close()
    with pytest.raises(KeyboardError, match="not an export"):
        engine.profile.export(tmp_path / "other" / "profile.sqlite3")


def test_an_index_that_cannot_be_deleted_is_named(engine, write, monkeypatch):
    engine.import_corpus(write("a.txt", "Ask Zorvan."))
    [index] = engine.profile.folder.glob("index/*")
    unlink = os.unlink

    def refuse(path, **named):
        if str(path).endswith(".npy"):
            raise PermissionError(errno.EACCES, "Access is denied")
        unlink(path, **named)

    with monkeypatch.context() as patch:
        patch.setattr(os, "unlink", refuse)
        with pytest.raises(KeyboardError, match=index.name):
            engine.words.forget("zorvan")
    engine.words.forget("zorvan")
    assert not index.exists()


def test_windows_never_maps_an_index_for_it_could_not_delete_it(engine, write, monkeypatch):
    engine.import_corpus(write("a.txt", "Ask Zorvan."))
    [index] = engine.profile.folder.glob("index/*")
    monkeypatch.setattr(cache, "_MAPPED_FROM", 0)
    monkeypatch.setattr(sys, "platform", "win32")
    assert {type(array.base).__name__ for array in cache.load_cache(index).values()} <= {
        "NoneType",
        "ndarray",
    }


@pytest.mark.skipif(sys.platform == "win32", reason="there a draft is left for a minute")
def test_the_draft_of_a_killed_save_is_cleared_but_not_that_of_a_live_one(write, tmp_path):
    letter, theirs = write("letter.txt", "Old"), write(".keyboard-app-notes.tmp", "Mine")
    code = (
        "import os, sys; from keyboard_app.storage.atomic import replace_file;"
        "os.fsync = lambda _: (print(flush=True), sys.stdin.read());"
        "replace_file(sys.argv[1], b'Never saved')"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, letter], **pipes) as process:
        process.stdout.readline()
        replace_file(letter, b"New")
        assert len(list(tmp_path.iterdir())) == 3
        process.kill()
    replace_file(letter, b"Newer")
    assert set(tmp_path.iterdir()) == {letter, theirs}


@pytest.mark.parametrize("text", [b"Short", b"A good deal longer than it was"])
def test_a_file_that_another_program_has_open_is_saved(write, monkeypatch, text):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    letter = write("letter.txt", "The old text")
    if sys.platform != "win32":
        monkeypatch.setattr(os, "replace", refuse)  # as Windows does
    monkeypatch.setattr(atomic, "_PAUSES", [0])
    with letter.open("rb"):
        replace_file(letter, text)
    assert [path.read_bytes() for path in letter.parent.iterdir()] == [text]


def test_a_hard_link_gets_the_new_text_or_keeps_the_old(write, monkeypatch):
    letter = write("letter.txt", "Old")
    os.link(letter, letter.with_name("link.txt"))
    replace_file(letter, b"Newer")
    write_some = os.write
    with monkeypatch.context() as patch:
        patch.setattr(os, "write", lambda handle, data: write_some(handle, data[:2]))
        with pytest.raises(OSError, match="No space"):
            replace_file(letter, b"Far too long for the disk")
    assert [path.read_bytes() for path in letter.parent.iterdir()] == [b"Newer"] * 2


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (PureWindowsPath(r"\\server\share\my profile"), "file:////server/share/my%20profile"),
        (PureWindowsPath(r"C:\a#b"), "file:///C:/a%23b"),
        (PurePosixPath("/a?b"), "file:///a%3Fb"),
    ],
)
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_sqlite_is_never_given_a_host_name(path, expected):
    assert uri(path) == expected
