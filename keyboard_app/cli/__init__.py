"""The `keyboard-app` command. It loads only what the chosen subcommand needs."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from keyboard_app.cli.arguments import parse
from keyboard_app.cli.terminal import guarded_output
from keyboard_app.errors import KeyboardError

FAILED, INTERRUPTED = 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments == ["--worker"]:
        from keyboard_app.worker import Parent

        Parent().serve()
    with guarded_output():
        return _run(arguments)


def _run(arguments: Sequence[str]) -> int:
    options = parse(arguments)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # we need no more, and they start slowly
    try:
        if options.command is None:
            gc.disable()  # until the window is up: starting makes many objects, and no garbage
            from keyboard_app.ui.app import run

            return run(options.profile, options.file, options.assist)
        module, function = options.handler.split(".")
        status = getattr(import_module(f"keyboard_app.cli.{module}"), function)(options)
        sys.stdout.flush()
        return int(status or 0)
    except KeyboardError as error:
        print(f"keyboard-app: {error}", file=sys.stderr)
        return FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as after `| head`; Python would complain again when it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
