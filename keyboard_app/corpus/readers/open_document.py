"""OpenDocument (.odt) files."""

from functools import cache

from keyboard_app.corpus.readers.markup import Element, Role, is_coloured, tree_text
from keyboard_app.corpus.readers.package import Style, Styles, local_name, open_package, parse
from keyboard_app.corpus.readers.refusals import PASSWORD_PROTECTED, Unreadable

_NAMESPACE = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
_OFFICE, _STYLE, _TEXT = (_NAMESPACE % name for name in ("office", "style", "text"))
_FORMAT = _NAMESPACE % "xsl-fo-compatible"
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
    found = {
        s.get(f"{_STYLE}name", ""): s for owner in owners for s in owner.iter(f"{_STYLE}style")
    }
    is_page_white = not any(map(_is_shaded, shared.iter(f"{_STYLE}page-layout")))
    styles = Styles({name: _style(style, is_page_white) for name, style in found.items()})
    shaded = {name for name, style in found.items() if _is_shaded(style)}
    ways = cache(lambda name: {way for way, is_on in styles.hiding(name).items() if is_on})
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
        is_hidden = ways(style) and not (ways(style) == {"white"} and _lies_on(element, shaded))
        if element in hidden or is_hidden or (part is Role.PARAGRAPH and is_code(style)):
            return Role.LEFT_OUT_PARAGRAPH if part is Role.PARAGRAPH else Role.LEFT_OUT
        return part

    return "".join(tree_text(body, part_of) for body in root.iter(f"{_OFFICE}body"))


def _is_shaded(style: Element) -> bool:
    return any(is_coloured(properties.get(f"{_FORMAT}background-color")) for properties in style)


def _lies_on(element: Element, styles: set[str]) -> bool:
    around = (element, *element.iterancestors())
    return any(v in styles for each in around for k, v in each.items() if k.endswith("style-name"))


def _style(style: Element, is_page_white: bool) -> Style:
    hiding = {
        way: properties.get(way) != shown
        for properties in style.iterchildren(f"{_STYLE}text-properties")
        for way, shown in _SHOWN.items()
        if way in properties.attrib
    }
    for properties in style.iterchildren(f"{_STYLE}text-properties"):
        if is_page_white and (colour := properties.get(f"{_FORMAT}color")):
            hiding["white"] = colour.lower() == "#ffffff" and not _is_shaded(style)
    return Style(style.get(f"{_STYLE}parent-style-name", ""), hiding)
