"""Where sentences begin and end."""

from itertools import pairwise

from keyboard_app.text.caret import tail
from keyboard_app.text.chunks import MAX_CHUNK
from keyboard_app.text.tokens import Kind, scan


def opens_sentence(before: str) -> bool:
    """Whether a word typed after `before` would be the first of its sentence."""
    spacer = " " if before.endswith((".", "!", "?")) else ""
    return scan(f"{tail(before, MAX_CHUNK)}{spacer}a")[-1].opens_sentence


def is_finished(sentence: str) -> bool:
    """Whether it ends in a full stop or the like, or with its line."""
    return opens_sentence(sentence + " ")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The text cut into sentences, each with the space that follows it."""
    starts = [
        token.start
        for previous, token in pairwise(scan(text))
        if token.opens_sentence and (previous.kind is not Kind.MARK or not previous.opens_sentence)
    ]
    return list(pairwise([0, *starts, len(text)])) if text else []
