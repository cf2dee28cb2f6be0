"""Finds the words that the lexicon lacks."""

from dataclasses import dataclass, field

import numpy as np

from keyboard_app.models.knowledge import Knowledge
from keyboard_app.spelling.language import LanguageIdentifier
from keyboard_app.storage.arrays import Array
from keyboard_app.text.tokens import Kind, fold, scan


@dataclass(frozen=True)
class Misspelling:
    start: int
    end: int
    word: str
    misplaced: bool = False
    reason: str = "Not in the dictionary."
    corrections: list[str] = field(default_factory=list)


class Speller:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._ignored: set[str] = set()
        self.languages = LanguageIdentifier()

    def check(self, text: str, caret: int | None = None) -> list[Misspelling]:
        known = self._knowledge.lists.dictionary.keys() | self._ignored
        return [
            Misspelling(token.start, token.end, token.text)
            for token in scan(text)
            if token.kind is Kind.WORD
            and token.end != caret
            and fold(token.text) not in known
            and self._knowledge.base.words.find(fold(token.text)) is None
        ]

    def ignore(self, word: str) -> None:
        self._ignored.add(word)

    def is_probable_misspelling(self, form: str) -> bool:
        return False

    def slips(self, prefix: str, probabilities: Array, exact: Array) -> tuple[Array, Array]:
        return np.zeros(0, np.intp), np.zeros(0, np.float32)
