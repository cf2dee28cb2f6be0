"""Which words take 's as a possessive."""

from keyboard_app.text.wordlists import shared_lists

_ENDING = "'s"
_CONTRACTING = frozenset(shared_lists("tokens.txt")["contracting"])


def with_possessive(word: str) -> tuple[str, ...]:
    """A folded word, and its possessive if it has one."""
    return (word,) if word in _CONTRACTING or word.endswith(_ENDING) else (word, word + _ENDING)


def without_possessive(form: str) -> str:
    return form[:-2] if form[-2:].lower().replace("’", "'") == _ENDING else form


def is_well_formed(form: str) -> bool:
    """Not "it's's" or "friends's"; but "James's" is."""
    stem = without_possessive(form)
    return stem == form or (stem.isalpha() and not (stem.islower() and stem.endswith("s")))
