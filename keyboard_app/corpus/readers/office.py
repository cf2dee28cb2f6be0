"""Word (.docx) and OpenDocument (.odt) files, which are both zipped XML."""

import re
from io import BytesIO
from zipfile import ZipFile

from lxml import etree

from keyboard_app.corpus.readers.markup import Element, Part, tree_text
from keyboard_app.corpus.readers.refusals import (
    PASSWORD_PROTECTED,
    UNPACKED_LIMIT,
    Unreadable,
    check_size,
)

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_OPEN_DOCUMENT = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
_OFFICE, _STYLE, _TEXT = (_OPEN_DOCUMENT % name for name in ("office", "style", "text"))
_CODE_STYLE = re.compile(r"(?i)^code|source.{0,4}code|preformatted")

_WORD_PARTS = {
    "p": Part.PARAGRAPH,
    "br": Part.LINE_BREAK,
    "cr": Part.LINE_BREAK,
    "tab": Part.SPACE,
    "noBreakHyphen": Part.HYPHEN,
    "del": Part.LEFT_OUT,
    "moveFrom": Part.LEFT_OUT,
    "pPr": Part.LEFT_OUT,  # its <w:tab> is a tab stop
    "Fallback": Part.LEFT_OUT,  # a second copy of a text box
}
_OPEN_DOCUMENT_PARTS = {
    "p": Part.PARAGRAPH,
    "h": Part.PARAGRAPH,
    "line-break": Part.LINE_BREAK,
    "s": Part.SPACE,
    "tab": Part.SPACE,
    **dict.fromkeys(("tracked-changes", "annotation", "note", "table-of-content"), Part.LEFT_OUT),
    **dict.fromkeys(("binary-data", "desc", "title", "object"), Part.LEFT_OUT),
}


def docx_text(data: bytes) -> str:
    import docx

    if not data.startswith(b"PK") and "EncryptedPackage".encode("utf-16-le") in data:
        raise Unreadable(PASSWORD_PROTECTED)
    _open_zip(data).close()
    root = _parse(docx.Document(BytesIO(data)).part.blob)
    for element in root.iter():
        # Only <w:t> holds prose: field codes and a drawing's measurements are text too.
        element.text = element.text if element.tag == f"{_WORD}t" else None
        element.tail = None
    return tree_text(root, _part_of_docx)


def _part_of_docx(element: Element) -> Part:
    part = _WORD_PARTS.get(_local_name(element), Part.INLINE)
    style = element.find(f"{_WORD}pPr/{_WORD}pStyle") if part is Part.PARAGRAPH else None
    if style is not None and _CODE_STYLE.search(style.get(f"{_WORD}val", "")):
        return Part.LEFT_OUT_PARAGRAPH
    return part


def odt_text(data: bytes) -> str:
    with _open_zip(data) as archive:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise Unreadable(PASSWORD_PROTECTED)
        root = _parse(archive.read("content.xml"))
    parents = {
        style.get(f"{_STYLE}name"): style.get(f"{_STYLE}parent-style-name", "")
        for style in root.iter(f"{_STYLE}style")
    }

    def part_of(element: Element) -> Part:
        part = _OPEN_DOCUMENT_PARTS.get(_local_name(element), Part.INLINE)
        style = element.get(f"{_TEXT}style-name", "")
        if part is Part.PARAGRAPH and _CODE_STYLE.search(parents.get(style, style)):
            return Part.LEFT_OUT_PARAGRAPH
        return part

    return "".join(tree_text(body, part_of) for body in root.iter(f"{_OFFICE}body"))


def _open_zip(data: bytes) -> ZipFile:
    archive = ZipFile(BytesIO(data))
    # zipfile never unpacks more than an entry declares.
    check_size(sum(entry.file_size for entry in archive.infolist()), UNPACKED_LIMIT, " unpacked")
    return archive


def _parse(xml: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities="internal", remove_comments=True, remove_pis=True)
    return etree.fromstring(xml, parser)


def _local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
