"""The command line, timed as whole processes. Rows are name, ours, baseline (or None)."""

import subprocess
import sys
from statistics import median

from tests.benchmarks.engine import first_words, seconds
from tests.benchmarks.peers import HUNSPELL

# A go-between that is small itself, since a child's peak memory starts from its parent's.
_PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
unit = 1 if sys.platform == "darwin" else 1024
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit / 1e6)
"""


def whole_processes(prose, scratch):
    ours, book = _command(scratch / "profile"), scratch / "book.txt"
    text = first_words(prose[-1_000_000:], 100_000)
    book.write_text(text, encoding="utf-8")
    numpy = [sys.executable, "-c", "import numpy"]
    for arguments in (
        ["suggest", "How are "],
        ["suggest", "I left becu"],
        ["score", "How are you today"],
        ["generate"],
        ["language", "Wie geht es dir heute"],
        ["ngrams", book],
    ):
        pairs = [(seconds(_run, ours + arguments), seconds(_run, numpy)) for _ in range(9)]
        name = " ".join(argument for argument in arguments if isinstance(argument, str))
        yield f"{name.strip()}, beside importing NumPy (s)", *map(median, zip(*pairs, strict=True))
    lines = "".join(f"^{line}\n" for line in text.split("\n"))
    theirs = HUNSPELL and seconds(_run, HUNSPELL, lines.encode())
    yield (
        "check 100,000 words, beside hunspell -a (s)",
        seconds(_run, [*ours, "check", book]),
        theirs,
    )


def large_import(corpus, scratch):
    tenth = scratch / "tenth.txt"
    text = corpus.read_text(encoding="utf-8")
    tenth.write_text(text[: len(text) // 10], encoding="utf-8")
    small, large = (
        seconds(_run, [*_command(scratch / p.stem), "import", p]) for p in (tenth, corpus)
    )
    yield "import five million words, beside a tenth of them (s)", large, small
    yield (
        "its peak memory (MB)",
        peak_memory([*_command(scratch / "again"), "import", corpus]),
        None,
    )


def peak_memory(command, given=b""):
    """In MB."""
    go_between = [sys.executable, "-c", _PEAK_MEMORY]
    return float(subprocess.check_output([*go_between, *command], input=given))


def _command(profile):
    return [sys.executable, "-m", "keyboard_app", "--profile", profile]


def _run(command, given=b""):
    done = subprocess.run(command, input=given, capture_output=True)
    if done.returncode > 1 or done.stderr:  # check exits with 1 when it finds something
        raise RuntimeError(done.stderr.decode())
