"""One underline. Its reason and corrections cost more than finding it, so they wait to be read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from keyboard_app.languages.lexicon import Flag
from keyboard_app.languages.pack import Pack
from keyboard_app.spelling.letter_pairs import EDGE, LetterPairs
from keyboard_app.text.possessives import without_possessive
from keyboard_app.text.tokens import fold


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
