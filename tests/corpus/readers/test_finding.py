import os

import pytest

from keyboard_app.corpus.readers import Unreadable, find_files, read_documents

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


@pytest.fixture
def folder(tmp_path):
    for name in ("b.txt", "a/z.txt", ".hidden.txt", ".git/config"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Some words.")
    return tmp_path.resolve()


def test_each_visible_file_is_found_once_in_order(folder):
    found = find_files([folder / "b.txt", str(folder), folder / "a" / ".." / "a"])
    assert list(found) == [folder / "a" / "z.txt", folder / "b.txt"]


def test_a_hidden_file_is_found_when_named(folder):
    assert list(find_files([folder / ".hidden.txt"])) == [folder / ".hidden.txt"]


def test_a_missing_path_is_named_on_reading(folder):
    [missing] = find_files([folder / "gone"])
    with pytest.raises(Unreadable, match="does not exist"):
        list(read_documents(missing))


@posix
def test_links_neither_loop_nor_repeat(folder):
    (folder / "a" / "up").symlink_to(folder)
    (folder / "again.txt").symlink_to("b.txt")
    (folder / "self").symlink_to("self")
    assert [path.name for path in find_files([folder])] == ["z.txt", "b.txt", "self"]
    with pytest.raises(Unreadable, match="cannot be read"):
        list(read_documents(folder / "self"))


@posix
def test_a_pipe_is_refused_without_waiting(folder):
    os.mkfifo(folder / "pipe")
    [pipe] = find_files([folder / "pipe"])
    with pytest.raises(Unreadable, match="pipe"):
        list(read_documents(pipe))
