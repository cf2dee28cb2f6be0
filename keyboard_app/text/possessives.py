"""What is joined to a word by an apostrophe, and leaves it the same word."""

import re

from keyboard_app.text.wordlists import shared_lists

ELIDED_BEFORE = re.compile("[aàâäeéèêëiîïoôöœuùûüyh]")
_ENDING = "'s"
_CONTRACTING = frozenset(shared_lists("tokens.txt")["contracting"])


def with_possessive(word: str) -> tuple[str, ...]:
    """A folded word, and its possessive if it has one."""
    return (word,) if word in _CONTRACTING or word.endswith(_ENDING) else (word, word + _ENDING)


def with_apostrophes(word: str) -> tuple[str, ...]:
    """A folded word, its possessive, and the word after each elision."""
    heads = shared_lists("tokens.txt")["elisions"] if ELIDED_BEFORE.match(word) else ()
    return *with_possessive(word), *(head + word for head in heads)


def without_possessive(form: str) -> str:
    return form[:-2] if form[-2:].lower().replace("’", "'") == _ENDING else form


def is_well_formed(form: str) -> bool:
    """Not "it's's" or "friends's"; but "James's" is."""
    stem = without_possessive(form)
    return stem == form or (stem.isalpha() and not (stem.islower() and stem.endswith("s")))
