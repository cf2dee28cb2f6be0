"""HTML, as a page or as the body of a message."""

import re
from collections.abc import Callable
from functools import lru_cache

from lxml import etree

from keyboard_app.corpus.readers.markup import WHITE, Element, Role, is_coloured, tree_text
from keyboard_app.corpus.readers.refusals import Unreadable

_TAGS = {
    Role.PARAGRAPH: "address article aside blockquote caption center dd details div dl dt "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p section "
    "summary table td th tr ul",
    Role.LEFT_OUT_PARAGRAPH: "button iframe nav noscript pre select textarea xmp",
    Role.LEFT_OUT: "del head math rp rt s script strike style svg template title",
    Role.LINE_BREAK: "br",
}
_PARTS = {tag: part for part, tags in _TAGS.items() for tag in tags.split()}
_INVISIBLE = re.compile(
    r"""(?<![\w-])(?:
        display\s*:\s*none | visibility\s*:\s*(?:hidden|collapse) | mso-hide\s*:\s*all
      | (?:opacity|max-height)\s*:\s*0(?!\.?\d*[1-9]) | (?:left|text-indent)\s*:\s*-\d{4}
      | text-decoration(?:-line)?\s*:[\w\s]{0,40}line-through
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# Layouts set this on a box, to close the gaps in it, and give the text inside a size again.
_NO_SIZE = re.compile(r"(?i)font-size\s*:\s*0(?!\.?\d*[1-9])")
_WHITE_TEXT = re.compile(rf"(?i)(?<![\w-])color\s*:\s*{WHITE}")
_BACKGROUND = re.compile(r"(?i)background(?:-color|-image)?\s*:([^;}]*)")
_CSS_PIECE = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->|@(?:import|charset)[^;{}]*;", re.DOTALL)
_SIMPLE_SELECTOR = re.compile(r"\w*[.#][\w-]+")
_QUOTE_CLASS = re.compile(
    r"(?:gmail_quote|moz-cite-prefix|moz-forward-container|protonmail_quote|yahoo_quoted)\b"
)


def page_text(html: str) -> str:
    return _text(html, _part_of_page)


def mail_body_text(html: str) -> str:
    return _text(html, _part_of_message)


def _text(html: str, part_of: Callable[[Element], Role]) -> str:
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    # The parser ignores what follows </html>, where mail servers and joined pages put text.
    html = re.sub(r"(?i)</(?:html|body)\s*>", "<p>", html)
    root = etree.fromstring(f"{html}<p>".encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():
        raise Unreadable("It is damaged: its tags are nested too deeply.")
    hidden = _hidden_by_style_sheets(root)
    if not hidden:
        return tree_text(root, part_of)
    return tree_text(
        root, lambda each: part_of(each) if hidden.isdisjoint(_selectors(each)) else Role.LEFT_OUT
    )


def _hidden_by_style_sheets(root: Element) -> set[str]:
    """Selectors such as .note and p#old. Rules inside @media hold only sometimes."""
    hidden: set[str] = set()
    for sheet in root.iter("style"):
        if "print" in sheet.get("media", ""):
            continue
        opened, last, is_white = [], "", not _has_background(sheet.text or "")
        for piece in re.split(r"([{}])", _CSS_PIECE.sub("", sheet.text or "")):
            if piece == "{":
                opened.append(last)
            elif piece == "}" and opened:
                selectors = opened.pop().split(",")
                hides = _INVISIBLE.search(last) or (is_white and _WHITE_TEXT.search(last))
                if hides and not opened:
                    hidden.update(filter(_SIMPLE_SELECTOR.fullmatch, map(str.strip, selectors)))
            last = piece
    return hidden


def _selectors(element: Element) -> list[str]:
    own = [f".{name}" for name in element.get("class", "").split()]
    if name := element.get("id"):
        own.append(f"#{name}")
    return own + [f"{element.tag!s}{selector}" for selector in own]


def _part_of_page(element: Element) -> Role:
    tag, style = str(element.tag), element.get("style")
    if tag == "font":
        style = f"{style};color:{element.get('color')}"
    if style:
        is_invisible, has_no_size, is_white = _looks(style)
        if is_invisible or (has_no_size and not len(element)) or (is_white and _on_white(element)):
            return Role.LEFT_OUT
    return Role.LEFT_OUT if "hidden" in element.attrib else _PARTS.get(tag, Role.INLINE)


@lru_cache(maxsize=256)
def _looks(style: str) -> tuple[bool, ...]:
    return tuple(bool(look.search(style)) for look in (_INVISIBLE, _NO_SIZE, _WHITE_TEXT))


def _on_white(element: Element) -> bool:
    """A page whose whole text is white has its background in a style sheet."""
    return element.tag not in ("html", "body") and not any(
        is_coloured(each.get("bgcolor")) or _has_background(each.get("style", ""))
        for each in (element, *element.iterancestors())
    )


def _has_background(style: str) -> bool:
    return any(map(is_coloured, _BACKGROUND.findall(style)))


def _part_of_message(element: Element) -> Role:
    if element.tag == "blockquote":
        return Role.QUOTED_MAIL
    if _QUOTE_CLASS.search(element.get("class", "")):
        # Gmail keeps the answers in this box too, between its <blockquote>s.
        has_answers = element.find("blockquote[@class='gmail_quote']") is not None
        return Role.PARAGRAPH if has_answers else Role.QUOTED_MAIL
    # Mail programs put plain text in <pre>, not code.
    return Role.PREFORMATTED if element.tag == "pre" else _part_of_page(element)
