"""Teaches the engine what the user typed, once it has settled."""

from functools import cache

from PySide6.QtCore import QObject, QTimer, Signal

from keyboard_app.editing.ledger import Ledger
from keyboard_app.editing.spans import Change, Origin, Spans
from keyboard_app.engine import Engine
from keyboard_app.ui.editor import Editor
from keyboard_app.ui.notices import Notices
from keyboard_app.ui.profile.runner import Runner

_TICK_MS = 2_500  # a sentence is learned at the second tick after its last edit
_REMEMBERED_STEPS = 500


class Learner(QObject):
    learned = Signal()
    pause_changed = Signal()

    def __init__(self, engine: Engine, editor: Editor, notices: Notices, runner: Runner) -> None:
        super().__init__(editor)
        self._engine = engine
        self._editor = editor
        self._notices = notices
        self._runner = runner
        self._ledger = Ledger(editor.excerpt)
        self._revision = engine.revision
        self._typed_at_step: dict[int, Spans] = {}  # so that undo brings text back as typed
        self.timer = QTimer(self, singleShot=True, interval=_TICK_MS)
        self.timer.timeout.connect(self._tick)
        editor.edited.connect(self._follow)
        editor.caret_changed.connect(self._wind_up)
        editor.handing_over.connect(self.learn_everything)
        runner.about_to_change.connect(self.learn_everything)
        runner.ended.connect(self._wind_up)

    def learn_everything(self) -> None:
        self._settle(None)

    def set_paused(self, paused: bool) -> None:
        self.learn_everything()
        with self._notices.reporting():
            self._engine.profile.paused = paused
        self.pause_changed.emit()
        self._wind_up()

    def _follow(self, change: Change, origin: Origin) -> None:
        if origin is Origin.LOADED:
            self._ledger = Ledger(self._editor.excerpt)
            self._typed_at_step.clear()
            return
        ledger, step = self._ledger, self._editor.document().availableUndoSteps()
        if origin is not Origin.HISTORY and change.removed > 1:
            everything = change.added == self._editor.length()
            if ledger.release(change.position, change.old_end, everything):
                self._typed_at_step.clear()  # or undo would have it counted twice
        ledger.follow(change, origin is Origin.TYPED and not self._engine.profile.paused)
        if origin is Origin.HISTORY and step in self._typed_at_step:
            ledger.restore(self._typed_at_step[step], change)
        self._typed_at_step[step] = ledger.typed
        if len(self._typed_at_step) > _REMEMBERED_STEPS:
            del self._typed_at_step[next(iter(self._typed_at_step))]

    def _wind_up(self) -> None:
        if not self._ledger.is_settled and not self.timer.isActive():
            self.timer.start()

    def _tick(self) -> None:
        if self._runner.busy:
            return  # learning would wait for the other process's lock
        was_busy = self._ledger.has_fresh_edits
        self._settle(self._editor.textCursor().position())
        if was_busy:
            self._wind_up()

    def _settle(self, caret: int | None) -> None:
        engine = self._engine
        engine.sync()
        if engine.profile.paused or self._ledger.is_settled:
            return
        is_counted = cache(lambda word: engine.words.times_typed(word) > 0)
        if engine.revision != self._revision and self._ledger.disown(is_counted):
            self._typed_at_step.clear()
        settlement = self._ledger.settle(caret)
        with self._notices.reporting():
            # In this order, so that a word on both sides never drops out of the profile.
            for lesson in settlement.learn:
                engine.learn(lesson.text, lesson.before)
            for lesson in settlement.unlearn:
                engine.unlearn(lesson.text, lesson.before)
        self._revision = engine.revision
        if settlement.learn or settlement.unlearn:
            self.learned.emit()
