import os
import random
import stat

import pytest

from keyboard_app.documents.journal import JournalEntry, pack_edits, replay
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
    data = pack_edits(
        [JournalEntry(0, 0, "😀 teh"), JournalEntry(3, 3, "the"), JournalEntry(6, 0, " café")]
    )
    first = len(pack_edits([JournalEntry(0, 0, "😀 teh")]))
    texts = {replay(data[:end]) for end in range(first, len(data) + 1)}
    assert texts == {(text, True) for text in ("😀 teh", "😀 the", "😀 the café")}
    assert replay(data + bytes(100)) == replay(data + bytes(1000)) == ("😀 the café", True)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:3000],
        lambda data: data[:1024] + bytes(512) + data[1536:],
        lambda data: data[:-1500] + bytes(1024) + data[-476:],
    ],
)
def test_a_damaged_copy_gives_what_it_can_and_says_so(root, damage):
    copy = RecoveryCopy.create(root)
    copy.write(TextFile(), "Dear Sam. " * 500)
    copy.append([JournalEntry(5000 + at, 0, "x") for at in range(200)])
    copy.release()
    path = next(root.glob("*/text"))
    path.write_bytes(damaged := damage(path.read_bytes()))
    copy = claim_lost(root)
    text = copy.read()[1]
    assert (text.count("Dear Sam.") > 250, "\0" in text) == (True, False)
    assert "damaged" in copy.warning
    copy.discard()
    assert next(root.glob("*.damaged/text")).read_bytes() == damaged


@pytest.mark.parametrize("seed", range(5))
def test_a_copy_holds_the_text_and_nothing_that_was_deleted(root, seed):
    def units(text):
        return len(text.encode("utf-16-le")) // 2

    choose, letters = random.Random(seed), "Qé€😀"
    text = "".join(choose.choices(letters, k=20_000))
    copy = RecoveryCopy.create(root)
    copy.write(TextFile(), text)
    for _ in range(100):
        start = choose.randint(0, len(text))
        end = start + choose.choice([0, 0, 1, 5, 900])
        new = "".join(choose.choices(letters, k=choose.choice([0, 1, 30])))
        copy.append([JournalEntry(units(text[:start]), units(text[start:end]), new)])
        text = text[:start] + new + text[end:]
    assert copy.read()[1] == text
    stored = next(root.glob("*/text")).read_bytes()
    assert [stored.count(each.encode()) for each in "€😀"] == [text.count(each) for each in "€😀"]
    copy.discard()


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
