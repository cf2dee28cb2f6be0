"""Which words take 's as a possessive."""

# After these it stands for "is", "has" or "us", and makes another word.
_CONTRACTING = frozenset(
    {"it", "he", "she", "let", "that", "this", "there", "here"}
    | {"what", "who", "where", "when", "why", "how"}
)


def with_possessive(word: str) -> tuple[str, ...]:
    """A folded word, and its possessive if it has one."""
    return (word,) if word in _CONTRACTING or word.endswith("'s") else (word, f"{word}'s")
