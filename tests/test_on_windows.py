"""Where Windows differs: open files, network names, and a shell that does little."""

import subprocess
import sys
from pathlib import Path

import pytest

from keyboard_app import Engine
from tests.probes import bytes_on_disk, offered

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


@pytest.fixture
def shared(tmp_path):
    """The test's folder by its name on the network."""
    path = Path(rf"\\localhost\{tmp_path.drive[0]}$", *tmp_path.parts[1:])
    if not path.is_dir():
        pytest.skip("only an administrator can reach the drive's own share")
    return path


@pytest.mark.parametrize(
    "remove",
    [
        lambda engine: engine.words.forget("zorvan"),
        lambda engine: engine.corpora.remove("a.txt"),
        lambda engine: engine.profile.erase(),
    ],
    ids=["forget", "remove", "erase"],
)
def test_a_word_leaves_the_disk_while_another_window_uses_the_index(
    engine, write, monkeypatch, remove
):
    monkeypatch.setattr("keyboard_app.storage.cache._MAPPED_FROM", 0)  # as for a large corpus
    engine.import_corpus(write("a.txt", "Ask Zorvan today. Ask Zorvan again."))
    with Engine(engine.profile.folder) as other:
        assert "Zorvan" in offered(other, "Ask Zo")
        assert b"zorvan" in bytes_on_disk(engine)
        remove(engine)
        assert b"zorvan" not in bytes_on_disk(engine)


def test_a_profile_is_exported_to_and_restored_from_a_network_share(engine, shared):
    engine.words.add("Zorvan")
    engine.profile.export(shared / "my #1 profile.keyboard")
    engine.profile.erase()
    engine.profile.restore(shared / "my #1 profile.keyboard")
    assert engine.words.dictionary() == ["Zorvan"]


def test_the_command_as_a_script_would_run_it(tmp_path, write):
    def run(*arguments):
        command = [sys.executable, "-m", "keyboard_app", "--profile", tmp_path / "p", *arguments]
        options = {"stdin": subprocess.DEVNULL, "capture_output": True, "encoding": "utf-8"}
        return subprocess.run(command, cwd=tmp_path, **options)

    write("docs/Жанна.txt", "I saw teh cat.")
    assert "Жанна.txt" in run("check", "docs/*.txt").stdout
    erase = run("profile", "erase")
    assert (erase.returncode, erase.stderr.split(". ")[-1]) == (2, "Add --yes to go ahead.\n")
