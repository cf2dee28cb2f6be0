import subprocess
import sys

import pytest

from keyboard_app.corpus.readers import Unreadable, read_documents
from keyboard_app.corpus.readers.refusals import FILE_LIMIT

NOTE = "Dear Zoë,\nThe café’s open.\nKind regards"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("note.txt", NOTE),
        ("NOTE.MD", f"---\ntitle: Hidden\n---\n{NOTE}\n\n```\ncode\n```\n"),
        ("note.Html", "<meta charset=iso-8859-1><p>" + NOTE.replace("\n", "<br>\n")),
        ("note.eml", f"From: Alex\nSubject: Hidden\n\n{NOTE}"),
    ],
    ids=["text", "markdown", "html", "mail"],
)
def test_any_usual_encoding_and_line_end(read, name, source, encoding, line_end):
    assert read(name, source.replace("\n", line_end).encode(encoding)) == [NOTE]


def test_utf16_without_a_mark(read):
    assert read("note.txt", NOTE.encode("utf-16-le")) == [NOTE]


def test_invisible_characters_make_no_difference(read):
    assert read("a.txt", "An\u00a0ex\u00adam\u200bple.") == ["An example."]


def test_html_gives_only_visible_prose(read):
    page = """<!DOCTYPE html><title>Tab</title><style>p {}</style><nav>Home</nav>
        <h1>Fish &amp; chips</h1><p>They are <b>un</b>beaten<!-- no -->, <del>not</del>
        <a href="https://example.org">really</a>.<script>let x</script>
        <pre>print(1)</pre><div hidden>Secret</div><div style="display: none">Teaser</div>
        <ul><li>One<li>Two</ul><table><tr><td>Left<td>Right</table></html>After"""
    assert read("saved page", page)[0].splitlines() == [
        *("Fish & chips", "They are unbeaten, really."),
        *("One", "Two", "Left", "Right", "After"),
    ]


def test_html_with_many_unclosed_tags_is_read_or_refused_never_cut_short(read):
    assert read("a.html", "<font>" * 500 + "Deep.") == ["Deep."]
    try:
        outcome = read("a.html", "Top." + "<font>" * 5000 + "Deep.")
    except Unreadable as refusal:  # lxml for Windows has an older parser, with no such limit
        outcome = str(refusal)
    assert outcome in (["Top.Deep."], "It is damaged: its tags are nested too deeply.")


def test_markdown_gives_only_prose(read):
    source = """# A *title*
See [the guide](https://example.org/guide) and ![alt](a.png) then
come ~~never~~ back.

    indented code

| Left | Right |
|---|---|
| one | two |

- First
- Second

Kind regards
Alex
"""
    assert read("a.md", source)[0].splitlines() == [
        *("A title", "See the guide and then come back.", "Left", "Right", "one", "two"),
        *("First", "Second", "Kind regards", "Alex"),
    ]


def test_rtf_gives_only_prose_whatever_its_name(read):
    source = (
        r"{\rtf1\ansi{\fonttbl{\f0\fcharset0 Arial;}}{\header Page}The caf\'e9 {\b is} "
        r"{\deleted\revauthdel1 not }open \u-10179?\u-8704?\par See "
        r'{\field{\*\fldinst{HYPERLINK "https://example.org"}}{\fldrslt{\ul the menu}}}.\par '
        r"Left\cell Right\cell\row}"
    )
    assert read("a.doc", source) == ["The café is open 😀\nSee the menu.\nLeft\nRight"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b" \n\n", "empty"),
        ("a.docx", b"", "empty"),
        ("a.mbox", b"", "empty"),
        ("a.html", b"<!-- nothing -->", "empty"),
        ("a.txt", bytes(range(256)), "binary"),
        ("a.eml", bytes(range(256)), "binary"),
        ("a.mbox", b"Some words.", "not a mailbox"),
        ("a.mbox", b"From Sam\rTo: Alex\r\rSome words.", "LF or CRLF"),
        ("a.docx", b"Some words.", "damaged"),
        ("a.odt", b"PK\x03\x04", "damaged"),
        ("a.pdf", b"%PDF-1.4 and no more", "damaged"),
        ("a.PST", b"!BDN", r"Export the mail as \.mbox"),
        ("a.doc", b"\xd0\xcf\x11\xe0", r"save it as \.docx"),
        ("Inbox.msf", b"// mork", "index"),
        ("a.py", b"import this", "code or data"),
    ],
)
def test_a_refusal_names_its_cause(read, name, content, cause):
    with pytest.raises(Unreadable, match=cause):
        read(name, content)


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as stream:
        stream.truncate(FILE_LIMIT + 1)
    with pytest.raises(Unreadable, match="too large: 201 MB, and the limit is 200 MB"):
        list(read_documents(tmp_path / "huge.txt"))


def test_plain_text_loads_no_other_reader(tmp_path):
    (tmp_path / "a.txt").write_text("Some words.")
    script = (
        "import sys, pathlib, keyboard_app.corpus.readers as readers;"
        "print(*readers.read_documents(pathlib.Path(sys.argv[1])),"
        "*{'docx', 'lxml', 'mailbox', 'markdown_it', 'pypdfium2', 'striprtf'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", script, tmp_path / "a.txt"], text=True)
    assert output == "Some words.\n"
