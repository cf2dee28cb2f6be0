"""HTML, as a page or as the body of a message."""

import re
from collections.abc import Callable

from lxml import etree

from keyboard_app.corpus.readers.markup import Element, Part, tree_text
from keyboard_app.corpus.readers.refusals import Unreadable

_TAGS = {
    Part.PARAGRAPH: "address article aside blockquote caption center dd details div dl dt "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p section "
    "summary table td th tr ul",
    Part.LEFT_OUT_PARAGRAPH: "button iframe nav noscript pre select textarea xmp",
    Part.LEFT_OUT: "del head math rp rt s script strike style svg template title",
    Part.LINE_BREAK: "br",
}
_PARTS = {tag: part for part, tags in _TAGS.items() for tag in tags.split()}
_INVISIBLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_QUOTE_CLASSES = {"gmail_quote", "moz-cite-prefix", "protonmail_quote", "yahoo_quoted"}


def page_text(html: str) -> str:
    return _text(html, _part_of_page)


def mail_body_text(html: str) -> str:
    return _text(html, _part_of_message)


def _text(html: str, part_of: Callable[[Element], Part]) -> str:
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    # The parser ignores what follows </html>, where mail servers and joined pages put text.
    html = re.sub(r"(?i)</(?:html|body)\s*>", "<p>", html)
    root = etree.fromstring(f"{html}<p>".encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():
        raise Unreadable("It is damaged: its tags are nested too deeply.")
    return tree_text(root, part_of)


def _part_of_page(element: Element) -> Part:
    if "hidden" in element.attrib or _INVISIBLE.search(element.get("style", "")):
        return Part.LEFT_OUT
    return _PARTS.get(str(element.tag), Part.INLINE)


def _part_of_message(element: Element) -> Part:
    if element.tag == "blockquote" or _QUOTE_CLASSES & set(element.get("class", "").split()):
        return Part.QUOTED_MAIL
    # Mail programs put plain text in <pre>, not code.
    return Part.PREFORMATTED if element.tag == "pre" else _part_of_page(element)
