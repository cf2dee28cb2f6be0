"""What is offered at the caret."""

from dataclasses import dataclass
from enum import Enum, auto

from keyboard_app.engine import Engine
from keyboard_app.session.accepting import context
from keyboard_app.session.field import Caret
from keyboard_app.text.caret import word_after, word_before


class CandidateKind(Enum):
    PREDICTION = auto()
    CORRECTION = auto()
    ABBREVIATION = auto()


@dataclass(frozen=True)
class Candidate:
    text: str
    kind: CandidateKind = CandidateKind.PREDICTION

    @property
    def label(self) -> str:
        return " ".join(self.text.split())


@dataclass(frozen=True)
class View:
    candidates: tuple[Candidate, ...] = ()
    first_key_takes: bool = False  # where it does not, no candidate is highlighted
    greys: bool = False  # there is room after the caret for the grey text
    grey: str = ""
    phrase: str = ""  # the first candidate with the words that surely follow it
    misspelt: str = ""  # the word that the candidates would correct
    highlighted: int = 0  # another than the first only if the user has stepped to it


def candidates_at(engine: Engine, caret: Caret, count: int) -> list[Candidate]:
    """The engine alone says whether a word may go here."""
    if caret.selected:
        return []
    after = " " + caret.after if caret.apart else caret.after
    candidates = [Candidate(word.text) for word in engine.suggest(context(caret), count, after)]
    typed = word_before(caret.before)
    if typed and (text := engine.words.expansion(typed)):
        if typed[0].isupper() and word_after(text).islower():  # not an address, nor "iPad"
            text = text[0].upper() + text[1:]
        candidates.insert(0, Candidate(text, CandidateKind.ABBREVIATION))
    return candidates[:count]


def phrase_at(engine: Engine, caret: Caret, first: Candidate, takes_lines: bool) -> str:
    """The first candidate with its likely continuation, or "" if there is none."""
    if first.kind is not CandidateKind.PREDICTION:
        return ""
    phrase = engine.phrase(context(caret), caret.after)
    phrase = phrase if takes_lines else phrase.partition("\n")[0]
    return phrase if phrase.startswith(first.text) and phrase != first.text else ""
