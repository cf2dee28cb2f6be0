"""The check and language commands."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass

from keyboard_app.cli.console import open_engine, read_text, report
from keyboard_app.cli.terminal import one_line
from keyboard_app.cli.wildcards import expand
from keyboard_app.engine import Engine
from keyboard_app.errors import KeyboardError
from keyboard_app.languages.identifier import LanguageIdentifier


@dataclass(frozen=True)
class Finding:
    file: str
    line: int
    column: int
    word: str
    corrections: list[str]
    misplaced: bool

    def __str__(self) -> str:
        place = f"{one_line(self.file)}:{self.line}:{self.column}"
        return f"{place}: {self.word} -> {', '.join(self.corrections)}".rstrip()


def check(options: Namespace) -> int:
    with open_engine(options) as engine:
        findings = [
            each
            for name in expand(options.files)
            for each in _findings(engine, name, read_text(name, options.encoding))
        ]
    report(options, findings, map(str, findings))
    return 1 if findings else 0


def language(options: Namespace) -> None:
    found = LanguageIdentifier().best_guess(options.text)
    if found is None:
        raise KeyboardError("The text has no words in a language that keyboard-app knows.")
    report(options, found, [f"{found.code} {found.name}"])


def _findings(engine: Engine, name: str, text: str) -> Iterator[Finding]:
    line, line_start, seen = 1, 0, 0
    for each in engine.check(text):
        line += text.count("\n", seen, each.start)
        line_start = max(line_start, text.rfind("\n", seen, each.start) + 1)
        seen, column = each.start, each.start - line_start + 1
        yield Finding(name, line, column, each.word, list(each.corrections), each.misplaced)
