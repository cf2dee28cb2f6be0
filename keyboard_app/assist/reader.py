"""Text in, probabilities of the next sub-word token out."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from keyboard_app.assist.download import (
    TOKENIZER,
    AssistError,
    cached_folder,
    check_folder,
    download,
)
from keyboard_app.assist.messages import (
    Answer,
    FirstTokens,
    HowSpelt,
    NextToken,
    Question,
    spellings,
)
from keyboard_app.assist.network import CAPACITY, Network, softmax
from keyboard_app.assist.weights import load_weights
from keyboard_app.storage.arrays import Array

LEAST_CONTEXT = 512  # tokens that the window keeps when its start moves
_BATCH = 64  # tokens read between chances to give up


def window_start(tokens: Array) -> int:
    """Where to start reading so that the rest fits in the network.

    Moving the start empties the cache, and the text may have lost its own beginning, so the start
    is tied to content: the place in range whose three tokens hash lowest. It holds until it leaves
    the range or a lower one enters, about once in 750 tokens.
    """
    earliest = len(tokens) - (CAPACITY - 1)
    if earliest <= 0:
        return 0
    choices = tokens[earliest:-LEAST_CONTEXT].astype(np.uint32)
    hashes = np.zeros(len(choices) - 2, np.uint32)
    for part in (choices[:-2], choices[1:-1], choices[2:]):
        hashes = (hashes + part + 1) * np.uint32(2_654_435_761)
    return earliest + int(hashes.argmin())


class Reader:
    """The tokenizer and the network of one model folder."""

    def __init__(self, folder: Path) -> None:
        check_folder(folder)
        try:
            self.network = Network(load_weights(folder))
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()
            if self._tokenizer.get_vocab_size() > len(self.network.weights.embedding):
                raise ValueError("the tokenizer belongs to another model")
            self.next_token("")  # files that do not fit each other fail here, not while typing
        except Exception as error:  # the tokenizer's library raises nothing narrower
            raise AssistError(
                f"The language model in {folder} is damaged or of another kind: {error}."
            ) from error

    def encode(self, text: str) -> list[int]:
        # Half of a surrogate pair can be pasted or left by a cut, and is not valid UTF-8.
        whole = text.encode(errors="replace").decode()
        return self._tokenizer.encode(
            whole, add_special_tokens=False, encode_special_tokens=True
        ).ids

    def answer(self, question: Question, outdated: Callable[[], bool] = bool) -> Answer | None:
        if isinstance(question, HowSpelt):
            return FirstTokens(question.words, self._first_tokens(question))
        probabilities = self.next_token(question.context, outdated)
        return None if probabilities is None else NextToken(question.context, probabilities)

    def context_tokens(self, context: str) -> Array:
        """What the network reads before a word that follows `context`."""
        # A stand-in word makes the white space split as it will in the finished text, where the
        # last space belongs to the word's first token.
        tokens = np.array(self.encode(context + "a")[:-1], np.int64)
        return np.append(self.network.weights.start_token, tokens[window_start(tokens) :])

    def next_token(self, context: str, outdated: Callable[[], bool] = bool) -> Array | None:
        """P(token | context), or None if a long read became `outdated`. What was read is kept."""
        tokens = self.context_tokens(context)
        unread = tokens[self.network.rewind(tokens[:-1]) :]
        while len(unread) > _BATCH:
            self.network.read(unread[:_BATCH])
            unread = unread[_BATCH:]
            if outdated():
                return None
        return softmax(self.network.logits(self.network.read(unread)[-1:])[0])

    def _first_tokens(self, question: HowSpelt) -> Array:
        tokens = [
            [[self.encode(space + form)[0] for form in forms] for space in ("", " ")]
            for forms in map(spellings, question.words, question.capital_forms)
        ]
        return np.array(tokens, np.int32).transpose(1, 2, 0)


def published_reader(progress: Callable[[int], None] | None = None) -> Reader:
    """The published model, which is downloaded if it is missing or damaged."""
    if folder := cached_folder():
        with suppress(AssistError):
            return Reader(folder)
    return Reader(download(progress, afresh=folder is not None))
