import random
import zipfile
from io import BytesIO

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from keyboard_app.corpus.readers import Unreadable

REVISED = f"""<w:p {nsdecls("w")}>
  <w:r><w:t xml:space="preserve">We </w:t></w:r>
  <w:del><w:r><w:delText>never </w:delText></w:r></w:del>
  <w:moveFrom><w:r><w:t>moved </w:t></w:r></w:moveFrom>
  <w:ins><w:r><w:t>ag</w:t></w:r></w:ins><w:r><w:t>ree</w:t><w:tab/></w:r>
  <w:r><w:instrText>HYPERLINK "x"</w:instrText></w:r>
  <w:hyperlink><w:r><w:t>whole</w:t><w:noBreakHyphen/><w:t>heartedly.</w:t></w:r></w:hyperlink>
</w:p>"""
CONTENT = """<office:document-content
  xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
  xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"
  xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0">
<style:style style:name="P1" style:parent-style-name="Preformatted_20_Text"/>
<office:body><office:text>
  <text:tracked-changes><text:deletion><text:p>Deleted</text:p></text:deletion>
  </text:tracked-changes>
  <text:h>Title</text:h>
  <text:p>We <text:span>ag</text:span>ree<office:annotation><text:p>Do we?</text:p>
  </office:annotation><text:s/>now.</text:p>
  <text:p text:style-name="P1">print(1)</text:p>
  <text:list><text:list-item><text:p>Regards<text:line-break/>Zoë</text:p></text:list-item>
  </text:list>
</office:text></office:body></office:document-content>"""


def word_file():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Page header"
    document.add_heading("Title").paragraph_format.tab_stops.add_tab_stop(1)
    document.element.body.insert(1, parse_xml(REVISED))
    document.styles.add_style("Source Code", WD_STYLE_TYPE.PARAGRAPH)
    document.add_paragraph("print(1)", style="Source Code")
    document.add_table(1, 1).cell(0, 0).text = "In a cell"
    document.add_paragraph("Regards\nZoë")
    document.save(stream := BytesIO())
    return stream.getvalue()


def open_document(content=CONTENT, manifest="<manifest/>"):
    with zipfile.ZipFile(stream := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("META-INF/manifest.xml", manifest)
        archive.writestr("content.xml", content)
    return stream.getvalue()


def test_docx_gives_the_text_as_it_stands(read):
    assert read("a.DOCX", word_file()) == [
        "Title\nWe agree whole-heartedly.\nIn a cell\nRegards\nZoë"
    ]


def test_odt_gives_the_text_as_it_stands(read):
    assert read("a.odt", open_document()) == ["Title\nWe agree now.\nRegards\nZoë"]


def test_an_odt_cannot_pull_in_another_file(read, tmp_path):
    (tmp_path / "private").write_text("Private")
    entity = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    with pytest.raises(Unreadable, match="damaged"):
        read("a.odt", open_document(entity + CONTENT.replace("Title", "&e;")))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")),
        ("a.odt", open_document("scrambled", "<manifest:encryption-data/>")),
    ],
    ids=["docx", "odt"],
)
def test_a_password_is_named(read, name, content):
    with pytest.raises(Unreadable, match="password-protected"):
        read(name, content)


@pytest.mark.parametrize("name", ["a.docx", "a.odt"])
def test_the_unpacked_size_is_limited(read, monkeypatch, name):
    monkeypatch.setattr("keyboard_app.corpus.readers.package.UNPACKED_LIMIT", 1_000_000)
    with pytest.raises(Unreadable, match="too large unpacked"):
        read(name, open_document(" " * 2_000_000))


@pytest.mark.parametrize(("name", "make"), [("a.docx", word_file), ("a.odt", open_document)])
def test_damage_anywhere_gives_the_text_or_a_refusal(read, name, make):
    whole = make()
    expected = read(name, whole)
    for place in random.Random(1).sample(range(len(whole)), 25):
        try:
            assert read(name, whole[:place] + b"\xff" + whole[place + 1 :]) == expected
        except Unreadable:
            continue
