"""The command line's grammar and help."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

_ORDERS = range(1, 6)
_FILE_HELP = "a text file, or - for standard input"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"keyboard-app: {message} (see {self.prog} --help)\n")


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """`command` is None for the window. `handler` names a module and function of this package."""
    parser = _with_global_options(
        usage="%(prog)s [--profile DIR] [--assist] [FILE | COMMAND ...]",
        description="A predictive keyboard. With no command, it opens the window on FILE.",
    )
    window = _with_global_options(add_help=False)
    window.add_argument("file", nargs="?")
    window.add_argument("rest", nargs=argparse.REMAINDER)
    options, unknown = window.parse_known_args(arguments)
    if not unknown and options.file not in _COMMANDS:
        if options.rest:
            parser.error(f"{options.file!r} is not a command, and the window opens one file")
        options.command, options.file = None, options.file and Path(options.file)
        return options
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="keyboard-app")
    for name, (handler, summary, add_arguments) in _COMMANDS.items():
        command = _command(commands, name, summary, handler)
        if name == options.file:
            add_arguments(command)
    return parser.parse_args(arguments)


def _with_global_options(**settings: Any) -> _Parser:
    parser = _Parser(prog="keyboard-app", allow_abbrev=False, **settings)
    parser.add_argument("--profile", type=Path, metavar="DIR", help="use this profile folder")
    parser.add_argument(
        "--assist", action="store_true", help="use the neural assist (a 270 MB download, once)"
    )
    return parser


def _command(commands: Any, name: str, summary: str, handler: str) -> _Parser:
    description = f"{summary[0].upper()}{summary[1:]}."
    command: _Parser = commands.add_parser(name, help=summary, description=description)
    # Suppressed, so that a nested command's default does not hide the outer one's flag.
    command.add_argument(
        "--json", action="store_true", default=argparse.SUPPRESS, help="print JSON"
    )
    command.set_defaults(handler=handler)
    return command


def _whole_number(least: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} up")
        return int(text)

    return convert


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"{name!r} is not an encoding") from None
    return name


def _add_encoding(command: _Parser) -> None:
    command.add_argument(
        "--encoding", type=_encoding, metavar="NAME", help="such as windows-1252 (detected)"
    )


def _add_count(command: _Parser, default: int) -> None:
    command.add_argument(
        "--count", type=_whole_number(1), default=default, metavar="K", help=f"how many ({default})"
    )


def _suggest(command: _Parser) -> None:
    command.add_argument(
        "text",
        metavar="TEXT",
        help="what stands before the caret; end it with a space for the next word",
    )
    command.add_argument("--after", default="", metavar="TEXT", help="what stands after the caret")
    _add_count(command, 5)
    command.add_argument("--explain", action="store_true", help="give the sources and the evidence")


def _check(command: _Parser) -> None:
    command.epilog = "Prints file:line:column: word -> corrections. Exits 1 if it finds any."
    command.add_argument("files", nargs="+", metavar="FILE", help=_FILE_HELP)
    _add_encoding(command)


def _import(command: _Parser) -> None:
    command.epilog = "The same paths again refresh that corpus. Exits 1 if nothing could be read."
    command.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="text, Markdown, HTML, .docx, .odt, .rtf, .pdf, .eml, .mbox, or a folder of them",
    )


def _ngrams(command: _Parser) -> None:
    command.epilog = "Prints count<TAB>n-gram."
    source = command.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", metavar="FILE", help=_FILE_HELP)
    source.add_argument("--typed", action="store_true", help="what you have typed")
    source.add_argument("--corpus", metavar="NAME", help="an imported corpus")
    command.add_argument(
        "-n", type=int, choices=_ORDERS, default=2, metavar="N", help="the length, 1 to 5 (2)"
    )
    command.add_argument(
        "--chars", action="store_true", help="count a file's characters, not words"
    )
    command.add_argument("--top", type=_whole_number(1), metavar="K", help="only the first K")
    command.add_argument(
        "--search", default="", metavar="TEXT", help="only the n-grams that hold this"
    )
    command.add_argument(
        "--sort",
        choices=("commonest", "rarest", "a-z", "z-a"),
        default="commonest",
        help="the order (commonest)",
    )
    command.add_argument("--around", metavar="WORD", help="what comes before and after this word")
    _add_encoding(command)


def _text(command: _Parser) -> None:
    command.add_argument("text", metavar="TEXT")


def _similar(command: _Parser) -> None:
    command.add_argument("word", metavar="WORD")
    _add_count(command, 10)


def _generate(command: _Parser) -> None:
    command.add_argument("text", nargs="?", default="", metavar="TEXT", help="a start to continue")
    command.add_argument(
        "--order",
        type=int,
        choices=_ORDERS,
        default=5,
        metavar="N",
        help="1 (word salad) to 5 (the full model)",
    )
    command.add_argument(
        "--seed", type=_whole_number(0), metavar="S", help="the same seed gives the same sentence"
    )
    command.add_argument("--personal", action="store_true", help="draw on your own text alone")


def _ibus(command: _Parser) -> None:
    command.epilog = "It becomes the current input method, and runs until it is stopped."
    command.add_argument(
        "--patience",
        type=_whole_number(1),
        default=200,
        metavar="MS",
        help="the longest that an accept key waits for its word (200)",
    )
    command.add_argument("--started-by-ibus", action="store_true", help=argparse.SUPPRESS)


def _profile(command: _Parser) -> None:
    actions = command.add_subparsers(dest="action", metavar="ACTION")

    def action(name: str, summary: str, handler: str) -> _Parser:
        return _command(actions, name, summary, f"profile.{handler}")

    action("show", "say where the profile is and what it holds (the default)", "show")
    words = action("words", "list learned words, or another of your lists", "words")
    words.add_argument(
        "list", nargs="?", default="learned", choices=("learned", "dictionary", "blocked", "review")
    )
    words.add_argument("--search", default="", metavar="TEXT", help="only the words that hold this")
    for name, summary in {
        "add": "add words to your dictionary",
        "remove": "take words out of your dictionary",
        "forget": "remove words from all that was typed and imported",
        "block": "never offer these words",
        "unblock": "offer these words again",
    }.items():
        handler = "forget" if name == "forget" else "edit_words"
        action(name, summary, handler).add_argument("words", nargs="+", metavar="WORD")
    corpus = action("corpus", "list, switch, refresh or remove corpora", "corpus")
    corpus.add_argument(
        "change", nargs="?", default="list", choices=("list", "on", "off", "refresh", "remove")
    )
    corpus.add_argument("name", nargs="?", metavar="NAME")
    action("pause", "stop learning from what you type", "pause")
    action("resume", "learn from what you type again", "pause")
    action("export", "write the whole profile to one file", "export").add_argument(
        "file", type=Path, metavar="FILE"
    )
    restore = action("restore", "replace the profile with an exported one", "restore")
    restore.add_argument("file", type=Path, metavar="FILE")
    for drastic in (restore, action("erase", "remove everything that was learned", "erase")):
        drastic.add_argument("--yes", action="store_true", help="do not ask first")


_COMMANDS: dict[str, tuple[str, str, Callable[[_Parser], None]]] = {
    "suggest": ("predicting.suggest", "suggest the next word, or finish the last one", _suggest),
    "check": ("checking.check", "list the misspellings in a file", _check),
    "import": ("importing.import_corpus", "learn from your documents and mail", _import),
    "ngrams": ("counting.ngrams", "count word or character n-grams", _ngrams),
    "score": ("predicting.score", "give each word's probability, and the perplexity", _text),
    "generate": ("predicting.generate", "sample a sentence from the model", _generate),
    "similar": ("predicting.similar", "list the words that are used like a given one", _similar),
    "language": ("checking.language", "name a text's language, ISO 639-1 code first", _text),
    "float": ("other_programs.floating", "open a keyboard for other programs", lambda _: None),
    "ibus": ("other_programs.ibus", "suggest at other programs' carets, through IBus", _ibus),
    "profile": ("profile.show", "see and manage what has been learned", _profile),
}
