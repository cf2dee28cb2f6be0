"""Squares what a program reports around its caret with what we believe to stand there.

A report may be some keys old. So we keep each state that the text should pass through, and only a
report that matches none of them means that something else has changed it. Nothing is taken from a
report until the user has typed there.
"""

from collections import deque
from collections.abc import Sequence
from time import monotonic

from keyboard_app.desktop.other_program import OtherProgram
from keyboard_app.desktop.rewrite import Rewrite

_COMPARED = 80  # characters
_MOST_STATES = 200
_ECHO_SECONDS = 1.0  # a program that has not shown an edit by then may have refused it


class Reports:
    def __init__(self, program: OtherProgram) -> None:
        self.are_made = False  # in this field
        self._program = program
        self._states = deque[str](maxlen=_MOST_STATES)  # the last reported, then those to come
        self._edited = 0.0
        program.wiped.connect(lambda: self._states.clear())

    @property
    def is_settled(self) -> bool:
        return len(self._states) == 1

    @property
    def agree(self) -> bool:
        """Whether the text before the caret is as we believe, as far as can be told."""
        reported = bool(self._states) and self._states[0] == self._states[-1]
        return not self.are_made or reported or self._is_fresh()

    def start_afresh(self) -> None:
        self.are_made = False

    def expect(self, before: str, rewrite: Rewrite) -> None:
        kept = before[: len(before) - len(rewrite.erased)]
        states = [before] * (not self._states)
        states += [kept + rewrite.erased[:end] for end in reversed(range(len(rewrite.erased)))]
        states += [kept + rewrite.text[: end + 1] for end in range(len(rewrite.text))]
        self._states.extend(state[-_COMPARED:] for state in states)
        self._edited = monotonic()

    def reset(self) -> None:
        """GTK resets at a Backspace too. If the caret did move, a report will say so."""
        if not (self.are_made and self._is_fresh()):
            self._program.wipe()

    def hear(self, readings: Sequence[tuple[str, str]]) -> None:
        program = self._program
        if not self._states:  # Qt keeps a password's keys from us, but reports its text
            return
        self.are_made |= any(before or after for before, after in readings)
        # The oldest first, as a state can recur; but any text ends in an unknown start's empty one.
        order = range(len(self._states))
        for index in order if program.start_known else reversed(order):
            if any(self._confirms(self._states[index], *reading) for reading in readings):
                for _ in range(index):
                    self._states.popleft()
                return
        program.wipe()

    def _confirms(self, state: str, before: str, after: str) -> bool:
        """On this line alone, which is all that some programs report."""
        program = self._program
        adds_start = not program.start_known and len(program.before) < _COMPARED
        if adds_start and before.endswith(state) and (state or self._is_fresh()):
            earlier = before.removesuffix(state)
            self._states = deque(((earlier + s)[-_COMPARED:] for s in self._states), _MOST_STATES)
            program.read(earlier + program.before, after)
            return True
        same_before = before[-_COMPARED:].rpartition("\n")[2] == state.rpartition("\n")[2]
        return same_before and _same_start(after, program.after)

    def _is_fresh(self) -> bool:
        return monotonic() - self._edited < _ECHO_SECONDS


def _same_start(one: str, other: str) -> bool:
    return one.partition("\n")[0][:20] == other.partition("\n")[0][:20]
