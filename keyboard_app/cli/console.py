"""What the subcommands share: the engine, their input and their output."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, is_dataclass
from pathlib import Path

from keyboard_app.cli.terminal import one_line
from keyboard_app.engine import Engine
from keyboard_app.errors import KeyboardError

MAX_BYTES = 100_000_000


@contextmanager
def open_engine(options: Namespace) -> Iterator[Engine]:
    with Engine(options.profile, options.assist) as engine:
        told = None
        try:
            yield engine
        except KeyboardError as error:
            told = str(error)
            raise
        finally:
            if engine.profile.notice not in (None, told):
                print(f"keyboard-app: {engine.profile.notice}", file=sys.stderr)


def wants_json(options: Namespace) -> bool:
    return "json" in options


def to_json(value: object) -> str:
    return json.dumps(value, default=_plain)


def report(options: Namespace, value: object, lines: Iterable[str]) -> None:
    if wants_json(options):
        print(to_json(value))
    else:
        sys.stdout.writelines(f"{line}\n" for line in lines)


def read_text(name: str, encoding: str | None) -> str:
    """A text file, or standard input for "-", with every line ending in a line feed."""
    from keyboard_app.text.decoding import BrokenText, NotText, decode

    shown = one_line(name)
    try:
        if name == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        else:
            with Path(name).open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise KeyboardError(f"{shown}: it is larger than the limit of {MAX_BYTES // 10**6} MB.")
        decoded = decode(data, encoding)
    except OSError as error:
        raise KeyboardError(f"{shown}: {error.strerror}.") from error
    except BrokenText as error:
        raise KeyboardError(f"{shown}: {error} {error.remedy}") from error
    except NotText as error:
        raise KeyboardError(f"{shown}: {error}") from error
    if decoded.doubt:
        print(f"keyboard-app: {shown}: {decoded.doubt} --encoding sets another.", file=sys.stderr)
    return decoded.text.replace("\r\n", "\n").replace("\r", "\n")


def _plain(value: object) -> object:
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else str(value)
