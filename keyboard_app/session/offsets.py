"""Text fields count UTF-16 units and Python counts code points.

Throughout the session a *position* is a field's count and an *index* is Python's.
"""

import re
from bisect import bisect_left
from functools import cached_property

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


def units(text: str) -> int:
    return len(text) if text.isascii() else len(text) + len(_TWO_UNITS.findall(text))


def is_second_half(unit: str) -> bool:
    """Whether a position with this unit after it would cut a character in two."""
    return "\udc00" <= unit <= "\udfff"


class Excerpt:
    """A piece of the document that knows where it stands."""

    def __init__(self, text: str, start: int) -> None:
        self.text = text
        self.start = start

    @cached_property
    def _wide(self) -> list[int]:
        return [] if self.text.isascii() else [m.start() for m in _TWO_UNITS.finditer(self.text)]

    @property
    def end(self) -> int:
        return self.position(len(self.text))

    def position(self, index: int) -> int:
        return self.start + index + bisect_left(self._wide, index)

    def index(self, position: int) -> int:
        """The nearest index, for a position outside the excerpt."""
        return bisect_left(range(len(self.text)), position, key=self.position)
