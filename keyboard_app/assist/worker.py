"""The process that runs the network for the window: python -m keyboard_app.assist.worker SOURCE

SOURCE is a model's folder, `--cached` or `--download`. Questions come on stdin and answers go to
stdout. It sleeps between questions, and ends when stdin closes.
"""

import os
import sys
import threading
from pathlib import Path
from queue import SimpleQueue

from keyboard_app.assist.download import AssistError, cached_folder, discard_partial_files
from keyboard_app.assist.messages import (
    CACHED,
    DOWNLOAD,
    Downloading,
    Failed,
    Message,
    Question,
    Ready,
    Unpacker,
    WhatFollows,
    pack,
)
from keyboard_app.assist.reader import Reader, published_reader

Inbox = SimpleQueue[Message]


def main(source: str) -> None:
    """Listens while another thread works, so that even a stalled download can be left at once."""
    inbox: Inbox = SimpleQueue()
    ready, unpacker = threading.Event(), Unpacker()
    threading.Thread(target=_work, args=(source, inbox, ready)).start()
    try:
        while data := os.read(sys.stdin.fileno(), 1 << 16):
            for message in unpacker.feed(data):
                inbox.put(message)
        if source == DOWNLOAD and not ready.is_set():
            discard_partial_files()
    finally:
        os._exit(0)


def _work(source: str, inbox: Inbox, ready: threading.Event) -> None:
    try:
        reader = _open(source)
        ready.set()
        _send(Ready())
        _serve(reader, inbox)
    except AssistError as error:
        _send(Failed(str(error)))
    except Exception as error:  # or the window would wait for ever
        _send(Failed(f"Its process failed ({type(error).__name__}: {error})."))


def _open(source: str) -> Reader:
    if source == DOWNLOAD:
        return published_reader(lambda received: _send(Downloading(received)))
    if folder := cached_folder() if source == CACHED else Path(source):
        return Reader(folder)
    raise AssistError("The language model is not on this computer; download it in Preferences.")


def _serve(reader: Reader, inbox: Inbox) -> None:
    """Answer every question about spelling, but only the newest about what follows."""
    wanted = None
    while True:
        question = wanted if wanted and inbox.empty() else inbox.get()
        assert isinstance(question, Question)
        if isinstance(question, WhatFollows):
            wanted = question
            if not inbox.empty():
                continue
        if answer := reader.answer(question, outdated=lambda: not inbox.empty()):
            _send(answer)
            wanted = None if question is wanted else wanted


def _send(message: Message) -> None:
    sys.stdout.buffer.write(pack(message))
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(sys.argv[1])
