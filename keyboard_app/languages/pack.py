"""One language: its lexicon, n-grams, rules and tuned constants."""

import json
import tomllib
from functools import cache, cached_property
from typing import Any, TypeVar

from keyboard_app.errors import KeyboardError
from keyboard_app.languages.everyday import EverydayCounts
from keyboard_app.languages.lexicon import Lexicon
from keyboard_app.languages.ngrams import LanguageModel
from keyboard_app.languages.rules import SpellingRules, WritingRules
from keyboard_app.languages.topics import Topics
from keyboard_app.languages.vectors import WordVectors
from keyboard_app.storage.arrays import Array, load_arrays, shipped

FORMAT = 1
BLANK = "und"  # the pack for every language that has none

Constants = TypeVar("Constants")


@cache
def shipped_packs() -> list[str]:
    """Their languages' codes."""
    return sorted({path.parent.name for path in shipped("packs").glob("*/pack.toml")} - {BLANK})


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
        self.writing = _read(WritingRules, about.get("writing", {}))
        self.spelling = _read(SpellingRules, about.get("spelling", {}))
        self.is_checked = any(self.folder.glob("spelling*"))
        tuning = self.folder / "tuning.json"
        self.tuning: dict[str, Any] = json.loads(tuning.read_bytes()) if tuning.exists() else {}

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.arrays("lexicon"))

    @cached_property
    def ngrams(self) -> LanguageModel:
        return LanguageModel(self.arrays("ngrams"), self.lexicon.words, **self._about["model"])

    @cached_property
    def everyday(self) -> EverydayCounts | None:
        return EverydayCounts(arrays) if (arrays := self.numbered("everyday")) else None

    @cached_property
    def topics(self) -> Topics | None:
        return Topics(arrays, self.lexicon) if (arrays := self.numbered("topics")) else None

    @cached_property
    def vectors(self) -> WordVectors | None:
        return WordVectors(arrays) if (arrays := self.numbered("vectors")) else None

    def is_greeting(self, word: int) -> bool:
        return self.everyday is not None and word in self.everyday.greetings

    def accepts(self, word: str) -> bool:
        """Whether a folded word is right: listed, rare, or joined from words that are."""
        return self.writing.is_made_of(word, self.lexicon.knows, self.lexicon.is_part)

    def arrays(self, group: str) -> dict[str, Array]:
        """Empty if the pack has no such group."""
        return load_arrays(self.folder / group)

    def numbered(self, group: str) -> dict[str, Array]:
        """A group that holds word numbers. Empty too if it was built for another lexicon."""
        arrays = self.arrays(group)
        is_current = arrays and arrays["fingerprint"][0].decode() == self.lexicon.fingerprint
        return arrays if is_current else {}

    def tuned(self, constants: type[Constants]) -> Constants:
        """A dataclass, with the values that resources/recipes/tune.py has fitted for this pack."""
        return constants(**self.tuning.get(constants.__name__, {}))


def _read(rules: type[Constants], table: dict[str, Any]) -> Constants:
    """A list of words may be written as one string."""
    is_list = (key for key in table if getattr(rules, key, None) == ())
    return rules(
        **table | {key: table[key].split() for key in is_list if isinstance(table[key], str)}
    )
