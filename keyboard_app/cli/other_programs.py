"""The float and ibus commands."""

import sys
from argparse import Namespace

from keyboard_app.errors import KeyboardError


def floating(options: Namespace) -> int:
    from keyboard_app.ui.floating_app import run

    return run(options.profile, options.assist)


def ibus(options: Namespace) -> None:
    if sys.platform != "linux":
        raise KeyboardError("IBus is an input method for Linux. Here, use `keyboard-app float`.")
    from keyboard_app.desktop.ibus.service import run
    from keyboard_app.desktop.system import window_watcher
    from keyboard_app.engine import Engine

    patience = options.patience / 1000
    with Engine(options.profile) as engine:
        run(engine, window_watcher(), options.assist, options.started_by_ibus, patience)
