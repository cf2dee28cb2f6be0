"""One underline. Its reason and corrections cost more than finding it, so they wait to be read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from keyboard_app.languages.lexicon import Flag
from keyboard_app.languages.pack import Pack
from keyboard_app.spelling.letter_pairs import EDGE, LetterPairs
from keyboard_app.text.possessives import without_possessive
from keyboard_app.text.tokens import fold


@dataclass(frozen=True)
class Misspelling:
    start: int
    end: int
    word: str  # or words: "be cause"
    misplaced: bool  # real words in the wrong place or form, as against a word that is none
    _explain: Callable[[], str] = field(repr=False, compare=False)
    _correct: Callable[[], list[str]] = field(repr=False, compare=False)

    @cached_property
    def reason(self) -> str:
        return self._explain()

    @cached_property
    def corrections(self) -> list[str]:
        return self._correct()


class Fix(NamedTuple):
    """What a rule has found, from one place of a `Prose` to another."""

    first: int
    last: int
    texts: list[str]
    reason: str
    misplaced: bool = True
    waits: bool = False  # for the next word, which may show that nothing is wrong


def why_wrong(form: str, pack: Pack, pairs: LetterPairs, finished: bool) -> str:
    word = without_possessive(fold(form))
    if (number := pack.lexicon.words.find(word)) is not None:
        variety = "American" if pack.lexicon.flags[number] & Flag.AMERICAN else "British"
        return f"“{form}” is the {variety} spelling."
    if not (odd := pairs.implausible(word, finished)):
        return f"“{form}” is not in the dictionary."
    if odd[0].endswith(EDGE):
        return f"Very few {pack.name} words end in “{word[-1]}”."
    return f"“{odd[0]}” is very rare in {pack.name}; “{pairs.likelier(odd[0], word)}” is likelier."


def why_misplaced(form: str, better: str) -> str:
    return f"“{form}” is a word, but “{better}” fits better here."
