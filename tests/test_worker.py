"""Real child processes, whose jobs are the functions of this module."""

import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from queue import SimpleQueue

import pytest
from filelock import FileLock

from keyboard_app import KeyboardError
from keyboard_app.worker import Outcome, Worker

PATIENCE = 60


@pytest.fixture(autouse=True)
def importable_jobs(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]))


class Owner:
    """The least that a front end needs: a queue of calls, which it makes on its own thread."""

    def __init__(self, job):
        self.calls, self.heard = SimpleQueue(), []
        self.worker = Worker(job, self.heard.append, self.calls.put)

    def hear(self, count):
        while len(self.heard) < count:
            self.calls.get(timeout=PATIENCE)()
        return self.heard


def double(parent):
    print("A library's chatter", flush=True)
    return parent.ask("What?") * 2


def fail(error, _):
    raise error


def die_in_mid_message(parent):
    parent._output.write(b"\x80\x04\x95\xff")
    parent._output.flush()
    os._exit(1)


def hold(lock, parent):
    with FileLock(lock):
        parent.send("held")
        time.sleep(10 * PATIENCE)


def test_messages_go_both_ways_and_the_result_comes_last():
    owner = Owner(double)
    assert owner.hear(1) == ["What?"]
    owner.worker.send(text := "Café\r\n\x1a\ud83d" * 500_000)
    assert owner.hear(2)[1] == Outcome(text * 2)
    assert owner.worker.process.poll() == 0


@pytest.mark.parametrize(
    ("job", "told"),
    [
        (partial(fail, KeyboardError("The disk is full.")), "The disk is full."),
        (partial(fail, ValueError("odd")), "The work failed (ValueError: odd)."),
        (die_in_mid_message, "The work stopped before its end; memory may be short."),
    ],
)
def test_a_failure_is_told_once(job, told):
    owner = Owner(job)
    owner.worker.wait()
    owner.worker.send("too late")
    owner.worker.wait()
    assert owner.heard == [Outcome(error=told)]


@pytest.mark.parametrize("heard_first", [0, 1])
def test_cancelling_ends_the_process_whether_or_not_it_had_begun(tmp_path, heard_first):
    owner = Owner(partial(hold, tmp_path / "lock"))
    owner.hear(heard_first)
    owner.worker.cancel()
    assert owner.hear(heard_first + 1)[-1] == Outcome(cancelled=True)
    assert owner.worker.process.poll() is not None


def test_a_script_without_a_guard_runs_once_and_its_child_ends_when_it_is_killed(write, tmp_path):
    script = f"""
import functools, time
from tests.test_worker import Owner, hold
open({str(tmp_path / "runs")!r}, "a").write("x")
print(Owner(functools.partial(hold, {str(tmp_path / "lock")!r})).hear(1)[0], flush=True)
time.sleep(600)
"""
    with subprocess.Popen([sys.executable, write("s.py", script)], stdout=subprocess.PIPE) as owner:
        said = owner.stdout.readline()
        owner.kill()
    assert said.strip() == b"held"
    with FileLock(tmp_path / "lock", timeout=PATIENCE):
        assert (tmp_path / "runs").read_text() == "x"
