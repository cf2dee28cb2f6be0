"""A place to type in: what the session needs of it, reads from it and does to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from keyboard_app.session.hook import Hook
from keyboard_app.session.offsets import Excerpt
from keyboard_app.session.spans import Change, Origin


@dataclass(frozen=True)
class Traits:
    """How a field differs from our own page."""

    silent: bool = False  # nothing is offered, as in a password field
    learned: bool = True
    underlined: bool = True
    read_whole: bool = True  # otherwise unknown text may stand before what can be read
    needs_tab: bool = False  # Tab takes a candidate only once a word has been begun
    takes_lines: bool = True  # in a chat, a line break would send the message


class TextField(Protocol):
    traits: Traits
    changed: Hook[Change, Origin]  # LOADED for a new text, and OTHER for any edit
    moved: Hook[()]

    def length(self) -> int: ...
    def excerpt(self, start: int, end: int) -> Excerpt: ...
    def paragraphs(self, start: int, end: int) -> Iterator[Excerpt]: ...
    def in_view(self) -> tuple[int, int]: ...
    def selection(self) -> tuple[int, int]: ...
    def select(self, start: int, end: int) -> None: ...
    def undo_steps(self) -> int: ...
    def travel(self, forward: bool) -> None:
        """Redo or undo one step, if there is one."""

    def replace(self, start: int, end: int, text: str, caret: int, joins: bool) -> None:
        """As a new undo step, unless it `joins` the last."""


@dataclass(frozen=True)
class Caret:
    """A bounded amount of text on each side of the caret or the selection."""

    before: str
    after: str = ""
    selected: str = ""
    spaced: bool = False  # the space before the caret came with an accepted word
    attached: str = ""  # typed in place of that space, which may yet have to come back
    apart: bool = False  # this word was begun in front of another, which is not its ending

    @property
    def line_before(self) -> str:
        return self.before[self.before.rfind("\n") + 1 :]

    @property
    def at_line_end(self) -> bool:
        return not self.selected and not self.after.partition("\n")[0].strip()


@dataclass(frozen=True)
class Edit:
    """Put `text` in place of the selection and of some characters on each side of it."""

    text: str
    before: int = 0
    after: int = 0
    spaced: bool = False  # the text ends in an automatic space
    attached: str = ""  # the caret's `attached` after this edit
    trailing: str = ""  # goes after the caret

    @property
    def growth(self) -> int:
        return len(self.text) + len(self.trailing) - self.before - self.after
