"""A limit on the size of files makes writes fail as a full disk does."""

import subprocess
import sys

import pytest

from keyboard_app import Engine
from tests.probes import offered

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits")

START = """
import os, resource, sys
from contextlib import suppress
from keyboard_app import Engine, KeyboardError
from tests.probes import offered
folder = sys.argv[1]
def room(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
"""


def run(code, *arguments):
    subprocess.check_call([sys.executable, "-B", "-c", START + code, *arguments])


@pytest.fixture(params=["engine.close()", "os._exit(0)"], ids=["closed", "killed"])
def folder(request, tmp_path):
    code = """
engine = Engine(folder)
engine.learn("Please feed the axolotl. ")
engine.words.block("you")
"""
    run(code + request.param, tmp_path / "profile")
    return tmp_path / "profile"


@pytest.mark.parametrize("size", [0, 1000])
def test_the_real_profile_is_read_until_there_is_room_to_write_it(folder, size):
    code = f"""
room({size})
engine = Engine(folder)
assert "full" in engine.profile.notice
assert "you" not in offered(engine, "How are ")
assert offered(engine, "Please feed the ")[0] == "axolotl"
with suppress(KeyboardError):
    engine.learn("Refused. ")
    sys.exit(1)
room(resource.RLIM_INFINITY)
engine.learn("Ask Zorvan. ")
assert engine.profile.notice is None
"""
    run(code, folder)
    with Engine(folder) as engine:
        assert (engine.profile.notice, engine.words.typed_total()) == (None, 6)


def test_an_export_from_a_full_disk_is_whole_or_replaces_nothing(folder, tmp_path):
    code = """
room(0)
engine = Engine(folder)
room(resource.RLIM_INFINITY)
engine.profile.export(sys.argv[2])
room(9000)
with suppress(KeyboardError):
    engine.profile.export(sys.argv[2])
    sys.exit(1)
"""
    run(code, folder, tmp_path / "backup")
    with Engine(tmp_path / "other") as engine:
        engine.profile.restore(tmp_path / "backup")
        assert offered(engine, "Please feed the ")[0] == "axolotl"


def test_a_pause_that_cannot_be_saved_holds_and_is_saved_later(folder):
    code = """
room(0)
engine = Engine(folder)
with suppress(KeyboardError):
    engine.profile.paused = True
room(resource.RLIM_INFINITY)
Engine(folder).words.add("QuuxCorp")
engine.learn("Ask Zorvan. ")
engine.close()
"""
    run(code, folder)
    with Engine(folder) as engine:
        assert (engine.profile.paused, engine.words.typed_total()) == (True, 4)


def test_damage_on_a_full_disk_is_told_and_nothing_is_replaced(folder):
    with (folder / "profile.sqlite3").open("r+b") as stream:
        stream.truncate(5000)
        stream.write(bytes(5000))
    (folder / "profile.sqlite3-wal").unlink(missing_ok=True)
    run('room(0); assert "is damaged" in Engine(folder).profile.notice', folder)
    assert (folder / "profile.sqlite3").read_bytes() == bytes(5000)
    assert not [*folder.glob("damaged-*"), *folder.glob(".*")]


def test_a_first_start_on_a_full_disk_leaves_nothing_to_be_taken_for_damage(tmp_path):
    run('room(0); assert "Nothing can be saved" in Engine(folder).profile.notice', tmp_path)
    with Engine(tmp_path) as engine:
        assert (engine.profile.notice, engine.profile.paused) == (None, False)
