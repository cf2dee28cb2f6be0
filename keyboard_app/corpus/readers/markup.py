"""The text of an element tree, which is how HTML, .docx and .odt all hold it."""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto

from lxml import etree

Element = etree._Element

WHITE = r"(?:white|#?f{6}|#f{3}|rgb\(\s*255\s*,\s*255\s*,\s*255\s*\))(?!\w)"
_BLANK = re.compile(rf"{WHITE}|auto|none|transparent|inherit|initial|$", re.IGNORECASE)
_WHITESPACE = re.compile(r"[\t\r\n]+")  # runs of spaces are shortened at the end


class Role(Enum):
    """What an element does to the prose."""

    INLINE = auto()
    PARAGRAPH = auto()
    RUN_ON_PARAGRAPH = auto()  # the next one continues it, as after a drop cap
    LINE_BREAK = auto()
    SPACE = auto()
    HYPHEN = auto()
    PREFORMATTED = auto()  # keeps its own line breaks
    LEFT_OUT = auto()
    LEFT_OUT_PARAGRAPH = auto()
    QUOTED_MAIL = auto()  # leaves only the mark that plain-text mail would have


_MARKS = {
    Role.PARAGRAPH: "\n\n",
    Role.LEFT_OUT_PARAGRAPH: "\n\n",
    Role.QUOTED_MAIL: "\n\n>\n\n",
    Role.LINE_BREAK: "\n",
    Role.SPACE: " ",
    Role.HYPHEN: "-",
}


def is_coloured(background: str | None) -> bool:
    """Whether white text would show on it."""
    return not _BLANK.match((background or "").strip())


def tree_text(root: Element, part_of: Callable[[Element], Role]) -> str:
    """Paragraphs are separated by blank lines."""
    return re.sub("  +", " ", "".join(_pieces(root, part_of)))


def _pieces(root: Element, part_of: Callable[[Element], Role]) -> Iterator[str]:
    parts: list[Role] = []
    runs_on = False
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            if (part := parts.pop()) is Role.PARAGRAPH:
                yield "\n\n"
            runs_on = runs_on or part is Role.RUN_ON_PARAGRAPH
            if tail := element.tail:
                yield _WHITESPACE.sub(" ", tail)
            continue
        part = part_of(element)
        parts.append(part)
        if runs_on and part is Role.PARAGRAPH:
            runs_on = False
        else:
            yield _MARKS.get(part, "")
        if part is Role.PREFORMATTED:
            yield f"\n\n{''.join(element.itertext())}\n\n"
        if part in (Role.PREFORMATTED, Role.LEFT_OUT, Role.LEFT_OUT_PARAGRAPH, Role.QUOTED_MAIL):
            walk.skip_subtree()
        elif text := element.text:
            yield _WHITESPACE.sub(" ", text)
