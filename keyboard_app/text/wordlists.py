"""A language's word lists, which are plain text files.

`[name]` opens a list, which may go on in another file, and `#` opens a comment. Entries are folded,
and are parted by spaces:

    kill             the word, with each of the endings
    murder*  *fuck*  every word that starts so, or holds that
    end_my|your_life the last word, after the others; `|` gives choices
    !assess          not this word, whatever else says so

The list `endings` holds what may be added to a word (`ing`), or replace its end (`y>ies`).
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import filterfalse
from typing import NamedTuple

Lead = list[list[str]]  # the choices for each word before a phrase's last

_COMMENT = re.compile(r"#.*")
_HEADING = re.compile(r"\[(.+)\]")


def pack_lists(code: str) -> Traversable:
    return files("keyboard_app_data") / "packs" / code / "wordlists"


@cache
def shared_lists(name: str) -> dict[str, list[str]]:
    """Every pack's file of that name together. One profile holds all languages, cut one way."""
    return read_lists(pack_files(name).values())


def without_elision(word: str) -> str:
    """The folded word without the l' or qu' that is written on to it."""
    head = word[: word.find("'") + 1]
    return word[len(head) :] if head and head in shared_lists("tokens.txt")["elisions"] else word


def pack_files(name: str) -> dict[str, Traversable]:
    """The word lists of that name, by language."""
    codes = sorted(pack.name for pack in (files("keyboard_app_data") / "packs").iterdir())
    return {code: path for code in codes if (path := pack_lists(code) / name).is_file()}


def read_lists(paths: Iterable[Traversable]) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = defaultdict(list)
    for path in paths:
        _, *parts = _HEADING.split(_COMMENT.sub("", path.read_text("utf-8")))
        for name, entries in zip(parts[::2], parts[1::2], strict=True):
            lists[name] += entries.split()
    return lists


class Listing(NamedTuple):
    """What the lists say of one word."""

    names: frozenset[str]  # of the lists that hold it
    phrases: tuple[tuple[str, Lead], ...]  # each phrase that it ends, with that one's list

    def after(self, words: Sequence[str], end: int) -> frozenset[str]:
        """The lists that hold it when it follows `words[:end]`."""
        names = self.names
        for name, lead in self.phrases:
            start = end - len(lead)
            if (
                start >= 0
                and words[end - 1] in lead[-1]
                and all(map(list.__contains__, lead, words[start:end]))
            ):
                names |= {name}
        return names


class WordLists:
    def __init__(self, lists: dict[str, list[str]], endings: Iterable[str]) -> None:
        self._entries = {name: set(entries) for name, entries in lists.items()}
        self._in_any = set[str]().union(*self._entries.values())
        self._endings: dict[str, list[tuple[str, str]]] = defaultdict(list)  # by last letter
        for ending in endings:
            self._endings[ending[-1]].append(ending.rpartition(">")[::2])
        self._starts: dict[str, list[tuple[str, str]]] = defaultdict(list)  # by two letters
        self._parts: list[tuple[str, str]] = []
        self._phrases: dict[str, list[tuple[str, Lead]]] = defaultdict(list)
        for name, entries in lists.items():
            for entry in filterfalse(str.isalpha, entries):
                self._index(name, entry)
        self.find = lru_cache(maxsize=2500)(self._find)

    def _index(self, name: str, entry: str) -> None:
        if entry[0] == "*":
            self._parts.append((name, entry.strip("*")))
        elif entry[-1] == "*":
            self._starts[entry[:2]].append((name, entry[:-1]))
        elif "_" in entry:
            *lead, last = (choices.split("|") for choices in entry.split("_"))
            for word in last:
                self._phrases[word].append((name, lead))

    def _find(self, word: str) -> Listing | None:
        stems = [word]
        for old, new in self._endings.get(word[-1:], ()):
            if word.endswith(new):
                stems.append(word[: -len(new)] + old)
        names = {
            name
            for stem in self._in_any.intersection(stems)
            for name, entries in self._entries.items()
            if stem in entries
        }
        for name, start in self._starts.get(word[:2], ()):
            if word.startswith(start):
                names.add(name)
        for name, part in self._parts:
            if part in word:
                names.add(name)
        if not names and word not in self._phrases:
            if (bare := without_elision(word)) != word:
                return self.find(bare)
            return None
        kept = frozenset(name for name in names if "!" + word not in self._entries[name])
        return Listing(kept, tuple(self._phrases.get(word, ())))
