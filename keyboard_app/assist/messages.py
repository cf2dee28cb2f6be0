"""What is said to and by the network."""

from dataclasses import dataclass

from keyboard_app.storage.arrays import Array


@dataclass(frozen=True)
class WhatFollows:
    context: str
    is_guess: bool = False  # the text has not got there yet, and may never


@dataclass(frozen=True)
class NextToken:
    context: str
    probabilities: Array


@dataclass(frozen=True)
class HowSpelt:
    words: list[str]  # folded
    capital_forms: list[str]  # "" where none is known


@dataclass(frozen=True)
class FirstTokens:
    words: list[str]
    tokens: Array  # by whether a space comes first, by `spellings`, and by word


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
