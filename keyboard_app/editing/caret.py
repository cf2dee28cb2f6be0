"""What the editing rules are given, and what they answer with."""

from dataclasses import dataclass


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
