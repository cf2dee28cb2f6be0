"""A language's rules, as its pack.toml gives them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from keyboard_app.text.possessives import ELIDED_BEFORE

LEAST_PART = 3  # letters in each part of a compound


@dataclass(frozen=True)
class WritingRules:
    honorifics: Sequence[str] = ()
    capital_pronouns: Sequence[str] = ()  # they have a capital, yet are no names
    number_words: Sequence[str] = ()
    endings: Sequence[str] = ()  # words that differ only in these are relatives
    space_before: str = ""  # marks that keep the space before them
    after_marks: Mapping[str, str] = field(default_factory=dict)  # the words that ¿ calls for
    elisions: Mapping[str, str] = field(default_factory=dict)  # l', with the word it stands for
    capital_nouns: bool = False
    compound_links: Sequence[str] = ()  # what may stand between the parts of a compound

    def elision_of(self, word: str) -> str:
        """The elided word that a folded word begins with, or ""."""
        head = word[: word.find("'") + 1]
        return head if head in self.elisions else ""

    def unlinked(self, head: str) -> list[str]:
        """The words that the start of a compound may stand for: "arbeits", "schul"."""
        words = [
            head[: len(head) - len(link)] for link in self.compound_links if head.endswith(link)
        ]
        return [word for word in (*words, head + "e") if len(word) >= LEAST_PART]

    def is_made_of(
        self, word: str, is_word: Callable[[str], bool], is_part: Callable[[str], bool]
    ) -> bool:
        """Whether it is a word, an elision and a word, or a compound of parts."""
        if is_word(word):
            return True
        if head := self.elision_of(word):
            rest = word[len(head) :]
            return bool(ELIDED_BEFORE.match(rest)) and is_word(rest)
        return bool(self.compound_links) and self._is_compound(word, is_part, more=2)

    def _is_compound(self, word: str, is_part: Callable[[str], bool], more: int) -> bool:
        return any(
            any(map(is_part, self.unlinked(word[:at])))
            and (
                is_part(word[at:]) or (more > 0 and self._is_compound(word[at:], is_part, more - 1))
            )
            for at in range(LEAST_PART, len(word) - LEAST_PART + 1)
        )


@dataclass(frozen=True)
class SpellingRules:
    """docs/spelling.md describes each, and packs/en/pack.toml shows it."""

    keys: Sequence[str] = ()  # the keyboard's rows
    accents: str = ""  # the letters beyond a to z
    contractions: Sequence[str] = ()  # what follows their apostrophe
    prefixes: Sequence[str] = ()
    suffixes: Sequence[str] = ()
    inflections: Sequence[str] = ()
    past_endings: Sequence[str] = ()
    clitics: Sequence[str] = ()
    acronym_endings: Sequence[str] = ()
    links: Sequence[str] = ()
    clipped_starts: Sequence[str] = ()
    clipped_ends: Mapping[str, str] = field(default_factory=dict)
    short_forms: Sequence[str] = ()
    names_after: Mapping[str, str] = field(default_factory=dict)
    doubled: Sequence[str] = ()
    articles: Sequence[str] = ()
    misheard: Sequence[Mapping[str, str]] = ()
