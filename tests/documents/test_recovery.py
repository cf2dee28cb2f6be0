import os
import stat

import pytest

from keyboard_app.documents.journal import Edit, pack_edits, replay
from keyboard_app.documents.recovery import RecoveryCopy, claim_lost, count_lost
from keyboard_app.documents.text_file import TextFile
from keyboard_app.errors import KeyboardError


@pytest.fixture
def root(tmp_path):
    return tmp_path / "recovery"


def leave(root, text, path=None):
    copy = RecoveryCopy.create(root)
    copy.write(TextFile(path, "cp1252", line_end="\r\n"), text)
    copy.release()


def test_a_copy_cut_short_anywhere_gives_a_text_that_was_there():
    data = pack_edits([Edit(0, 0, "😀 teh"), Edit(3, 3, "the"), Edit(6, 0, " café")])
    texts = {replay(data[:end]) for end in range(len(data) + 1)}
    assert texts == {"", "😀 teh", "😀 the", "😀 the café"}
    assert replay(data + bytes(100)) == "😀 the café"


def test_a_copy_has_one_owner_at_a_time(root):
    mine = RecoveryCopy.create(root)
    mine.write(TextFile(), "Mine")
    assert (count_lost(root), claim_lost(root)) == (0, None)
    mine.release()
    assert count_lost(root) == 1
    taken = claim_lost(root)
    assert claim_lost(root) is None
    assert taken.read() == (TextFile(), "Mine")
    taken.discard()
    assert list(root.iterdir()) == []


def test_a_path_claims_only_its_own_copy(root, tmp_path):
    leave(root, "Letter", tmp_path / "letter.txt")
    leave(root, "Untitled")
    assert claim_lost(root, tmp_path / "other.txt") is None
    copy = claim_lost(root, tmp_path / "letter.txt")
    assert copy.read() == (TextFile(tmp_path / "letter.txt", "cp1252", line_end="\r\n"), "Letter")
    assert count_lost(root) == 1


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
def test_a_copy_is_private(root):
    leave(root, "Private")
    assert {stat.S_IMODE(item.stat().st_mode) for item in [root, *root.rglob("*")]} == {
        0o700,
        0o600,
    }


@pytest.mark.parametrize("header", [b"\xff", b"[]", b'{"format": 2, "file": {}}'])
def test_an_unreadable_copy_is_set_aside(root, header):
    leave(root, "")
    next(root.glob("*/text")).write_bytes(header + b"\nPrecious")
    with pytest.raises(KeyboardError, match="It is kept in"):
        claim_lost(root).read()
    assert count_lost(root) == 0
    assert next(root.glob("*/text")).read_bytes().endswith(b"Precious")


def test_what_a_crash_left_before_the_first_write_is_swept_up(root):
    RecoveryCopy.create(root).release()
    assert count_lost(root) == 0
    assert list(root.iterdir()) == []
