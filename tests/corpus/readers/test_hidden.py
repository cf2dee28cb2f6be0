"""Text that a reader of the document would not see, and words that its markup cuts in two."""

import zipfile
from io import BytesIO

import pytest

TRANSITIONAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
WORD_STYLES = """
<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:styleId="Heir"><w:basedOn w:val="Secret"/></w:style>
<w:style w:styleId="Pale"><w:rPr><w:color w:val="FFFFFF"/></w:rPr></w:style>
<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>"""
ODF = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "style", "text", "xsl-fo-compatible")
).replace("xmlns:xsl-fo-compatible=", "xmlns:fo=")
WHITE = '<w:color w:val="ffffff"/>'


def package(parts):
    with zipfile.ZipFile(stream := BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def word_file(body, namespace=TRANSITIONAL):
    relation = '<Relationships><Relationship Type="x/{}" Target="{}"/></Relationships>'
    w = f'xmlns:w="{namespace}"'
    return package(
        {
            "_rels/.rels": relation.format("officeDocument", "/word/main.xml"),
            "word/_rels/main.xml.rels": relation.format("styles", "styles.xml"),
            "word/main.xml": f"<w:document {w}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {w}>{WORD_STYLES}</w:styles>",
        }
    )


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(runs, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


@pytest.mark.parametrize("namespace", [TRANSITIONAL, STRICT], ids=["transitional", "strict"])
@pytest.mark.parametrize(
    "body",
    [
        paragraph(run("Win") + run("walrus", "<w:vanish/>") + run("ter")),
        paragraph(run("walrus", '<w:strike w:val="true"/>') + run("Winter")),
        paragraph(run("walrus", "<w:dstrike/>") + run("Winter", '<w:strike w:val="0"/>')),
        paragraph(run("walrus", '<w:rStyle w:val="Heir"/>') + run("Winter")),
        paragraph(
            run("walrus") + run("Winter", '<w:vanish w:val="0"/>'), '<w:pStyle w:val="Heir"/>'
        ),
        paragraph(run("Winter"), '<w:pStyle w:val="Loop"/><w:rPr><w:vanish/></w:rPr>'),
        paragraph(run("Winter", "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>")),
        f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{paragraph(run('Click here'))}</w:sdt>"
        + paragraph(run("Winter")),
        paragraph(run("W"), '<w:framePr w:dropCap="drop"/>') + paragraph(run("inter")),
        paragraph(run("W"), '<w:framePr w:dropCap="margin"/>') + paragraph(run("inter")),
        paragraph(run("Win"), "<w:rPr><w:del/></w:rPr>") + paragraph(run("ter")),
        paragraph(run("walrus", WHITE + '<w:shd w:fill="auto"/>') + run("Winter")),
        paragraph(
            run("walrus") + run("Winter", '<w:color w:val="auto"/>'), '<w:pStyle w:val="Pale"/>'
        ),
        paragraph(run("Winter", WHITE + '<w:highlight w:val="black"/>')),
        f'<w:tc><w:tcPr><w:shd w:fill="1F3864"/></w:tcPr>{paragraph(run("Winter", WHITE))}</w:tc>',
    ],
    ids=range(15),
)
def test_word(read, body, namespace):
    around = paragraph(run("Then")) + body + paragraph(run("came"))
    assert read("a.docx", word_file(around, namespace)) == ["Then\nWinter\ncame"]


@pytest.mark.parametrize(
    "hidden",
    [
        '<text:p text:style-name="Heir">walrus</text:p>',
        '<text:p><text:span text:style-name="Secret">walrus</text:span></text:p>',
        '<text:h><text:span text:style-name="Struck">walrus</text:span></text:h>',
        '<text:p><text:span text:style-name="Pale">walrus</text:span></text:p>',
        '<text:section text:display="none"><text:p>walrus</text:p></text:section>',
        '<text:p>walrus<text:hidden-paragraph text:is-hidden="true"/></text:p>',
        "<text:p><text:hidden-text>walrus</text:hidden-text></text:p>",
    ],
)
def test_open_document(read, hidden):
    style = '<style:style style:name="{}"><style:text-properties {}/></style:style>'
    shared = style.format("Secret", 'text:display="none"')
    own = style.format("Struck", 'style:text-line-through-style="solid"')
    own += style.format(
        "Plain", 'style:text-line-through-style="none" fo:background-color="#000080"'
    )
    own += style.format("Pale", 'fo:color="#ffffff"')
    own += '<style:style style:name="Heir" style:parent-style-name="Secret"/>'
    shown = '<text:p text:style-name="Plain">Win<text:span text:style-name="Pale">ter</text:span>'
    body = f"<office:body>{hidden}{shown}</text:p></office:body>"
    parts = {
        "META-INF/manifest.xml": "<manifest/>",
        "styles.xml": f"<d {ODF}><office:styles>{shared}</office:styles></d>",
        "content.xml": f"<d {ODF}>{own}{body}</d>",
    }
    assert read("a.odt", package(parts)) == ["Winter"]


@pytest.mark.parametrize(
    "source",
    [
        rb"Win{\v walrus}ter",
        rb"Win\v walrus\v0 ter",
        rb"{Win\deleted walrus\deleted0 ter}",
        rb"Win\strike wal\'e9\u233?rus\plain ter",
        rb"Win{\striked1 walrus\par seal}ter",
        rb"{\v\strike a\v0 b{\strike0 Win}c}ter",
        rb"{\stylesheet{\cs1\v Secret;}}\viewkind4\vertalt Winter",
        rb"{\colortbl;\red255\green255\blue255;\red9\green0\blue0;}Win\cf1 walrus\cf2 ter",
        rb"{\colortbl;\red255\green255\blue255;\red9\green0\blue0;}{\highlight2\cf1 Winter}",
        rb"{\pict\jpegblip\bin ffd8ff}Winter",
        rb"{\pict\bin6 }{\v\ }Winter",
        b"{\\object\\objdata\\bin3 }\x81}}Winter",
        rb"\pard\dropcapli3\dropcapt1{W\par}\pard inter",
    ],
)
def test_rich_text(read, source):
    assert read("a.rtf", rb"{\rtf1 " + source + rb"\par came}") == ["Winter\ncame"]


def test_rich_text_with_raw_bytes_of_its_code_page(read):
    assert read("a.rtf", r"{\rtf1\ansicpg1251 Зима}".encode("cp1251")) == ["Зима"]


@pytest.mark.parametrize(
    "hidden",
    [
        '<p style="visibility: hidden">walrus</p>',
        '<p style="color:red;OPACITY:0">walrus</p>',
        '<span style="font-size:0px">walrus</span>',
        '<div style="max-height:0;overflow:hidden">walrus</div>',
        '<span style="mso-hide:all">walrus</span>',
        '<span style="position:absolute;left:-9999px">walrus</span>',
        '<span style="text-decoration:underline line-through">walrus</span>',
        '<style><!-- /* x */ .a, p.b {display:none} --></style><p class="z b">walrus</p>',
        '<p style="background:#fff; COLOR: White">walrus</p>',
        '<font color="#FFFFFF">walrus</font>',
        '<style>.pale { color: rgb(255, 255, 255) }</style><p class="pale">walrus</p>',
        '<style>#old { visibility:hidden }</style><p id="old">walrus</p>',
    ],
)
def test_web_page(read, hidden):
    shown = (
        "<style>@media print { .c {display:none} } .x .c {display:none}</style>"
        '<div class="c" style="font-size:0;opacity:0.9"><p style="font-size:0.9em">Winter</p></div>'
    )
    assert read("a.html", hidden + shown) == ["Winter"]


@pytest.mark.parametrize(
    "page",
    [
        '<p style="background-color:white">Winter</p>',
        '<p style="color:#fff000">Winter</p>',
        '<table><tr bgcolor="navy"><td><font color="white">Winter</font></td></tr></table>',
        '<div style="background:#123"><p style="color:#fff">Winter</p></div>',
        '<style>body {background:black} .a {color:white}</style><p class="a">Winter</p>',
        '<body style="color:white">Winter</body>',
    ],
)
def test_white_that_shows_is_read(read, page):
    assert read("a.html", page) == ["Winter"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "I don&#146;t"),
        ("a.html", "I don\x92t"),
        ("a.md", "I don&#146;t"),
        ("a.eml", b"Content-Type: text/plain; charset=iso-8859-15\n\nI don\x92t"),
        ("a.txt", "\x1b[1;31mI\x1b(B\x1b[m don\x1b]0;title\a’t"),
    ],
)
def test_no_control_codes_are_left(read, name, content):
    assert read(name, content) == ["I don’t"]
