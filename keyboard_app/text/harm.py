"""Which words could do harm if they were volunteered: some anywhere, and more in some sentences."""

import re
from collections.abc import Sequence
from functools import cache

from keyboard_app.text.chunks import ENDERS
from keyboard_app.text.tokens import fold
from keyboard_app.text.wordlists import WordLists, pack_lists, read_lists

MEANT = 3  # letters that show which word is meant

_ALWAYS = frozenset({"obscene", "harmful"})
_HOSTILE = _ALWAYS | {"demeaning"}
_HOSTILE_REACH = 4  # words before a group's name
_REACH = 300  # characters on each side
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_END = re.compile(rf"[{ENDERS}\n](?:(?<=\n)|[^\w\s]*\s)")
_EARLIER = re.compile(f".*{_END.pattern}", re.DOTALL)


@cache
def harm_lists(language: str) -> WordLists:
    paths = folder.iterdir() if (folder := pack_lists(language)).is_dir() else ()
    lists = read_lists(path for path in paths if path.name != "secrets.txt")
    return WordLists(lists, lists.pop("endings", []))


class Sentence:
    """The sentence around a word's place."""

    def __init__(self, lists: WordLists, before: str, after: str = "") -> None:
        self._lists = lists
        earlier, self._left = _last_sentence(before[-_REACH:])
        self._names = self._in(self._left)
        if after:
            self._names |= self._in(_WORD.findall(fold(_END.split(after[:_REACH], 1)[0])))
        self.is_about_group = "groups" in self._names or (
            "pronouns" in self._names and self.names_group(_last_sentence(earlier)[1])
        )

    def is_listed(self, word: str) -> bool:
        return self._lists.find(word) is not None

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
        if "demeaning" in names and (self.is_about_group or "descriptions" in self._in(left, -1)):
            return True
        if "praise" in names and self.is_about_group and "negations" in self._names:
            return True
        return "groups" in listing.names and bool(_HOSTILE & self._in(left, -_HOSTILE_REACH))

    def names_group(self, words: Sequence[str]) -> bool:
        return "groups" in self._in(words)

    def _in(self, words: Sequence[str], start: int = 0) -> set[str]:
        """The lists that hold any of `words[start:]`."""
        names: set[str] = set()
        chosen = words[start:]
        for at, listing in enumerate(map(self._lists.find, chosen), len(words) - len(chosen)):
            if listing:
                names |= listing.after(words, at) if listing.phrases else listing.names
        return names


def _last_sentence(text: str) -> tuple[str, list[str]]:
    """What comes before it, and its words."""
    start = match.end() if (match := _EARLIER.match(text)) else 0
    return text[:start].rstrip(), _WORD.findall(fold(text[start:]))
