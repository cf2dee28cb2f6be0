"""Spellings that are odd on purpose: runnin’, ’til, child(ren), and the user's own Node.js."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import lru_cache

from keyboard_app.models.personal import PersonalModel
from keyboard_app.spelling.prose import Prose
from keyboard_app.text.symbols import FIRST_WORD
from keyboard_app.text.tokens import fold

_LETTERS = r"[^\W\d_]"
_BRACKETED = re.compile(rf"\(({_LETTERS}{{1,5}})\)({_LETTERS}*)")
_APOSTROPHE = re.compile(rf"['’‘](?:(?<={_LETTERS}.)(?!{_LETTERS})|(?<!\w.)({_LETTERS}+))")
_LETTERS_BACKWARDS = re.compile(rf"{_LETTERS}*")


def exempt_places(prose: Prose, model: PersonalModel, is_listed: Callable[[str], bool]) -> set[int]:
    """The words that no check may mark, because of the signs that touch them."""
    text, dictionary = prose.text, model.user.lists.dictionary
    spans = [*_bracketed(text, is_listed), *_clipped(text, model, is_listed)]
    if own := _own_pattern(tuple(word for word in dictionary if not word.isalnum())):
        spans += [match.span() for match in own.finditer(text)]
    ends = [token.end for token in prose.tokens[:-3]] if spans else []
    return {
        at
        for start, end in spans
        for at in range(bisect_left(ends, start + 1), bisect_left(ends, end + 1))
        if prose.symbols[at] >= FIRST_WORD
    }


def _bracketed(text: str, is_listed: Callable[[str], bool]) -> Iterator[tuple[int, int]]:
    """child(ren), (s)he, colo(u)r, story(ies)."""
    for match in _BRACKETED.finditer(text):
        before, (inside, after) = _letters_before(text, match.start()), match.groups()
        wholes = (before + inside + after, before[:-1] + inside)
        if (before or after) and any(is_listed(fold(whole)) for whole in wholes):
            yield match.start() - len(before), match.end()


def _clipped(
    text: str, model: PersonalModel, is_listed: Callable[[str], bool]
) -> Iterator[tuple[int, int]]:
    """An apostrophe stands for letters that are not said: runnin’, ’cause."""
    rules = model.pack.spelling
    for match in _APOSTROPHE.finditer(text):
        if match[1]:
            if fold(match[1]) in rules.clipped_starts:
                yield match.span()
        elif before := _letters_before(text, match.start()):
            wholes = (
                fold(before) + whole[len(end) :]
                for end, whole in rules.clipped_ends.items()
                if fold(before).endswith(end)
            )
            if any(map(is_listed, wholes)):
                yield match.start() - len(before), match.end()


def _letters_before(text: str, end: int) -> str:
    match = _LETTERS_BACKWARDS.match(text[max(end - 40, 0) : end][::-1])
    return match[0][::-1] if match else ""


@lru_cache(maxsize=1)
def _own_pattern(words: tuple[str, ...]) -> re.Pattern[str] | None:
    """The dictionary's words that the tokenizer cuts up."""
    longest_first = sorted(words, key=len, reverse=True)
    choices = "|".join(re.escape(word).replace("'", "['’]") for word in longest_first)
    return re.compile(rf"(?<!\w)(?:{choices})(?:['’]?s)?(?!\w)", re.IGNORECASE) if words else None
