"""What the subcommands share: the engine, their input and their output."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, is_dataclass
from pathlib import Path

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


def read_text(name: str) -> str:
    """A text file, or standard input for "-", with every line ending in a line feed."""
    from keyboard_app.text.decoding import NotText, decode

    try:
        if name == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(name).open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise KeyboardError(f"{name}: it is larger than the limit of {MAX_BYTES // 10**6} MB.")
        return decode(data).text.replace("\r\n", "\n").replace("\r", "\n")
    except OSError as error:
        raise KeyboardError(f"{name}: {error.strerror}.") from error
    except NotText as error:
        raise KeyboardError(f"{name}: {error}") from error


def _plain(value: object) -> object:
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else str(value)
