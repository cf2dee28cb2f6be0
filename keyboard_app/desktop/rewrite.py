"""A change at another program's caret."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rewrite:
    erased: str = ""  # before the caret
    erased_after: str = ""
    text: str = ""
