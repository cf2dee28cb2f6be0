"""Word (.docx) files, Transitional and Strict, which differ only in their namespaces."""

import posixpath
from functools import cache
from zipfile import ZipFile

from keyboard_app.corpus.readers.markup import Element, Role, is_coloured, tree_text
from keyboard_app.corpus.readers.package import (
    Hiding,
    Style,
    Styles,
    local_name,
    open_package,
    parse,
)
from keyboard_app.corpus.readers.refusals import PASSWORD_PROTECTED, Unreadable

_PARTS = {
    "p": Role.PARAGRAPH,
    "br": Role.LINE_BREAK,
    "cr": Role.LINE_BREAK,
    "tab": Role.SPACE,
    "ptab": Role.SPACE,
    "noBreakHyphen": Role.HYPHEN,
    "del": Role.LEFT_OUT,
    "moveFrom": Role.LEFT_OUT,
    "pPr": Role.LEFT_OUT,  # its <w:tab> is a tab stop
    "rPr": Role.LEFT_OUT,
    "rt": Role.LEFT_OUT,  # a reading aid above a word
    "Fallback": Role.LEFT_OUT,  # a second copy of a text box
}
_OFF = ("0", "false", "off", "none")
_WHITE = "FFFFFF"


def docx_text(data: bytes) -> str:
    if not data.startswith(b"PK") and "EncryptedPackage".encode("utf-16-le") in data:
        raise Unreadable(PASSWORD_PROTECTED)
    with open_package(data) as archive:
        main = _related(archive, "", "officeDocument")
        root = parse(archive, main)
        if local_name(root) != "document":
            raise ValueError("another kind of Office file")
        styles = _related(archive, main, "styles")
        document = _Document(root, parse(archive, styles) if styles else root.makeelement("none"))
    return document.text()


def _related(archive: ZipFile, part: str, kind: str) -> str:
    """The name of the part of that kind which `part` refers to, if there is one."""
    folder, name = posixpath.split(part)
    index = posixpath.join(folder, "_rels", f"{name}.rels")
    for relation in parse(archive, index) if index in archive.namelist() else ():
        if relation.get("Type", "").endswith(f"/{kind}"):
            target = posixpath.join("/", folder, relation.get("Target", ""))
            return posixpath.normpath(target).lstrip("/")
    return ""


class _Document:
    def __init__(self, root: Element, styles: Element) -> None:
        self._root = root
        self._w = w = str(root.tag).removesuffix("document")
        self._ways_to_hide = f"{w}vanish", f"{w}strike", f"{w}dstrike"
        self._is_page_white = not is_coloured(self._value(root, "background", name="color"))
        known = Styles(
            {
                style.get(f"{w}styleId", ""): Style(
                    self._value(style, "basedOn"), self._hiding(style)
                )
                for style in styles.iterchildren(f"{w}style")
            }
        )
        self._hiding_of, self._is_code = cache(known.hiding), cache(known.is_code)
        self._may_hide = cache(lambda name: any(known.hiding(name).values()))

    def text(self) -> str:
        prose, special = f"{self._w}t", self._special_parts()
        for element in self._root.iter():
            # Only <w:t> holds prose: field codes and a drawing's measurements are text too.
            element.text = element.text if element.tag == prose else None
            element.tail = None
        usual = cache(lambda tag: _PARTS.get(tag.rpartition("}")[2], Role.INLINE))
        return tree_text(self._root, lambda each: special.get(each) or usual(str(each.tag)))

    def _special_parts(self) -> dict[Element, Role]:
        """Found from the rare elements upwards, which is quicker than asking at every run."""
        w, parts, runs = self._w, {}, set[Element]()
        for mark in self._root.iter(*self._ways_to_hide, f"{w}rStyle", f"{w}color"):
            value = mark.get(f"{w}val", "")
            if mark.tag in self._ways_to_hide or value.upper() == _WHITE or self._may_hide(value):
                runs.update(mark.iterancestors(f"{w}r"))
        for mark in self._root.iter(f"{w}pStyle", f"{w}framePr", f"{w}del", f"{w}showingPlcHdr"):
            name, owners = local_name(mark), list(mark.iterancestors())
            if name == "pStyle" and owners[1].tag == f"{w}p":
                if self._is_code(mark.get(f"{w}val", "")):
                    parts[owners[1]] = Role.LEFT_OUT_PARAGRAPH
                elif self._may_hide(mark.get(f"{w}val", "")):
                    runs.update(owners[1].iter(f"{w}r"))
            elif name == "framePr" and mark.get(f"{w}dropCap", "none") not in _OFF:
                parts[owners[1]] = Role.RUN_ON_PARAGRAPH
            elif name == "del" and owners[0].tag == f"{w}rPr" and owners[1].tag == f"{w}pPr":
                parts[owners[2]] = Role.RUN_ON_PARAGRAPH  # its paragraph mark is deleted
            elif name == "showingPlcHdr":  # "Click here to enter text."
                parts[owners[1]] = Role.LEFT_OUT
        return parts | dict.fromkeys(filter(self._is_hidden, runs), Role.LEFT_OUT)

    def _is_hidden(self, run: Element) -> bool:
        paragraph = next(run.iterancestors(f"{self._w}p"), run)
        hiding = self._hiding_of(self._value(paragraph, "pPr", "pStyle"))
        hiding = hiding | self._hiding_of(self._value(run, "rPr", "rStyle")) | self._hiding(run)
        if hiding.get("white") and any(map(self._is_shaded, (run, *run.iterancestors()))):
            hiding["white"] = False
        return any(hiding.values())

    def _is_shaded(self, owner: Element) -> bool:
        fills = (self._value(owner, kind, "shd", name="fill") for kind in ("rPr", "pPr", "tcPr"))
        return any(map(is_coloured, (*fills, self._value(owner, "rPr", "highlight"))))

    def _hiding(self, owner: Element) -> Hiding:
        colour = self._is_page_white and self._value(owner, "rPr", "color").upper()
        white = {"white": colour == _WHITE and not self._is_shaded(owner)} if colour else {}
        return white | {
            local_name(way): way.get(f"{self._w}val") not in _OFF
            for properties in owner.iterchildren(f"{self._w}rPr")
            for way in properties.iterchildren(*self._ways_to_hide)
        }

    def _value(self, owner: Element, *path: str, name: str = "val") -> str:
        found = owner.find("/".join(self._w + step for step in path))
        return "" if found is None else found.get(self._w + name, "")
