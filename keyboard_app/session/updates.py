"""Turns typed text into calls of `Engine.learn`, one count update for each word."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from keyboard_app.session.offsets import Excerpt
from keyboard_app.session.spans import Spans
from keyboard_app.text.shapes import HIDDEN
from keyboard_app.text.symbols import ORDER
from keyboard_app.text.tokens import Kind, Token, chunks_of, scan

CONTEXT_WORDS = ORDER - 1


class CountUpdate(NamedTuple):
    text: str
    context: tuple[str, ...]

    @property
    def before(self) -> str:
        return "".join(self.context)


class TypedWord(NamedTuple):
    """A typed word, with the marks that touch it."""

    position: int
    opens_sentence: bool
    forms: tuple[str, ...]  # more than one in "sun-dried"
    update: CountUpdate


def typed_words(excerpt: Excerpt, typed: Spans) -> Iterator[TypedWord]:
    """Text that was not typed, and any secret, is left out even as another word's context."""
    context: deque[str] = deque(maxlen=CONTEXT_WORDS)
    end = 0
    for chunk in chunks_of(scan(excerpt.text)):
        first = chunk[0]
        line_break = "\n" * min(excerpt.text.count("\n", end, first.start), 2)
        end = chunk[-1].end
        if not _is_own(chunk, excerpt, typed):
            context.clear()
            continue
        if not context:
            context.append("\n" if first.opens_sentence else HIDDEN + " ")
        text = f"{line_break}{excerpt.text[first.start : end]} "
        update = CountUpdate(text, tuple(context))
        forms = tuple(token.text for token in chunk if token.kind is Kind.WORD)
        yield TypedWord(excerpt.position(first.start), first.opens_sentence, forms, update)
        context.append(text)


def without(updates: Iterable[CountUpdate], others: Iterable[CountUpdate]) -> list[CountUpdate]:
    """The updates that `others` do not cancel, with each unbroken run joined into one."""
    cancelled = Counter(others)
    runs: list[CountUpdate] = []
    run_ends_in = None
    for update in updates:
        if cancelled[update]:
            cancelled[update] -= 1
            continue
        if update.context == run_ends_in:
            runs[-1] = CountUpdate(runs[-1].text + update.text, runs[-1].context)
        else:
            runs.append(update)
        run_ends_in = (*update.context, update.text)[-CONTEXT_WORDS:]
    return runs


def _is_own(chunk: list[Token], excerpt: Excerpt, typed: Spans) -> bool:
    # A word typed in front of a pasted full stop is still the user's.
    words = [token for token in chunk if token.kind is not Kind.MARK] or chunk
    return all(
        token.kind is not Kind.OPAQUE
        and typed.covers(excerpt.position(token.start), excerpt.position(token.end))
        for token in words
    )
