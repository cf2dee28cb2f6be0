"""Runs the engine: starts the relay, makes it the current engine, and feeds the predictor."""

import gc
import os
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

from keyboard_app.desktop.ibus import messages, relay
from keyboard_app.desktop.ibus.bus import Bus
from keyboard_app.desktop.ibus.predictor import Predictor, Watch
from keyboard_app.engine import Engine
from keyboard_app.errors import KeyboardError
from keyboard_app.session.assist import AssistDriver
from keyboard_app.worker import Outcome, Worker


def run(engine: Engine, watch: Watch, assist: bool, started_by_ibus: bool, patience: float) -> None:
    """Until a signal comes, IBus goes, or another of us takes over."""
    with closing(Bus()) as bus, ExitStack() as stack:
        if not started_by_ibus:
            bus.stop_relay()
            stack.callback(bus.go_back_to, bus.current_engine())
        job = partial(relay.serve, register=not started_by_ibus, patience=patience)
        service = stack.enter_context(closing(_Service(engine, watch, job)))
        if assist:
            service.keep_assist_on()
        if not started_by_ibus:
            service.on_ready = bus.choose_ours
        for name in ("SIGTERM", "SIGHUP", "SIGINT"):
            signal.signal(getattr(signal, name), lambda *_: service.calls.put(service.stop))
        sys.setswitchinterval(0.0005)  # an answer leaves by another thread, while this one predicts
        if sys.platform == "linux":  # so that a prediction never pushes a key off its core
            with suppress(OSError):
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
        service.run()


class _Service:
    def __init__(self, engine: Engine, watch: Watch, job: Callable[[Any], None]) -> None:
        self.calls: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self.on_ready: Callable[[], None] = lambda: None
        self._running = True
        self._relay = Worker(job, self._hear, self.calls.put)
        self._predictor = Predictor(engine, self._relay.send, watch)
        self._assist = AssistDriver(engine, self.calls.put)
        self._assist.refined.connect(partial(self._guarded, self._predictor.session.refresh))
        self._assist.failed.connect(lambda notice: print(notice, file=sys.stderr))
        self._follows_settings = True
        for text in ("", "A", "The wrod"):  # so that no key waits for a model to load
            engine.suggest(text)
        gc.freeze()

    def run(self) -> None:
        agenda = self._predictor.session.agenda
        while self._running:
            try:
                call = self.calls.get(timeout=agenda.wait())
            except Empty:
                self._guarded(agenda.run)
            else:
                call()

    def keep_assist_on(self) -> None:
        self._follows_settings = False
        self._assist.resume()

    def stop(self) -> None:
        self._running = False

    def close(self) -> None:
        self._relay.cancel()
        self._assist.close()
        self._predictor.program.wipe()

    def _hear(self, message: Any) -> None:
        if isinstance(message, Outcome):
            self.stop()
            if message.error:
                raise KeyboardError(message.error)
        elif message == relay.READY:
            self._predictor.start()
            self.on_ready()
        else:
            self._relay.send(self._guarded(self._predictor.answer, message) or messages.Response())
            if isinstance(message, messages.Entered) and self._follows_settings:
                self._assist.follow_settings()

    def _guarded(self, work: Callable[..., Any], *arguments: Any) -> Any:
        """A fault must not end the engine. Its message might quote the text, so it is left out."""
        try:
            return work(*arguments)
        except Exception as error:
            place = "".join(traceback.format_tb(error.__traceback__, -1))
            print(f"keyboard-app: {type(error).__name__} in\n{place}", file=sys.stderr)
            self._predictor.program.wipe(learn=False)
            self._predictor.session.agenda.drop(self._predictor.session.refresh)  # or it recurs
            return None
