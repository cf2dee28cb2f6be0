"""OpenDocument (.odt) files."""

from functools import cache

from keyboard_app.corpus.readers.markup import Element, Role, tree_text
from keyboard_app.corpus.readers.package import Style, Styles, local_name, open_package, parse
from keyboard_app.corpus.readers.refusals import PASSWORD_PROTECTED, Unreadable

_NAMESPACE = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
_OFFICE, _STYLE, _TEXT = (_NAMESPACE % name for name in ("office", "style", "text"))
_PARTS = {
    "p": Role.PARAGRAPH,
    "h": Role.PARAGRAPH,
    "line-break": Role.LINE_BREAK,
    "s": Role.SPACE,
    "tab": Role.SPACE,
    **dict.fromkeys(("tracked-changes", "annotation", "note", "table-of-content"), Role.LEFT_OUT),
    **dict.fromkeys(("binary-data", "desc", "title", "object"), Role.LEFT_OUT),
    **dict.fromkeys(("hidden-text", "placeholder", "ruby-text", "script"), Role.LEFT_OUT),
}
_SHOWN = {f"{_TEXT}display": "true", f"{_STYLE}text-line-through-style": "none"}


def odt_text(data: bytes) -> str:
    with open_package(data) as archive:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise Unreadable(PASSWORD_PROTECTED)
        root = parse(archive, "content.xml")
        shared = parse(archive, "styles.xml") if "styles.xml" in archive.namelist() else root
    # The automatic styles in styles.xml are the page headers', and reuse the body's names.
    owners = (*shared.iterchildren(f"{_OFFICE}styles"), root)
    found = (style for owner in owners for style in owner.iter(f"{_STYLE}style"))
    styles = Styles({style.get(f"{_STYLE}name", ""): _style(style) for style in found})
    is_hidden = cache(lambda name: any(styles.hiding(name).values()))
    is_code = cache(styles.is_code)
    hidden = {
        next(field.iterancestors(f"{_TEXT}p", f"{_TEXT}h"), field)
        for field in root.iter(f"{_TEXT}hidden-paragraph")
        if field.get(f"{_TEXT}is-hidden") != "false"
    }
    hidden |= {
        section
        for section in root.iter(f"{_TEXT}section")
        if section.get(f"{_TEXT}display", "true") != "true"
    }

    def part_of(element: Element) -> Role:
        part = _PARTS.get(local_name(element), Role.INLINE)
        style = element.get(f"{_TEXT}style-name", "")
        if element in hidden or is_hidden(style) or (part is Role.PARAGRAPH and is_code(style)):
            return Role.LEFT_OUT_PARAGRAPH if part is Role.PARAGRAPH else Role.LEFT_OUT
        return part

    return "".join(tree_text(body, part_of) for body in root.iter(f"{_OFFICE}body"))


def _style(style: Element) -> Style:
    hiding = {
        way: properties.get(way) != shown
        for properties in style.iterchildren(f"{_STYLE}text-properties")
        for way, shown in _SHOWN.items()
        if way in properties.attrib
    }
    return Style(style.get(f"{_STYLE}parent-style-name", ""), hiding)
