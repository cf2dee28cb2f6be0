"""Runs the network in the caller's own process, so that each suggestion waits for it."""

import logging

from keyboard_app.assist.assistant import Ask
from keyboard_app.assist.download import AssistError, Model, notice
from keyboard_app.assist.reader import open_reader


def ask_here(model: Model) -> Ask | None:
    """None, with one logged warning, if the model cannot be had."""
    try:
        return open_reader(model, may_download=True).answer
    except AssistError as error:
        logging.getLogger(__name__).warning(notice(str(error)))
        return None
