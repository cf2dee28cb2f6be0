"""One underline. Its reason and corrections cost more than finding it, so they wait to be read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property


@dataclass(frozen=True)
class Misspelling:
    start: int
    end: int
    word: str
    misplaced: bool  # a real word in the wrong place
    _explain: Callable[[], str] = field(repr=False, compare=False)
    _correct: Callable[[], list[str]] = field(repr=False, compare=False)

    @cached_property
    def reason(self) -> str:
        return self._explain()

    @cached_property
    def corrections(self) -> list[str]:
        return self._correct()
