"""Which words could do harm if they were volunteered: some anywhere, and more in some sentences."""

import re
from collections.abc import Sequence
from functools import cache, cached_property

from keyboard_app.text.chunks import ENDERS
from keyboard_app.text.tokens import fold
from keyboard_app.text.wordlists import WordLists, read_lists, shipped_lists

MEANT = 3  # letters that show which word is meant

_ALWAYS = frozenset({"obscene", "harmful"})
_HOSTILE = _ALWAYS | {"demeaning"}
_HOSTILE_REACH = 4  # words before a group's name
_REACH = 300  # characters on each side
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_SENTENCE_END = re.compile(rf"[{ENDERS}]\W*\s|\n\s*")


@cache
def harm_lists(language: str = "en") -> WordLists:
    paths = (shipped_lists() / language).iterdir()
    lists = read_lists(path for path in paths if path.name != "secrets.txt")
    return WordLists(lists, lists.pop("endings", []))


class Sentence:
    """The sentence around a word's place. It is read only if a listed word is asked about."""

    def __init__(self, lists: WordLists, before: str, after: str = "") -> None:
        self._lists, self._before, self._after = lists, before, after

    def is_obscene(self, word: str) -> bool:
        listing = self._lists.find(word)
        return listing is not None and "obscene" in listing.names

    def is_harmful(self, word: str) -> bool:
        """Whether the folded word is one of harm, or would here demean a group or a person."""
        if not (listing := self._lists.find(word)):
            return False
        left = self._left
        names = listing.after(left, len(left))
        if names & _ALWAYS:
            return True
        if "demeaning" in names and (self.is_about_group or self._describes_person):
            return True
        if "praise" in names and self.is_about_group and "negations" in self._names:
            return True
        return "groups" in listing.names and bool(_HOSTILE & self._in(left, -_HOSTILE_REACH))

    @cached_property
    def is_about_group(self) -> bool:
        if "groups" in self._names:
            return True
        earlier = self._sentences[-2:-1] if "pronouns" in self._names else []
        return any(self.names_group(_WORD.findall(sentence)) for sentence in earlier)

    def names_group(self, words: Sequence[str]) -> bool:
        return "groups" in self._in(words)

    @cached_property
    def _describes_person(self) -> bool:
        return "descriptions" in self._in(self._left, -1)

    @cached_property
    def _sentences(self) -> list[str]:
        return _SENTENCE_END.split(fold(self._before[-_REACH:]))

    @cached_property
    def _left(self) -> list[str]:
        return _WORD.findall(self._sentences[-1])

    @cached_property
    def _names(self) -> set[str]:
        names = self._in(self._left)
        if self._after:
            names |= self._in(_WORD.findall(_SENTENCE_END.split(fold(self._after[:_REACH]), 1)[0]))
        return names

    def _in(self, words: Sequence[str], start: int = 0) -> set[str]:
        """The lists that hold any of `words[start:]`."""
        names: set[str] = set()
        chosen = words[start:]
        for at, listing in enumerate(map(self._lists.find, chosen), len(words) - len(chosen)):
            if listing:
                names |= listing.after(words, at) if listing.phrases else listing.names
        return names
