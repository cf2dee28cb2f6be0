"""What taking a suggestion does to the text."""

import re

from keyboard_app.session.field import Caret, Edit
from keyboard_app.session.spacing import CLOSERS, needs_space
from keyboard_app.text.caret import word_after, word_before
from keyboard_app.text.tokens import fold

_INDENT_OR_LIST_MARKER = re.compile(r"\s*(?:[-*+•]|\(?\d+(?:\.\d+)*[.)]?|\(?[a-zA-Z][.)])?\s*")


def context(caret: Caret) -> str:
    """The text that a suggestion would follow, with the space it would bring after "word."."""
    return caret.before + _leading_space(caret)


def accept(caret: Caret, text: str, auto_space: bool = True) -> Edit | None:
    """Put a word or phrase in place of the word at the caret. None if more is selected."""
    if caret.selected:
        is_word = word_after(caret.selected) == caret.selected
        if not is_word:
            return None
        return Edit(text, len(word_before(caret.before)), len(word_after(caret.after)))
    typed, ending = word_before(caret.before), word_after(caret.after)
    if not typed or (caret.apart and fold(typed + ending) != fold(text)):
        ending = ""
    text = _leading_space(caret) + text
    following = caret.after[len(ending) : len(ending) + 1]
    if following.isalnum():
        return Edit(text + " ", len(typed), len(ending), spaced=True)
    if not auto_space or (following and following in CLOSERS + "-/@*_~\"'"):
        return Edit(text, len(typed), len(ending))
    return Edit(text + " ", len(typed), len(ending) + (following == " "), spaced=True)


def tab_indents(caret: Caret) -> bool:
    """Whether Tab is wanted as itself: after a list marker, or to start any line but the first."""
    return bool(caret.before and _INDENT_OR_LIST_MARKER.fullmatch(caret.line_before[-80:]))


def grey_text(caret: Caret, text: str) -> str:
    """What to show after the caret, so that the line reads as it would once `text` is taken."""
    typed = word_before(caret.before)
    if fold(text[: len(typed)]) == fold(typed):
        return _leading_space(caret) + text[len(typed) :]
    return f" → {text}"


def _leading_space(caret: Caret) -> str:
    return " " if not caret.selected and needs_space(caret.line_before) else ""
