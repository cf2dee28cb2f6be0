"""How a language makes one word from another: endings, affixes and contractions."""

import re
from collections.abc import Callable

from keyboard_app.languages.pack import Pack
from keyboard_app.text.tokens import fold

_SMALL_WORD = 5e-4  # the contractions of words as frequent as this are all in the lexicon
_VOWEL = re.compile("[aeiouy]")


class WordForms:
    def __init__(self, pack: Pack) -> None:
        self._rules, self._lexicon = rules, _ = pack.spelling, pack.lexicon
        self._endings = [ending.rpartition(">")[::2] for ending in rules.inflections]
        self._affixed = (
            re.compile(rf"(?:{'|'.join(rules.prefixes)})(.{{4,}})"),
            re.compile(rf"(.{{4,}}?)(?:{'|'.join(rules.suffixes)})"),
        )

    def stems(self, word: str) -> list[str]:
        """The words that it would be an inflection of."""
        stems = [word[: -len(new)] + old for old, new in self._endings if word.endswith(new)]
        return stems + [stem[:-1] for stem in stems if len(stem) > 2 and stem[-1] == stem[-2]]

    def inflected(self, word: str) -> list[str]:
        """What the endings would make of it, be they words or not."""
        return [
            stem.removesuffix(old) + new
            for stem in (word, word + word[-1])
            for old, new in self._endings
            if stem.endswith(old)
        ]

    def roots(self, word: str) -> list[str]:
        """What is left without a prefix or a suffix."""
        return [match[1] for pattern in self._affixed if (match := pattern.fullmatch(word))]

    def is_contraction(self, form: str, is_listed: Callable[[str], bool]) -> bool:
        """Too rare for the lexicon, but well made: rock'n'roll, cc'd, Sarah'll, wouldn't've."""
        word, rules = fold(form), self._rules
        if "'" not in word:
            return False
        for link in rules.links:
            if link in word:
                return all(map(is_listed, word.split(link)))
        stem, _, ending = word.rpartition("'")
        if form[0].isupper() and ending not in rules.contractions and is_listed(stem + ending):
            return True  # Shi'a, Hawai'i
        number = self._lexicon.words.find(stem)
        is_acronym = not _VOWEL.search(stem) or (
            number is not None and self._lexicon.capital_forms[number].isupper()
        )
        if is_acronym and len(stem) > 1 and ending in rules.acronym_endings:
            return True
        is_small = number is not None and self._lexicon.frequency[number] > _SMALL_WORD
        return ending in rules.clitics and is_listed(stem) and ("'" in stem or not is_small)
