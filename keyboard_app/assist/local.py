"""Runs the network in the caller's own process, so that each suggestion waits for it."""

import logging
from os import PathLike
from pathlib import Path

from keyboard_app.assist.assistant import Ask
from keyboard_app.assist.download import AssistError, notice
from keyboard_app.assist.reader import Reader, published_reader


def ask_here(folder: str | PathLike[str] | None) -> Ask | None:
    """None, with one logged warning, if the model cannot be had."""
    try:
        return (Reader(Path(folder).expanduser()) if folder else published_reader()).answer
    except AssistError as error:
        logging.getLogger(__name__).warning(notice(str(error)))
        return None
