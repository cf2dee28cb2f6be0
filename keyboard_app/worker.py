"""Runs work in another process, because a thread would hold the interpreter and stall typing.

Pickles cross the child's standard input and output, whose only other end is its parent. Unlike
`multiprocessing`, this never runs the parent's main script again.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, NoReturn

from keyboard_app.errors import KeyboardError

Post = Callable[[Callable[[], None]], object]  # from any thread, has the owner's thread make a call
Job = Callable[["Parent"], object]  # a module's function, or a `partial` of one


@dataclass(frozen=True)
class Outcome:
    """A worker's last message."""

    result: Any = None
    error: str = ""
    cancelled: bool = False


class Worker:
    """The parent's end. `hear` gets what the job sends, then one `Outcome`. Only `wait` blocks."""

    def __init__(self, job: Job, hear: Callable[[Any], object], post: Post) -> None:
        self._hear, self._post = hear, post
        self._inbox: SimpleQueue[object] = SimpleQueue()
        self._outbox: SimpleQueue[object] = SimpleQueue()
        self._cancelled = False
        self.process: subprocess.Popen[bytes] | None = None
        self.send(job)
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def send(self, message: object) -> None:
        self._outbox.put(message)

    def cancel(self) -> None:
        """The profile is built to survive a kill, and Windows has no gentler way."""
        self._cancelled = True
        self._outbox.put(Outcome())
        if self.process:
            self.process.kill()

    def wait(self) -> None:
        """Until the process has gone, and `hear` has been told."""
        self._thread.join()
        self._deliver()

    def _run(self) -> None:
        try:
            self.process = process = _spawn()
        except OSError as error:
            self._arrive(Outcome(error=f"The work could not start: {error.strerror}."))
            return
        assert process.stdout
        Thread(target=self._write, args=(process.stdin,), daemon=True).start()
        try:
            while not isinstance(message := pickle.load(process.stdout), Outcome):
                self._arrive(message)
        except Exception:  # a pickle that is cut short can raise nearly anything
            message = Outcome(error="The work stopped before its end; memory may be short.")
        self._outbox.put(Outcome())
        process.stdout.close()
        process.wait()
        self._arrive(message)

    def _write(self, pipe: Any) -> None:
        with suppress(OSError), pipe:  # `_run` reports a child that has died
            while not isinstance(message := self._outbox.get(), Outcome):
                pickle.dump(message, pipe)
                pipe.flush()

    def _arrive(self, message: object) -> None:
        self._inbox.put(message)
        self._post(self._deliver)

    def _deliver(self) -> None:
        while not self._inbox.empty():
            message = self._inbox.get()
            if not self._cancelled:
                self._hear(message)
            elif isinstance(message, Outcome):  # a job that got to its end keeps its result
                self._hear(Outcome(message.result, cancelled=True))


def own_command() -> list[str]:
    """What starts this program again. With -P, it never imports from the current folder."""
    return [sys.executable, "-P", "-m", "keyboard_app"]


def _spawn() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [*own_command(), "--worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


class Parent:
    """The child's end. The child exits when its input closes, as it does if the parent dies."""

    def __init__(self) -> None:
        self.inbox: SimpleQueue[Any] = SimpleQueue()
        # The pipes leave the standard streams, or a library's `print` would garble them, and on
        # Windows loading a library would wait for the read that is always pending.
        self._input, self._output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        for stream in 0, 1:
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        self._sending = Lock()

    def send(self, message: object) -> None:
        with self._sending:
            self._output.write(pickle.dumps(message))
            self._output.flush()

    def ask(self, question: object) -> Any:
        self.send(question)
        return self.inbox.get()

    def serve(self) -> NoReturn:
        """What `keyboard-app --worker` does."""
        try:
            job = pickle.load(self._input)
            Thread(target=self._listen, daemon=True).start()
            self.send(Outcome(job(self)))
        except KeyboardError as error:
            self.send(Outcome(error=str(error)))
        except Exception as error:
            self.send(Outcome(error=f"The work failed ({type(error).__name__}: {error})."))
        finally:
            os._exit(0)

    def _listen(self) -> None:
        try:
            while True:
                self.inbox.put(pickle.load(self._input))
        finally:
            os._exit(0)
