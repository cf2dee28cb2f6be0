"""Real processes, really killed."""

import shutil
import subprocess
import sys

import pytest

from keyboard_app import Engine
from tests.probes import offered, typed_counts

START = "import os, sys; from keyboard_app import Engine\nengine = Engine(sys.argv[1])\n"

# Stops at the nth step that touches the disk, and waits there to be killed.
STOP_AT = """
left = int(sys.argv[2])
def step(*_):
    global left
    left -= 1
    if left == 0:
        print("stopped", flush=True)
        sys.stdin.read()
def on_event(event, arguments):
    if event in ("open", "os.remove") and "counts2" in str(arguments[0]):
        step()
sys.addaudithook(on_event)
writes = ("BEGIN", "DELETE FROM corpora", "DELETE FROM words", "COMMIT", "VACUUM", "PRAGMA wal")
engine._database._connection.set_trace_callback(lambda sql: sql.startswith(writes) and step())
"""


def start(code, *arguments):
    command = [sys.executable, "-c", START + code, *map(str, arguments)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def state(folder):
    with Engine(folder) as engine:
        assert engine.profile.notice is None
        corpora = [corpus.name for corpus in engine.corpora.list()]
        return typed_counts(engine), engine.words.learned(), corpora, offered(engine, "Ask Zo")


def test_whatever_learn_returned_from_survives(tmp_path):
    code = "while True:\n    engine.learn('one more walrus. ')\n    print(flush=True)"
    with start(code, tmp_path) as process:
        for _ in range(20):
            process.stdout.readline()
        process.kill()
        returned = 20 + len(process.stdout.readlines())
    counts = state(tmp_path)[0]
    assert counts["one"] == counts["one more walrus"] in (returned, returned + 1)


@pytest.mark.parametrize(
    "change",
    [
        "engine.import_corpus(sys.argv[3])",
        "engine.words.forget('zorvan')",
        "engine.profile.restore(sys.argv[4])",
    ],
)
def test_a_kill_at_any_step_leaves_the_old_state_or_the_new(tmp_path, write, change):
    with Engine(tmp_path / "old") as engine:
        engine.learn("Ask Zondra. ")
        engine.profile.export(tmp_path / "export")
        engine.learn("Ask Zorvan. ")
        engine.import_corpus(write("a.txt", "Ask Zorvan again."))
    states, killed = [], True
    while killed:
        folder = shutil.copytree(tmp_path / "old", tmp_path / f"kill{len(states)}")
        files = write("b.txt", "Ask Zoltrix."), tmp_path / "export"
        with start(STOP_AT + change, folder, len(states) + 1, *files) as process:
            if killed := bool(process.stdout.readline()):
                process.kill()
        states.append(state(folder))
        assert len(list((folder / "index").iterdir())) == 1
    old, new = state(tmp_path / "old"), states[-1]
    assert old == states[0] != new == states[-2]
    assert all(each in (old, new) for each in states)


def test_processes_share_a_new_profile_without_losing_counts(tmp_path):
    code = "for _ in range(40): engine.learn(f'Ask {sys.argv[2]} today. ')"
    processes = [start(code, tmp_path, name) for name in ("Zorvan", "Zondra", "Zoltrix")]
    for process in processes:
        process.communicate()
    counts = state(tmp_path)[0]
    assert (counts["ask"], counts["ask zorvan today"], counts["zondra"]) == (120, 40, 40)
