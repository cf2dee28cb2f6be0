"""Damage, locks, full disks and newer formats."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from keyboard_app import Engine, KeyboardError
from keyboard_app.storage import database
from tests.probes import offered

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and permissions")


@pytest.fixture
def path(tmp_path):
    with Engine(tmp_path / "profile") as engine:
        engine.learn("Please feed the axolotl. ")
    return tmp_path / "profile" / database.FILE_NAME


def run(code, *arguments):
    start = "import os, sys; from keyboard_app import Engine, KeyboardError\n"
    return subprocess.check_output([sys.executable, "-c", start + code, *arguments], text=True)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 99,
        lambda data: data[:6000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
)
def test_a_damaged_profile_is_set_aside_and_the_user_is_told(path, damage):
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    with Engine(path.parent) as engine:
        engine.learn("Ask Zorvan. ")
        assert "Zorvan" in offered(engine, "Ask Zo")
        [aside] = path.parent.glob("damaged-*")
        assert str(aside) in engine.profile.notice
    assert (aside / path.name).read_bytes() == damaged


def test_a_newer_profile_is_refused_untouched(path):
    with closing(sqlite3.connect(path)) as link:
        link.execute("PRAGMA user_version = 99")
    before = set(path.parent.iterdir()), path.read_bytes()
    with pytest.raises(KeyboardError, match="newer"):
        Engine(path.parent)
    assert (set(path.parent.iterdir()), path.read_bytes()) == before


def test_a_locked_profile_is_not_taken_for_damaged(path, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)
    with closing(sqlite3.connect(path, isolation_level=None)) as link:
        link.execute("PRAGMA locking_mode = EXCLUSIVE")
        link.execute("BEGIN EXCLUSIVE")
        with pytest.raises(KeyboardError, match="locked"):
            Engine(path.parent)
    with Engine(path.parent) as engine:
        assert engine.profile.notice is None
        assert offered(engine, "Please feed the ")[0] == "axolotl"


SUGGEST_AND_FAIL = """
for change in (lambda: engine.learn("Ask Zorvan. " * 9), lambda: engine.import_corpus(sys.argv[2])):
    try:
        change()
    except KeyboardError as error:
        print(error)
print(engine.suggest("Please feed the ")[0].text)
"""


@posix
def test_a_full_disk_gives_a_message_and_loses_nothing(path, write):
    fill = """
import resource
engine = Engine(sys.argv[1])
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
"""
    *errors, word = run(fill + SUGGEST_AND_FAIL, path.parent, write("a.txt", "Hi")).splitlines()
    assert [error.startswith("Nothing can be saved") for error in errors] == [True, True]
    assert "full" in errors[0]
    assert word == "axolotl"
    with Engine(path.parent) as engine:
        assert (engine.profile.notice, engine.words.typed_total()) == (None, 4)


@posix
def test_a_read_only_folder_gives_a_message_and_still_suggests(path, write):
    # Root may write anywhere, so the process gives that power up.
    command = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    code = (
        "import sys; from keyboard_app import Engine, KeyboardError\nengine = Engine(sys.argv[1])"
    )
    path.chmod(0o400)
    path.parent.chmod(0o500)
    try:
        command += [
            sys.executable,
            "-c",
            code + SUGGEST_AND_FAIL,
            path.parent,
            write("a.txt", "Hi"),
        ]
        *errors, word = subprocess.check_output(command, text=True).splitlines()
    finally:
        path.parent.chmod(0o700)
    assert ["read-only" in error for error in errors] == [True, True]
    assert word == "axolotl"


def test_a_profile_that_cannot_be_created_still_suggests(write):
    with Engine(write("a file", "") / "profile") as engine:
        assert "Nothing can be saved" in engine.profile.notice
        assert offered(engine, "How are ")[0] == "you"
