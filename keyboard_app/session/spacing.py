"""What a typed character does to the space that came with an accepted word, and to undo."""

import re

from keyboard_app.session.field import Caret, Edit
from keyboard_app.text.caret import ends_in_mark

CLOSERS = ".,;:!?…)]}”’»%"
_JOINERS = "([{“„‘«<-–—/\\@#$£€¿¡"
_EMPHASIS = "*_~"
_ENDING = "s|d|m|t|ll|re|ve"  # of a contraction or a possessive
_HALF_AN_ENDING = "[lrv]"
_UNDECIDED = re.compile(rf"""-+|[/@"]|['’](?:{_ENDING}|{_HALF_AN_ENDING})?""", re.IGNORECASE)
_STANDS_APART = re.compile(rf"""(?:-+|[/@]) |"\w|['’](?!(?:{_ENDING})\b)\w""", re.IGNORECASE)


def type_text(caret: Caret, text: str, space_before: str = "") -> Edit:
    """Typing adds no space of its own. It only takes or gives back an automatic one.

    The marks in `space_before` keep theirs, as ? and ! do in French.
    """
    typed = caret.attached + text
    undecided = typed if _UNDECIDED.fullmatch(typed) else ""
    stands_apart = not undecided and _STANDS_APART.match(typed)
    if caret.attached and stands_apart:  # it was an opening quote, or a spaced dash
        return Edit(" " + typed, before=len(caret.attached))
    if caret.attached:
        return Edit(text, attached=undecided)
    if not caret.spaced or stands_apart or text[0] in space_before:
        return Edit(text)
    if text[0] in " \n-/@'":
        return Edit(text, before=1, attached=undecided)
    if text[0] in CLOSERS or _closes(caret.line_before, text[0]):
        trailing = " " if caret.after[:1].isalnum() else ""
        return Edit(text, before=1, attached=undecided, trailing=trailing)
    return Edit(text)


def needs_space(line: str) -> bool:
    """Whether a new word must be set off from the mark that ends `line`."""
    last = line.rstrip("\"'" + _EMPHASIS)[-1:]  # these open or close by what they follow
    return bool(last.strip()) and last not in _JOINERS and ends_in_mark(line)


def starts_undo_step(before: str, text: str) -> bool:
    """A word, with the marks and spaces after it, is one step; so is a line break."""
    return text == "\n" or (before[-1:].isspace() and not text.isspace())


def _closes(line: str, mark: str) -> bool:
    """Whether a mark that can open or close has been left open on the line."""
    if mark in "“‘":  # they close what „ and ‚ open
        return line.count("„" if mark == "“" else "‚") > line.count(mark)
    if mark == '"':
        return line.count(mark) % 2 == 1
    head, found, rest = line.rpartition(mark) if mark in _EMPHASIS else ("", "", "")
    return bool(found and rest[:1].strip()) and not needs_space(head + mark)
