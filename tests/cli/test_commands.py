import io
import json
import subprocess
import sys

import pytest

from keyboard_app.cli import main


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    def run(*arguments, status=0, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            code = main(["--profile", str(tmp_path / "profile"), *map(str, arguments)])
        except SystemExit as stop:
            code = stop.code
        output = capsys.readouterr()
        assert code == status, output
        return output.err if status == 2 else output.out

    return run


def test_suggest_explains_what_was_imported(run, write):
    assert "Learned 10 words" in run(
        "import", write("a.txt", "how are you doing\nhow are you\nhow are they")
    )
    assert run("suggest", "how are ").startswith("you\t")
    assert '"you" 2 times out of 3' in run("suggest", "how are ", "--explain")
    [first] = json.loads(run("suggest", "how are ", "--count", 1, "--explain", "--json"))
    assert (first["evidence"][0]["count"], len(first["orders"])) == (2, 5)


@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_check_gives_line_and_column(run, write, encoding, ending):
    path = write("a.txt", f"All is well.{ending}The café is on teh corner.".encode(encoding))
    assert run("check", path, status=1).startswith(f"{path}:2:16: teh -> the")
    assert run("check", "-", stdin=b"All is well.") == ""


def test_ngrams(run, write):
    assert run("ngrams", "-", "-n", 2, stdin=b"fine thank you\n") == "1\tfine thank\n1\tthank you\n"
    path = write("dna.txt", "AGCTTCGA\nAGC\n")
    assert run("ngrams", path, "-n", 3, "--chars", "--top", 1) == "2\tAGC\n"
    assert json.loads(run("ngrams", path, "-n", 3, "--chars", "--json"))["distinct"] == 6


def test_similar(run):
    rows = [line.split("\t") for line in run("similar", "father", "--count", 3).splitlines()]
    assert [len(rows), rows[0][0]] == [3, "mother"]
    assert 1 > float(rows[0][1]) >= float(rows[2][1]) > 0


def test_score_generate_and_language(run):
    good, bad = (json.loads(run("score", text, "--json")) for text in ("thank you", "you thank"))
    assert good["perplexity"] < bad["perplexity"]
    assert (
        run("generate", "--seed", 3) == run("generate", "--seed", 3) != run("generate", "--seed", 4)
    )
    assert run("language", "Je voudrais un café, s'il vous plaît.") == "fr French\n"


def test_import_fails_if_nothing_could_be_read(run, write):
    assert "binary" in run("import", write("a.txt", bytes(range(256))), status=1)


def test_managing_the_profile(run, write, tmp_path):
    run("import", write("a.txt", "Ask Zorvan and Zondra."))
    assert run("profile", "forget", "zondra") == "Forgotten.\n"
    assert "nothing to forget" in run("profile", "forget", "zondra")
    run("profile", "block", "moist")
    run("profile", "pause")
    run("profile", "export", tmp_path / "me")
    assert "--yes" in run("profile", "erase", status=2)
    run("profile", "erase", "--yes")
    assert run("profile", "words") == ""
    run("profile", "restore", tmp_path / "me")
    assert run("profile", "words", "--search", "zo") == "1\tZorvan\n"
    assert run("profile", "words", "blocked") == "moist\n"
    run("profile", "corpus", "off", "a.txt")
    assert run("profile", "corpus").startswith("a.txt\toff")
    facts = json.loads(run("profile", "--json"))
    assert (facts["folder"], facts["learning"]) == (str(tmp_path / "profile"), "paused")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("ngrams a -n 9", "invalid choice"),
        ("ngrams a --top 0", "whole number"),
        ("ngrams missing.txt", "No such file"),
        ("check .", "."),
        ("sugest hello", "not a command"),
        ("generate --seed x", "whole number"),
        ("score ...", "no words"),
        ("profile corpus remove nothing", "no corpus named"),
        ("profile unblock moist", "not on that list"),
        ("profile restore missing", "does not exist"),
    ],
)
def test_bad_arguments_get_one_line(run, arguments, cause):
    [line] = run(*arguments.split(), status=2).splitlines()
    assert line.startswith("keyboard-app: ")
    assert cause in line


@pytest.mark.parametrize(
    "command", ["", "suggest", "check", "import", "ngrams", "score", "generate", "profile"]
)
def test_help(run, command):
    assert run(*command.split(), "--help").startswith(f"usage: keyboard-app {command}")


def test_it_runs_as_a_module(tmp_path):
    command = [sys.executable, "-m", "keyboard_app", "--profile", tmp_path, "suggest", "How are "]
    assert subprocess.check_output(command, text=True).startswith("you\t")
