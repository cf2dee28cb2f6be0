"""What the relay and the predictor say to each other. The predictor answers every event."""

from dataclasses import dataclass

from keyboard_app.desktop.focus import Focus
from keyboard_app.desktop.rewrite import Rewrite

Reading = tuple[str, str]  # the text before the caret, and after it


@dataclass(frozen=True)
class Entered:
    """Another field has the focus, or none."""

    focus: Focus


@dataclass(frozen=True)
class KeyEvent:
    names: tuple[str, ...]  # that a binding might have for it, such as "Ctrl+1"
    text: str = ""  # that it types
    held_back: bool = False  # the program has not got it yet, and waits for the answer


@dataclass(frozen=True)
class Clicked:
    number: int  # of a candidate


@dataclass(frozen=True)
class Switched:
    name: str  # of an item in the menu


@dataclass(frozen=True)
class Reported:
    """What stands at the caret: each reading that the program's offset allows."""

    readings: tuple[Reading, ...]


@dataclass(frozen=True)
class Reset:
    """The program says that something has interrupted the typing."""


@dataclass(frozen=True)
class Missed:
    """The program has had keys that the predictor does not know of."""


Event = Entered | KeyEvent | Clicked | Switched | Reported | Reset | Missed


@dataclass(frozen=True)
class Response:
    used: bool = False  # the key must not reach the program
    rewrite: Rewrite | None = None  # goes before the key
    reports: bool = False  # the program tells what is around its caret, and can delete there
    settled: bool = False  # it has reported every key so far
    hold: str = ""  # which keys could now undo an automatic space: "marks", "all" or none
    before: str = ""  # the last few characters that the rewrite expects to find


@dataclass(frozen=True)
class Bindings:
    """The keys that always wait for an answer. The first of these says that it is ready."""

    names: frozenset[str]


@dataclass(frozen=True)
class Popup:
    rows: tuple[tuple[str, str], ...] = ()  # a key and its candidate
    highlighted: bool = False
    note: str = ""


@dataclass(frozen=True)
class Switches:
    switches: tuple[tuple[str, str, bool, bool], ...]  # name, label, on, usable
