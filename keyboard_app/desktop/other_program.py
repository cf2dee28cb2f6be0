"""Another program's text field, as far as we know it, with a typing session on it.

This is where the engine is kept from being a keylogger. The text is a short buffer in memory, it
goes when the focus or the caret moves, and it is learned only in programs that the user has named.
"""

import unicodedata
from collections.abc import Callable
from itertools import takewhile

from keyboard_app.desktop.focus import OWN_PROGRAM, Focus
from keyboard_app.desktop.learning import learning_programs, set_learning
from keyboard_app.desktop.rewrite import Rewrite
from keyboard_app.engine import Engine
from keyboard_app.session.field import Traits
from keyboard_app.session.hook import Hook
from keyboard_app.session.preferences import Preferences
from keyboard_app.session.session import Session
from keyboard_app.session.string_field import StringField

MOST_KEPT = 1000  # characters
_IDLE_SECONDS = 600


class OtherProgram:
    def __init__(self, engine: Engine, preferences: Preferences, needs_tab: bool = False) -> None:
        self.state_changed = Hook[()]()  # the focus, `private` or `learns`
        self.wiped = Hook[()]()
        self.focus = Focus()
        self._engine, self._needs_tab = engine, needs_tab
        self._private = False
        self._field = StringField()
        self._set_traits(start_known=False)
        self.session = Session(engine, self._field, preferences)
        self.session.learner.must_wait = self._may_not_learn

    @property
    def before(self) -> str:
        return self._field.excerpt(0, self._field.selection()[0]).text

    @property
    def after(self) -> str:
        return self._field.text[len(self.before) :]

    @property
    def start_known(self) -> bool:
        """Otherwise any text may stand before the buffer."""
        return self._field.traits.read_whole

    @property
    def silence(self) -> str:
        """Why nothing is kept or offered here: "private", the focus's `secret`, or ""."""
        return "private" if self._private else self.focus.secret

    @property
    def private(self) -> bool:
        return self._private

    @private.setter
    def private(self, on: bool) -> None:
        self._private = on
        self.wipe(learn=False)  # the key is often pressed a little late
        self.state_changed.emit()

    @property
    def can_learn(self) -> bool:
        is_other = self.focus.program not in ("", OWN_PROGRAM)  # our editor learns by itself
        return is_other and not (self.focus.secret or self.focus.incognito)

    @property
    def learns(self) -> bool:
        return self.can_learn and self.focus.program in learning_programs(self._engine.profile)

    def allow_learning(self, allowed: bool) -> None:
        """In the program that has the focus, from now on."""
        if self.can_learn:
            set_learning(self._engine.profile, self.focus.program, allowed)
        self._load(self.before, self.after, self.start_known)
        self.state_changed.emit()

    def enter(self, focus: Focus) -> None:
        self._learn()
        self.focus = focus
        self.wipe(learn=False)
        self.state_changed.emit()

    def wipe(self, learn: bool = True) -> None:
        if learn:
            self._learn()
        if self._field.text:
            self._engine.suggest("", 1)  # the engine remembers the last text that it was shown
        self._load("", "", start_known=False)
        self.wiped.emit()

    def start_line(self) -> None:
        """After Enter, which may as well have sent the text away."""
        self.wipe()
        self.read("", "")

    def read(self, before: str, after: str) -> None:
        """The program has said what stands around its caret."""
        if self.silence:
            return
        if (before, after) == (self.before, self.after):  # so what was typed still counts as typed
            self._set_traits(start_known=True)
            self._field.moved.emit()
        else:
            self._load(before, after, start_known=True)

    def follow_backspace(self) -> bool:
        """False if what it removed is not known."""
        caret = self._field.selection()[0]
        if not caret or not _is_countable(self.before[-1]):
            self.wipe()
            return False
        self._field.replace(caret - 1, caret, "", caret - 1, joins=False)
        return True

    def edit(self, action: Callable[[], object], may_erase: bool = True) -> Rewrite | None:
        """What the program must be sent to keep up with a call on the session.

        None if the buffer did not change, or if it cannot be done for certain and was wiped.
        """
        if self.silence:
            return None
        self._trim()
        before, after = self.before, self.after
        action()
        if len(self.after) > len(after):  # nothing can be put behind another program's caret
            caret = self._field.selection()[0] + len(self.after) - len(after)
            self._field.select(caret, caret)
        kept = sum(takewhile(bool, map(str.__eq__, before, self.before)))
        rewrite = Rewrite(before[kept:], after[: len(after) - len(self.after)], self.before[kept:])
        erased = rewrite.erased + rewrite.erased_after
        if erased and not (may_erase and _is_countable(erased)):
            self.wipe(learn=False)
            return None
        self.session.agenda.put(self.wipe, _IDLE_SECONDS)
        return rewrite if rewrite != Rewrite() else None

    def _trim(self) -> None:
        """Between words if it can, so that no half of one is learned and no space is forgotten."""
        before, caret = self.before, self.session.caret()
        between_words = before[-1:].isspace() and not caret.spaced
        if len(before) > MOST_KEPT or (len(before) > MOST_KEPT * 0.8 and between_words):
            self._learn()
            self._load(before[-MOST_KEPT // 2 :].partition(" ")[2], self.after, start_known=False)

    def _learn(self) -> None:
        if self._field.traits.learned and not self._may_not_learn():
            self.session.learner.learn_everything()

    def _may_not_learn(self) -> bool:
        self._engine.sync()  # another window may have withdrawn the permission
        return not self.learns

    def _load(self, before: str, after: str, start_known: bool) -> None:
        self._set_traits(start_known)
        self._field.load(before, after)

    def _set_traits(self, start_known: bool) -> None:
        self._field.traits = Traits(
            silent=bool(self.silence),
            learned=self.learns and not self.silence,
            underlined=False,
            read_whole=start_known,
            needs_tab=self._needs_tab,
            takes_lines=False,
        )


def _is_countable(text: str) -> bool:
    """Whether each character takes one Backspace. Programs differ over accents and emoji."""
    return all(
        c <= "\uffff" and unicodedata.category(c) not in ("Mn", "Mc", "Me", "Cf") for c in text
    )
