"""The job that runs the network beside a front end. It sleeps when nothing is left to read."""

from keyboard_app.assist.download import Model
from keyboard_app.assist.messages import Downloading, HowSpelt, Question, Ready
from keyboard_app.worker import Parent

_NEEDED, _SPELLING, _GUESS = range(3)  # in the order in which they are answered


def serve(model: Model, may_download: bool, parent: Parent) -> None:
    """Of each kind of question, only the newest is answered."""
    from keyboard_app.assist.reader import open_reader

    reader = open_reader(model, may_download, lambda received: parent.send(Downloading(received)))
    parent.send(Ready())
    waiting: dict[int, Question] = {}
    while True:
        if not parent.inbox.empty() or not (waiting or reader.is_behind):
            question = parent.inbox.get()
            if isinstance(question, HowSpelt):
                waiting[_SPELLING] = question
            else:
                if question.first_token is None:  # the caret has moved on
                    waiting.pop(_GUESS, None)
                waiting[_GUESS if question.is_guess else _NEEDED] = question
        elif waiting:
            parent.send(reader.answer(waiting.pop(min(waiting)), hurry=True))
        else:
            reader.catch_up()
