"""One language: its lexicon, n-grams, rules and tuned constants."""

import json
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from keyboard_app.errors import KeyboardError
from keyboard_app.languages.lexicon import Lexicon
from keyboard_app.languages.ngrams import LanguageModel
from keyboard_app.storage.arrays import Array, load_arrays, shipped

FORMAT = 1

Constants = TypeVar("Constants")


@dataclass(frozen=True)
class WritingRules:
    honorifics: Sequence[str] = ()
    capital_pronouns: Sequence[str] = ()  # they have a capital, yet are no names
    number_words: Sequence[str] = ()


@dataclass(frozen=True)
class SpellingRules:
    keys: Sequence[str] = ()  # the keyboard's rows
    contractions: Sequence[str] = ()  # what follows their apostrophe
    prefixes: Sequence[str] = ()
    suffixes: Sequence[str] = ()


class Pack:
    """Its arrays are read when first needed."""

    def __init__(self, code: str) -> None:
        self.code, self.folder = code, shipped("packs") / code
        self._about = about = tomllib.loads((self.folder / "pack.toml").read_text("utf-8"))
        if about["format"] != FORMAT:
            raise KeyboardError(f"{self.folder} is for another release. Install the app again.")
        self.name: str = about["name"]
        self.layout: str = about["layout"]  # of the on-screen keyboard
        self.voice: str = about["voice"]  # the language tag for reading aloud
        self.writing = WritingRules(**_with_lists(about["writing"]))
        self.spelling = SpellingRules(**_with_lists(about["spelling"]))
        self._tuning = json.loads((self.folder / "tuning.json").read_text("utf-8"))

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.arrays("lexicon"))

    @cached_property
    def ngrams(self) -> LanguageModel:
        return LanguageModel(self.arrays("ngrams"), self.lexicon.words, **self._about["model"])

    def arrays(self, group: str) -> dict[str, Array]:
        """Empty if the pack has no such group."""
        return load_arrays(self.folder / group)

    def tuned(self, constants: type[Constants]) -> Constants:
        """A dataclass, with the values that resources/recipes/tune.py has fitted for this pack."""
        return constants(**self._tuning.get(constants.__name__, {}))


def _with_lists(table: dict[str, Any]) -> dict[str, Any]:
    return {key: each.split() if isinstance(each, str) else each for key, each in table.items()}
