import io
import os
import re
import subprocess
import sys

import pytest

from keyboard_app.cli import main

CODES = "\x1b]0;title\a\x1b[2J\x9b31m\u202e\r"
GREEK = "Άννα… καλημέρα σας, ευχαριστώ πολύ για το γράμμα σας."


@pytest.fixture
def run(tmp_path, capsys):
    def run(*arguments):
        try:
            main(["--profile", str(tmp_path / "profile"), *map(str, arguments)])
        except SystemExit:
            return capsys.readouterr()
        return capsys.readouterr()

    return run


def assert_only_text(output):
    assert r"\x1b" in "".join(output)
    assert not re.search("[\x1b\a\x9b\u202e\r]", "".join(output))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids such names")
@pytest.mark.parametrize("content", ["I saw teh cat.", "\0\1\2", None])
@pytest.mark.parametrize("command", ["check", "import"])
def test_codes_in_a_name(run, tmp_path, command, content):
    path = tmp_path / f"a{CODES}\nforged.txt"
    if content:
        path.write_text(content)
    output = run(command, path)
    assert_only_text(output)
    assert "\nforged" not in "".join(output)
    assert "\x1b" not in run("profile", "corpus").out


def test_codes_in_contents_and_arguments(run, write):
    assert_only_text(run("ngrams", write("a.txt", f"Some {CODES} words."), "--chars"))
    assert_only_text(run("generate", f"Some {CODES} words "))
    assert_only_text(run("profile", "corpus", "remove", CODES))
    assert_only_text(run("check", "a.txt", f"--{CODES}"))


def test_a_pipe_gets_utf8(tmp_path, write):
    command = ["--profile", tmp_path / "profile", "ngrams", write("a.txt", "café Ж"), "-n2"]
    output = subprocess.check_output(
        [sys.executable, "-m", "keyboard_app", *command],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert output.decode().split() == ["1", "café", "ж"]


def test_wildcards_where_the_shell_leaves_them(run, write, tmp_path, monkeypatch):
    monkeypatch.setattr("keyboard_app.cli.wildcards.SHELL_EXPANDS", False)
    write("[1] a.txt", "I saw teh cat.")
    write("[1] b.txt", "I saw teh dog.")
    pattern = tmp_path / "[1] ?.t*"
    assert run("check", pattern).out.count("teh -> the") == 2
    assert run("ngrams", pattern, "--top", 1).out == "2\ti saw\n"
    assert "from 2 files" in run("import", pattern).out
    assert "*.md" in run("check", tmp_path / "*.md").err


def test_a_command_needs_no_streams_as_from_the_start_menu(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["--profile", str(tmp_path), "suggest", "How are "]) == 0


class Nul(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("stdin", [None, Nul(), io.StringIO()], ids=["none", "nul", "pipe"])
def test_erasing_with_nobody_to_ask(run, monkeypatch, stdin):
    monkeypatch.setattr(sys, "stdin", stdin)
    assert "Add --yes" in run("profile", "erase").err


def test_a_guessed_encoding_is_told(run, write):
    path = write("a.txt", GREEK.encode("cp1253"))
    guess = "Read as Windows-1253, which is a guess"
    assert guess in run("check", path).err
    assert guess in run("import", path).out
    guessed = run("ngrams", path)
    assert guess in guessed.err
    assert run("ngrams", path, "--encoding", "Windows-1253") == (guessed.out, "")
    assert "not an encoding" in run("check", path, "--encoding", "hex").err
