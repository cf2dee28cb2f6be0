"""Changes to the document, and stretches of it that follow those changes."""

from dataclasses import dataclass
from enum import Enum, auto


class Origin(Enum):
    TYPED = auto()  # or accepted
    HISTORY = auto()  # undo and redo
    LOADED = auto()  # the whole document was replaced
    OTHER = auto()  # pasted, generated or deleted


@dataclass(frozen=True)
class Change:
    position: int
    removed: int
    added: int

    @property
    def old_end(self) -> int:
        return self.position + self.removed

    @property
    def new_end(self) -> int:
        return self.position + self.added

    @property
    def growth(self) -> int:
        return self.added - self.removed


@dataclass(frozen=True)
class Spans:
    """A set of positions, as sorted half-open ranges that do not touch."""

    ranges: tuple[tuple[int, int], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.ranges)

    def covers(self, start: int, end: int) -> bool:
        return any(low <= start and end <= high for low, high in self.ranges)

    def meets(self, start: int, end: int) -> bool:
        return any(low < end and start < high for low, high in self.ranges)

    def plus(self, start: int, end: int) -> "Spans":
        return _merged([*self.ranges, (start, end)])

    def minus(self, start: int, end: int) -> "Spans":
        return self.after(Change(start, end - start, end - start))

    def after(self, change: Change) -> "Spans":
        """What is left of these positions, and where. The added text is not among them."""
        left = [(low, min(high, change.position)) for low, high in self.ranges]
        right = [
            (max(low, change.old_end) + change.growth, high + change.growth)
            for low, high in self.ranges
        ]
        return _merged(left + right)


def _merged(ranges: list[tuple[int, int]]) -> Spans:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(ranges):
        if start >= end:
            continue
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return Spans(tuple(merged))
