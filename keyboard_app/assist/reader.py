"""Text in, probabilities of the next sub-word token out."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from keyboard_app.assist.download import TOKENIZER, AssistError, Model, download, missing_files
from keyboard_app.assist.messages import (
    WORD_END,
    Answer,
    FirstTokens,
    HowSpelt,
    NextToken,
    Question,
    spellings,
)
from keyboard_app.assist.network import Cache, Network, load_network
from keyboard_app.storage.arrays import Array

# In tokens: what a window holds, and how far back it starts at a new place.
FAR, NEAR = (1024, 512), (128, 24)
_BATCH = 64
_ANSWERS_KEPT = 4
_SMALL_BATCH = 8  # what a question may have to wait for


class DamagedModel(AssistError):
    pass


class ContextWindow:
    """The stretch of a text that the network has read, kept for as long as the text goes on."""

    def __init__(self, network: Network, capacity: int, reach: int) -> None:
        self.cache, self._reach = Cache(network, capacity), reach

    def unread(self, tokens: Array) -> Array:
        """Go back to where the cache and `tokens` part, and return the rest: one at least."""
        start, shared = self._find(tokens[:-1])
        rest = len(tokens) - start - shared
        is_whole = start == 0 and not self.cache.dropped
        if rest > self._reach + _BATCH or not (is_whole or shared + rest >= self._reach // 2):
            self.cache.clear()
            return tokens[-self._reach :]
        self.cache.keep(shared)
        return tokens[-rest:]

    def read(self, tokens: Array) -> Array:
        """The logits of the token that follows."""
        unread = self.unread(tokens)
        while len(unread) > _BATCH:
            self.cache.read(unread[:_BATCH], wanted=0)
            unread = unread[_BATCH:]
        return np.asarray(self.cache.read(unread)[0])

    def _find(self, tokens: Array) -> tuple[int, int]:
        """Where the cache's tokens begin among these, and how many agree from there."""
        cached = self.cache.tokens
        starts = np.flatnonzero(tokens == cached[0]) if len(cached) else np.zeros(0, np.intp)
        if not len(starts):
            return 0, 0
        padded = np.append(tokens, np.full(len(cached), -1))
        agree = np.lib.stride_tricks.sliding_window_view(padded, len(cached))[starts] == cached
        shared = np.logical_and.accumulate(agree, axis=1).sum(axis=1)
        best = len(starts) - 1 - int(shared[::-1].argmax())  # the last, in a text that repeats
        return int(starts[best]), int(shared[best])


class Reader:
    """The tokenizer and the network of one model folder."""

    def __init__(self, folder: Path) -> None:
        if missing := missing_files(folder):
            raise AssistError(f"{folder} does not hold a model: it lacks {', '.join(missing)}.")
        self._behind: Array | None = None  # tokens that only the near window has reached
        self._answered: dict[bytes, Array] = {}  # by tokens, which "so," and "so, " share
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()
            network = load_network(folder)
            self._tokens = network.shape.tokens
            if self._tokenizer.get_vocab_size() > self._tokens:
                raise ValueError("the tokenizer belongs to another model")
            self.far, self.near = ContextWindow(network, *FAR), ContextWindow(network, *NEAR)
        except AssistError:
            raise
        except Exception as error:  # neither library raises anything narrower
            raise DamagedModel(
                f"The language model in {folder} is damaged or of another kind: {error}."
            ) from error

    def encode(self, text: str) -> list[int]:
        # Half of a surrogate pair can be pasted or left by a cut, and is not valid UTF-8.
        whole = text.encode(errors="replace").decode()
        return self._tokenizer.encode(
            whole, add_special_tokens=False, encode_special_tokens=True
        ).ids

    def answer(self, question: Question, hurry: bool = False) -> Answer:
        if isinstance(question, HowSpelt):
            return FirstTokens(question.words, self._first_tokens(question))
        probabilities = self.next_token(question.context, hurry, question.first_token)
        if question.first_token is not None:
            probabilities = np.append(probabilities, probabilities @ self._ends_word)
        return NextToken(question, probabilities)

    def context_tokens(self, context: str) -> Array:
        """What the network reads before a word that follows `context`."""
        # A stand-in word makes the white space split as it will in the finished text, where the
        # last space belongs to the word's first token.
        return np.array(self.encode(context + "a")[:-1] or self.encode("\n"), np.int64)

    def next_token(self, context: str, hurry: bool = False, then: int | None = None) -> Array:
        """P(token | context, then). In a hurry, only the nearest text of a new place is read,
        and the rest is left to `catch_up`."""
        tokens = self.context_tokens(context)
        tokens = tokens if then is None else np.append(tokens, then)
        if (key := tokens.tobytes()) not in self._answered:
            is_behind = hurry and len(self.far.unread(tokens)) > NEAR[1]
            self._behind = tokens if is_behind else None
            logits = (self.near if is_behind else self.far).read(tokens)
            odds = np.exp(logits - logits.max())
            self._answered[key] = odds / odds.sum()
            self._answered = dict(list(self._answered.items())[-_ANSWERS_KEPT:])
        return self._answered[key]

    @property
    def is_behind(self) -> bool:
        return self._behind is not None

    def catch_up(self) -> None:
        """Read a little more of what a hurried answer left out."""
        if self._behind is not None:
            unread = self.far.unread(self._behind)
            self.far.cache.read(unread[:_SMALL_BATCH], wanted=0)
            if len(unread) <= _SMALL_BATCH:
                self._behind, self._answered = None, {}

    @cached_property
    def _ends_word(self) -> Array:
        """1 for each token that shows the word before it to be whole."""
        texts = (self._tokenizer.decode([token]) for token in range(self._tokens))
        return np.array([not text.removeprefix("'")[:1].isalpha() for text in texts], np.float32)

    def _first_tokens(self, question: HowSpelt) -> Array:
        tokens = [
            [[[*self.encode(space + form), WORD_END][:2] for form in forms] for space in ("", " ")]
            for forms in map(spellings, question.words, question.capital_forms)
        ]
        return np.array(tokens, np.int32).transpose(1, 3, 2, 0)


def open_reader(
    model: Model, may_download: bool, progress: Callable[[int], None] | None = None
) -> Reader:
    """A published model is downloaded if it is missing or damaged, and that is allowed."""
    if isinstance(model, Path):
        return Reader(model)
    is_there = not missing_files(model.folder)
    if not is_there and not may_download:
        raise AssistError("The language model is not on this computer; download it in Preferences.")
    if is_there:
        with suppress(*[DamagedModel] * may_download):
            return Reader(model.folder)
    download(model, progress, afresh=is_there)
    return Reader(model.folder)
