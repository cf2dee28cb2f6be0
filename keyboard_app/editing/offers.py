"""What the strip offers at the caret."""

from dataclasses import dataclass
from enum import Enum, auto

from keyboard_app.editing.accepting import context
from keyboard_app.editing.caret import Caret
from keyboard_app.engine import Engine
from keyboard_app.text.caret import word_before


class Source(Enum):
    PREDICTION = auto()
    CORRECTION = auto()
    ABBREVIATION = auto()


@dataclass(frozen=True)
class Offer:
    text: str
    source: Source = Source.PREDICTION

    @property
    def label(self) -> str:
        return " ".join(self.text.split())


def offers_at(engine: Engine, caret: Caret, count: int) -> list[Offer]:
    if caret.selected:
        return []
    after = " " + caret.after if caret.apart else caret.after
    offers = [Offer(word.text) for word in engine.suggest(context(caret), count, after)]
    typed = word_before(caret.before)
    if typed and (expansion := engine.words.expansion(typed)):
        offers.insert(0, Offer(expansion, Source.ABBREVIATION))
    return offers[:count]


def prepare_next_word(engine: Engine, caret: Caret) -> None:
    """The key that ends a word is the costliest, so its work is done ahead."""
    if caret.at_line_end and not caret.selected:
        engine.prepare(context(caret), caret.after)


def phrase_at(engine: Engine, caret: Caret, first: Offer) -> str:
    """The first offer with its likely continuation, or "" if there is none."""
    if first.source is not Source.PREDICTION or not caret.at_line_end:
        return ""
    phrase = engine.phrase(context(caret), caret.after)
    return phrase if phrase.startswith(first.text) and phrase != first.text else ""
