"""The job that runs the network for the window. It sleeps between questions."""

from pathlib import Path

from keyboard_app.assist.download import AssistError, cached_folder
from keyboard_app.assist.messages import CACHED, DOWNLOAD, Downloading, Ready, WhatFollows
from keyboard_app.worker import Parent


def serve(source: str, parent: Parent) -> None:
    """Answer every question about spelling, but only the newest about what follows."""
    from keyboard_app.assist.reader import Reader, published_reader

    if source == DOWNLOAD:
        reader = published_reader(lambda received: parent.send(Downloading(received)))
    elif folder := cached_folder() if source == CACHED else Path(source):
        reader = Reader(folder)
    else:
        raise AssistError("The language model is not on this computer; download it in Preferences.")
    parent.send(Ready())
    inbox, wanted = parent.inbox, None
    while True:
        question = wanted if wanted and inbox.empty() else inbox.get()
        if isinstance(question, WhatFollows):
            wanted = question
            if not inbox.empty():
                continue
        if answer := reader.answer(question, outdated=lambda: not inbox.empty()):
            parent.send(answer)
            wanted = None if question is wanted else wanted
