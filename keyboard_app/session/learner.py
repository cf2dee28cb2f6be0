"""Teaches the engine what the user typed, once it has settled."""

from collections.abc import Callable
from functools import cache

from keyboard_app.engine import Engine
from keyboard_app.errors import KeyboardError
from keyboard_app.session.agenda import Agenda
from keyboard_app.session.field import TextField
from keyboard_app.session.hook import Hook
from keyboard_app.session.ledger import Ledger
from keyboard_app.session.spans import Change, Origin, Spans
from keyboard_app.text.tokens import fold

_TICK_SECONDS = 2.5  # a sentence is learned at the second tick after its last edit
_BRISK_SECONDS, _AFTER_PAINT_SECONDS = 0.3, 0.005
REMEMBERED_STEPS = 500


class Learner:
    def __init__(self, engine: Engine, field: TextField, agenda: Agenda) -> None:
        self.learned = Hook[()]()
        self.failed = Hook[str]()
        self.must_wait: Callable[[], bool] = bool  # as while another process forgets a word
        self._engine, self._field, self._agenda = engine, field, agenda
        self._ledger = Ledger(field.excerpt)
        self._revision, self._last_move = engine.revision, 0.0
        self._typed_at_step: dict[int, Spans] = {}  # so that undo brings text back as typed

    def learn_everything(self) -> None:
        """For when the text is about to be copied, saved, cleared or left."""
        self._settle(None)

    def follow(self, change: Change, origin: Origin) -> None:
        if origin is Origin.LOADED:
            self._ledger = Ledger(self._field.excerpt)
            self._typed_at_step.clear()
            return
        ledger, step = self._ledger, self._field.undo_steps()
        if origin is not Origin.HISTORY and change.removed > 1:
            everything = change.added == self._field.length()
            if ledger.release(change.position, change.old_end, everything):
                self._typed_at_step.clear()  # or undo would have it counted twice
        ledger.follow(change, origin is Origin.TYPED and self._is_on())
        if origin is Origin.HISTORY and step in self._typed_at_step:
            ledger.restore(self._typed_at_step[step], change)
        self._typed_at_step[step] = ledger.typed
        if len(self._typed_at_step) > REMEMBERED_STEPS:
            del self._typed_at_step[next(iter(self._typed_at_step))]

    def wind_up(self) -> None:
        self._last_move = self._agenda.clock()
        if self._tick in self._agenda:
            self._agenda.put(self._tick, _AFTER_PAINT_SECONDS)
        elif not self._ledger.is_settled and self._find_gap not in self._agenda:
            self._agenda.put(self._find_gap, _TICK_SECONDS)

    def _find_gap(self) -> None:
        """Amid brisk typing the next key is furthest off just after one, so it waits for that."""
        if self._agenda.clock() - self._last_move < _BRISK_SECONDS:
            self._agenda.put(self._tick, _BRISK_SECONDS)
        else:
            self._tick()

    def _is_on(self) -> bool:
        return self._field.traits.learned and not self._engine.profile.paused

    def _tick(self) -> None:
        again = self.must_wait() or (self._ledger.has_fresh_edits and self._is_on())
        if not self.must_wait():
            self._settle(self._field.selection()[1])
        if again:
            self.wind_up()

    def _settle(self, caret: int | None) -> None:
        engine = self._engine
        engine.sync()
        if not self._is_on() or self._ledger.is_settled:
            return
        if engine.revision != self._revision:
            self._disown_forgotten()
        settlement = self._ledger.settle(caret)
        if self._ledger.shed(self._field.selection()[1]):
            self._typed_at_step.clear()
        try:
            # In this order, so that a word on both sides never drops out of the profile.
            for update in settlement.learn:
                engine.learn(update.text, update.before)
            for update in settlement.unlearn:
                engine.unlearn(update.text, update.before)
        except KeyboardError as error:
            self.failed.emit(str(error))
        self._revision = engine.revision
        if settlement.learn or settlement.unlearn:
            self.learned.emit()

    def _disown_forgotten(self) -> None:
        words = self._engine.words
        waiting = words.waiting()
        if self._ledger.disown(cache(lambda w: fold(w) in waiting or words.times_typed(w) > 0)):
            self._typed_at_step.clear()
