"""What is said to and by the network."""

from dataclasses import dataclass, field

from keyboard_app.storage.arrays import Array

WORD_END = -1  # in place of a second token; `NextToken` gives its probability last


@dataclass(frozen=True)
class WhatFollows:
    context: str
    first_token: int | None = None  # of the next word, to ask about its second
    is_guess: bool = field(default=False, compare=False)  # the text may never get there


@dataclass(frozen=True)
class NextToken:
    question: WhatFollows
    probabilities: Array


@dataclass(frozen=True)
class HowSpelt:
    words: list[str]  # folded
    capital_forms: list[str]  # "" where none is known


@dataclass(frozen=True)
class FirstTokens:
    words: list[str]
    tokens: Array  # by whether a space leads, first or second token, `spellings`, and word


@dataclass(frozen=True)
class Downloading:
    received: int  # bytes


@dataclass(frozen=True)
class Ready:
    pass


Question = WhatFollows | HowSpelt
Answer = NextToken | FirstTokens


def spellings(word: str, capital_form: str) -> tuple[str, str, str]:
    """The three ways of writing a word that the network is asked about: us, Us, US."""
    title = word.capitalize()
    return word, title, word.upper() if capital_form in ("", word, title) else capital_form
