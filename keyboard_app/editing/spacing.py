"""What a typed character does to the space that came with an accepted word, and to undo."""

from keyboard_app.editing.caret import Caret, Edit
from keyboard_app.text.caret import word_before

CLOSERS = ".,;:!?…)]}”’»%"
_JOINERS = "([{“‘«<-–—/\\@#$£€_*¿¡"


def type_text(caret: Caret, text: str) -> Edit:
    """Typing never adds a space. It only takes back, or stands in for, an automatic one."""
    if not caret.spaced:
        return Edit(text)
    if text[0] in " \n-/'":
        return Edit(text, before=1)
    if text[0] in CLOSERS or (text[0] == '"' and _in_quotes(caret.line_before)):
        return Edit(text, before=1, trailing=" " if caret.after[:1].isalnum() else "")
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
