"""Drives the system's synthesizer from a thread, so that no key waits for it.

The thread does little but wait, and so does not hold the interpreter.
"""

import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from queue import SimpleQueue
from threading import Thread

from keyboard_app.desktop.speech.synthesizer import Synthesizer, Utterance, Voice
from keyboard_app.errors import KeyboardError
from keyboard_app.session.hook import Hook
from keyboard_app.worker import Post

_Job = Callable[[Synthesizer], None]

_CLOSING_SECONDS = 1


def system_synthesizer() -> Synthesizer:
    if sys.platform == "win32":
        from keyboard_app.desktop.speech.sapi import Sapi

        return Sapi()
    if sys.platform == "darwin":
        from keyboard_app.desktop.speech.say import Say

        return Say()
    from keyboard_app.desktop.speech.dispatcher import Dispatcher

    return Dispatcher()


@dataclass(frozen=True, eq=False)
class _Turn:
    utterance: Utterance
    on_word: Callable[[int], None]
    on_end: Callable[[], None]


class Speaker:
    """It says one thing at a time. Nothing is heard of an utterance that was cut short."""

    def __init__(self, post: Post) -> None:
        self.failed = Hook[str]()
        self._post = post
        self._turn: _Turn | None = None
        self._waiting: Utterance | None = None
        self._jobs: SimpleQueue[tuple[_Job, Callable[[str], None]] | None] = SimpleQueue()
        self._thread: Thread | None = None

    @property
    def is_busy(self) -> bool:
        return self._turn is not None

    def say(
        self,
        utterance: Utterance,
        on_end: Callable[[], None] = lambda: None,
        on_word: Callable[[int], None] = lambda _: None,
    ) -> None:
        self._turn, self._waiting = _Turn(utterance, on_word, on_end), None
        self._put(partial(self._speak, self._turn), self._fail)

    def say_next(self, utterance: Utterance) -> None:
        """When the current one ends. Only the latest waits, so that speech never lags far."""
        if self.is_busy:
            self._waiting = utterance
        else:
            self.say(utterance)

    def stop(self) -> None:
        self._turn = self._waiting = None

    def list_voices(
        self, tell: Callable[[list[Voice]], None], refuse: Callable[[str], None]
    ) -> None:
        def job(synthesizer: Synthesizer) -> None:
            self._post(partial(tell, synthesizer.voices()))

        self._put(job, refuse)

    def close(self) -> None:
        self.stop()
        if self._thread:
            self._jobs.put(None)
            self._thread.join(_CLOSING_SECONDS)  # or the daemon would finish the sentence
            self._jobs, self._thread = SimpleQueue(), None

    def _put(self, job: _Job, refuse: Callable[[str], None]) -> None:
        self._jobs.put((job, refuse))
        if not (self._thread and self._thread.is_alive()):
            self._thread = Thread(target=self._work, name="speech", daemon=True)
            self._thread.start()

    def _work(self) -> None:
        synthesizer = None
        for job, refuse in iter(self._jobs.get, None):
            try:
                synthesizer = synthesizer or system_synthesizer()
                job(synthesizer)
            except KeyboardError as error:
                self._post(partial(refuse, str(error)))
        if synthesizer:
            synthesizer.close()

    def _speak(self, turn: _Turn, synthesizer: Synthesizer) -> None:
        if turn is not self._turn:
            return
        reached = -1
        with closing(synthesizer.speak(turn.utterance)) as progress:
            for word in progress:
                if turn is not self._turn:
                    return
                if word is not None and reached < word < len(turn.utterance.words):
                    reached = word
                    self._post(partial(self._reach, turn, word))
        self._post(partial(self._end, turn))

    def _reach(self, turn: _Turn, word: int) -> None:
        if turn is self._turn:
            turn.on_word(word)

    def _end(self, turn: _Turn) -> None:
        if turn is self._turn:
            self._turn = None
            turn.on_end()
            if self._waiting:
                self.say(self._waiting)

    def _fail(self, reason: str) -> None:
        self.stop()
        self.failed.emit(reason)
