"""The import command, and the progress and report that it shares with refreshing a corpus."""

import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from keyboard_app.cli.console import open_engine, report, to_json, wants_json
from keyboard_app.cli.terminal import one_line
from keyboard_app.cli.wildcards import expand
from keyboard_app.corpus.gathering import OnProgress, Progress
from keyboard_app.engine import ImportReport

_SECONDS_BETWEEN_LINES = 0.05


def import_corpus(options: Namespace) -> int:
    with open_engine(options) as engine:
        paths = expand(options.paths)
        return run_import(options, lambda progress: engine.import_corpus(paths, progress))


def run_import(options: Namespace, start: Callable[[OnProgress], ImportReport]) -> int:
    with _progress_lines() if wants_json(options) else _progress_bar() as progress:
        result = start(progress)
    report(options, result, map(one_line, [*result.summary(), *result.details()]))
    return 0 if result.files else 1


@contextmanager
def _progress_bar() -> Iterator[OnProgress]:
    from tqdm import tqdm

    layout = "{percentage:3.0f}% |{bar:30}| {desc}"
    terminal = getattr(sys.stderr, "unguarded", sys.stderr)  # the bar redraws its own line
    with tqdm(total=100, bar_format=layout, leave=False, disable=None, file=terminal) as bar:

        def show(step: Progress) -> None:
            bar.set_description_str(one_line(step.activity), refresh=False)
            bar.update(int(100 * step.fraction) - bar.n)

        yield show


@contextmanager
def _progress_lines() -> Iterator[OnProgress]:
    last = 0.0

    def show(step: Progress) -> None:
        nonlocal last
        is_due = time.monotonic() - last > _SECONDS_BETWEEN_LINES
        if is_due or not step.activity.startswith("Reading"):
            print(to_json(step), file=sys.stderr, flush=True)
            last = time.monotonic()

    yield show
