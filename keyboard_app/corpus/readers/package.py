"""What .docx and .odt files share: zipped XML, and styles that inherit from one another."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from io import BytesIO
from zipfile import ZipFile

from lxml import etree

from keyboard_app.corpus.readers.markup import Element
from keyboard_app.corpus.readers.refusals import UNPACKED_LIMIT, check_size

_CODE_STYLE = re.compile(r"(?i)^code|source.{0,4}code|preformatted")
_DEEPEST = 20  # styles in a chain, which a damaged file can make a loop

Hiding = dict[str, bool]  # each way to hide or strike out text that is switched on or off


@dataclass(frozen=True)
class Style:
    parent: str
    hiding: Hiding


class Styles:
    def __init__(self, styles: Mapping[str, Style]) -> None:
        self._styles = styles

    def hiding(self, name: str) -> Hiding:
        found: Hiding = {}
        for each in self._lineage(name):
            if style := self._styles.get(each):
                found = style.hiding | found
        return found

    def is_code(self, name: str) -> bool:
        return any(map(_CODE_STYLE.search, self._lineage(name)))

    def _lineage(self, name: str) -> Iterator[str]:
        for _ in range(_DEEPEST):
            yield name
            style = self._styles.get(name)
            if not (style and (name := style.parent)):
                return


def open_package(data: bytes) -> ZipFile:
    archive = ZipFile(BytesIO(data))
    # zipfile never unpacks more than an entry declares.
    check_size(sum(entry.file_size for entry in archive.infolist()), UNPACKED_LIMIT, " unpacked")
    return archive


def parse(archive: ZipFile, name: str) -> Element:
    parser = etree.XMLParser(resolve_entities="internal", remove_comments=True, remove_pis=True)
    return etree.fromstring(archive.read(name), parser)


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
