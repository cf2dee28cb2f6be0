import errno
import os
import stat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.documents import limits
from keyboard_app.documents.text_file import (
    FileError,
    TextFile,
    Unencodable,
    free_path,
    load,
    propose_name,
    save,
)
from keyboard_app.errors import KeyboardError

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and modes")


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "letter.txt"
    path.write_bytes(b"Old text\n")
    return path


@given(
    lines=st.lists(st.text("az é’€\t\u00a0", max_size=12), max_size=6),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    manner=st.sampled_from(
        [("cp1252", 0), ("utf-8", 0), ("utf-8", 1), ("utf-8", 2), ("utf-16-le", 0)]
        + [(f"utf-{bits}-{order}", 1) for bits in (16, 32) for order in ("le", "be")]
    ),
)
def test_only_the_edit_differs(tmp_path_factory, lines, line_end, manner):
    encoding, boms = manner
    lines = ["A first line of plain words", *lines]
    original = "\ufeff" * boms + line_end.join(lines)
    path = tmp_path_factory.getbasetemp() / "round trip"
    path.write_bytes(original.encode(encoding))
    file, text = load(path)
    assert text == "\n".join(lines)
    save(file, path, text + "x")
    assert path.read_bytes() == (original + "x").encode(encoding)


def test_mixed_line_ends_become_the_commonest(path):
    path.write_bytes("a\r\nb\nc\r\nd\re\u2029f".encode())
    file, text = load(path)
    assert file.describe() == "UTF-8 · Mixed line ends, will be saved as CRLF"
    assert save(file, path, text).describe() == "UTF-8 · CRLF"
    assert path.read_bytes() == b"a\r\nb\r\nc\r\nd\r\ne\r\nf"


def test_a_character_that_does_not_fit_is_named_and_nothing_is_written(path):
    with pytest.raises(Unencodable, match="Windows-1252 has no character “Ж”"):
        save(TextFile(encoding="cp1252"), path, "é Ж")
    assert path.read_bytes() == b"Old text\n"


def test_a_full_disk_leaves_the_original_and_no_draft(path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="No space left"):
        save(TextFile(), path, "New text")
    assert [(item, item.read_bytes()) for item in path.parent.iterdir()] == [(path, b"Old text\n")]


@posix
def test_a_link_and_the_permissions_are_kept_but_not_the_date(path):
    path.chmod(0o640)
    os.utime(path, (0, 0))
    link = path.with_name("link.txt")
    link.symlink_to(path.name)
    save(load(link)[0], link, "New text")
    assert link.is_symlink()
    assert path.read_text() == "New text"
    assert stat.S_IMODE(path.stat().st_mode) == 0o640
    assert path.stat().st_mtime > 0


def test_a_read_only_file_is_not_replaced(path):
    path.chmod(0o444)
    if os.access(path, os.W_OK):
        pytest.skip("this user may write to any file")
    with pytest.raises(FileError, match="read-only"):
        save(TextFile(), path, "New text")


@posix
def test_a_pipe_is_neither_waited_on_nor_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(FileError, match="not an ordinary file"):
        load(pipe)
    with pytest.raises(FileError, match="not an ordinary file"):
        save(TextFile(), pipe, "New text")


def test_only_different_contents_count_as_a_change(path):
    file, _ = load(path)
    os.utime(path, (0, 0))
    assert not file.changed_on_disk()
    path.write_bytes(b"Odd text\n")
    os.utime(path, (0, 0))
    assert file.changed_on_disk()
    path.unlink()
    assert not file.changed_on_disk()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda stream: stream.write(bytes(range(256))), "binary"),
        (lambda stream: stream.write("Some \ufdd0 words".encode()), "not characters"),
        (lambda stream: stream.write(b"\n" * limits.MAX_LINES), "too large"),
        (lambda stream: stream.write(b"a" * (limits.MAX_CHARACTERS + 1)), "too large"),
        (lambda stream: stream.truncate(limits.MAX_BYTES + 1), "too large"),
    ],
)
def test_a_refusal_names_its_cause(path, make, cause):
    with path.open("wb") as stream:
        make(stream)
    with pytest.raises(KeyboardError, match=cause):
        load(path)


@pytest.mark.parametrize(
    ("opening", "name"),
    [
        ("Dear Zoë,\nThank you for the tea.", "Dear Zoë Thank you.txt"),
        ("../login Xk9#mPq2 bob@example.org notes", "notes.txt"),
        ("", "Untitled.txt"),
    ],
)
def test_a_proposed_name_is_made_of_plain_words(opening, name):
    assert propose_name(opening) == name


def test_a_proposed_path_is_never_taken(path):
    assert free_path(path).name == "letter 2.txt"
