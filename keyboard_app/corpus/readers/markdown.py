"""Markdown."""

import html
import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from keyboard_app.corpus.readers.web import page_text
from keyboard_app.corpus.readers.wrapping import unwrap

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\s*^[\w-]+ ?[:=].*?^\1\s*?$", re.DOTALL | re.MULTILINE)
_WINDOWS_REFERENCE = re.compile(r"&#1(?:28|[3-5]\d);")  # the parser calls &#146; invalid
_BREAK_IN_A_SENTENCE = re.compile(r"(?<![.!?\\])\n(?=[a-z(`\[])")


def markdown_text(source: str) -> str:
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    # Before links and emphasis go, while the lines still have the length they were wrapped to.
    parser.core.ruler.before("inline", "unwrap", _unwrap_paragraphs)
    source = _FRONT_MATTER.sub("", "\n".join(source.splitlines()))
    source = _WINDOWS_REFERENCE.sub(lambda reference: html.unescape(reference[0]), source)
    return page_text(parser.render(source))


def _unwrap_paragraphs(state: StateCore) -> None:
    tokens = [token for token in state.tokens if token.type == "inline" and "\n" in token.content]
    # One call is far quicker than one for each. The parser has already removed every NUL.
    unwrapped = unwrap("".join(f"{token.content}\n\n\0\n\n" for token in tokens))
    for token, paragraph in zip(tokens, unwrapped.split("\0")[:-1], strict=True):
        token.content = _BREAK_IN_A_SENTENCE.sub(" ", paragraph.strip())
