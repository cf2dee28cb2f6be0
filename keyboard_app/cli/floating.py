"""The `float` command."""

from argparse import Namespace


def floating(options: Namespace) -> int:
    from keyboard_app.ui.floating_app import run

    return run(options.profile, options.assist)
