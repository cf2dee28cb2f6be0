"""What a typed character does to the space that came with an accepted word, and to undo."""

import re

from keyboard_app.editing.caret import Caret, Edit
from keyboard_app.text.caret import word_before

CLOSERS = ".,;:!?…)]}”’»%"
_JOINERS = "([{“‘«<-–—/\\@#$£€_*¿¡"
_ENDING = "s|d|m|t|ll|re|ve"  # of a contraction or a possessive
_HALF_AN_ENDING = "[lrv]"
_UNDECIDED = re.compile(rf"""-+|/|"|['’](?:{_ENDING}|{_HALF_AN_ENDING})?""", re.IGNORECASE)
_STANDS_APART = re.compile(rf"""(?:-+|/) |"\w|['’](?!(?:{_ENDING})\b)\w""", re.IGNORECASE)


def type_text(caret: Caret, text: str) -> Edit:
    """Typing adds no space of its own. It only takes or gives back an automatic one."""
    typed = caret.attached + text
    undecided = typed if _UNDECIDED.fullmatch(typed) else ""
    stands_apart = not undecided and _STANDS_APART.match(typed)
    if caret.attached and stands_apart:  # it was an opening quote, or a spaced dash
        return Edit(" " + typed, before=len(caret.attached))
    if caret.attached:
        return Edit(text, attached=undecided)
    if not caret.spaced or stands_apart:
        return Edit(text)
    if text[0] in " \n-/'":
        return Edit(text, before=1, attached=undecided)
    if text[0] in CLOSERS or (text[0] == '"' and _in_quotes(caret.line_before)):
        trailing = " " if caret.after[:1].isalnum() else ""
        return Edit(text, before=1, attached=undecided, trailing=trailing)
    return Edit(text)


def needs_space(line: str) -> bool:
    """Whether a new word after `line` must be set off from it."""
    last = line.rstrip("\"'")[-1:]  # a straight quote opens or closes by what it follows
    return bool(last.strip()) and last not in _JOINERS and not word_before(line)


def starts_undo_step(before: str, text: str) -> bool:
    """A word, with the marks and spaces after it, is one step; so is a line break."""
    return text == "\n" or (before[-1:].isspace() and not text.isspace())


def _in_quotes(line: str) -> bool:
    return line.count('"') % 2 == 1
