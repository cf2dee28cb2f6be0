"""The few rules of grammar: doubled words, a or an, and words misheard in a phrase."""

from collections.abc import Iterator

import numpy as np

from keyboard_app.languages.pack import Pack
from keyboard_app.spelling.misspelling import Fix
from keyboard_app.spelling.prose import Prose
from keyboard_app.spelling.tables import Tables
from keyboard_app.text.case import match_case
from keyboard_app.text.symbols import GAP

_NEVER_FOLLOWS = 0.12  # P(word | article) / P(word): "a or b" and "plan a is" hold no article


class Grammar:
    def __init__(self, pack: Pack, tables: Tables) -> None:
        self._rules, self._tables = pack.spelling, tables
        self._lexicon, self._ngrams = pack.lexicon, pack.ngrams
        find = pack.lexicon.words.find
        self._articles = [find(article) or GAP for article in self._rules.articles]
        self._misheard = [find(rule["wrong"]) or GAP for rule in self._rules.misheard]

    def fixes(self, prose: Prose) -> Iterator[Fix]:
        first, second = prose.array[prose.pairs], prose.array[prose.pairs + 1]
        for find, chosen in (
            (self._doubled, first == second),
            (self._article, np.equal.outer(first, self._articles).any(axis=1)),
            (self._misheard_word, np.equal.outer(second, self._misheard).any(axis=1)),
        ):
            yield from filter(None, (find(prose, at) for at in prose.pairs[chosen].tolist()))

    def is_wrong_pair(self, first: int, second: int) -> bool:
        """Whether two words of the lexicon are mostly wrong together, whatever stands around."""
        if first == second:
            return self._lexicon.words[first] not in self._rules.doubled and not self._is_name(
                first
            )
        if first in self._articles:
            return self._article_for(second) not in (None, first)
        return second in self._misheard and any(
            self._lexicon.words[first] in rule["after"].split()
            for rule, wrong in zip(self._rules.misheard, self._misheard, strict=True)
            if wrong == second
        )

    def _doubled(self, prose: Prose, at: int) -> Fix | None:
        word, last = prose.symbols[at], at
        if not prose.is_listed[at] or not self.is_wrong_pair(word, word) or prose.touches(at):
            return None
        while (
            prose.symbols[last + 1] == word
            and not prose.gap_after(last).strip(" ")
            and not prose.touches(last + 1)
        ):
            last += 1
        form, again = prose.tokens[at].text, prose.tokens[last].text
        is_name = not again.islower() and (again != form or again.istitle())  # the first FIRST
        if last == at or (is_name and self._lexicon.capital_share[word] < 0.5):
            return None
        return Fix(at, last, [form], f"“{form}” is written twice.")

    def _is_name(self, word: int) -> bool:
        """Bora Bora; but not "I I"."""
        lexicon = self._lexicon
        return bool(lexicon.capital_share[word] > 0.5 and lexicon.frequency[word] < 5e-4)

    def _article(self, prose: Prose, at: int) -> Fix | None:
        if not prose.is_listed[at + 1] or not self.is_wrong_pair(*prose.symbols[at : at + 2]):
            return None
        article, following = prose.tokens[at : at + 2]
        is_shouted = article.text.isupper() and following.text.isupper()
        is_letter = article.text.isupper() and not article.opens_sentence  # vitamin A
        if prose.touches(at) or (not is_shouted and (is_letter or following.text.isupper())):
            return None
        if (right := self._article_for(prose.symbols[at + 1])) is None:
            return None
        text = self._lexicon.words[right]
        text = text.upper() if is_shouted else match_case(text, article.text[0])
        sound = "vowel" if right == self._articles[1] else "consonant"
        reason = f"“{following.text}” starts with a {sound} sound, so it takes “{text.lower()}”."
        return Fix(at, at, [text], reason)

    def _article_for(self, word: int) -> int | None:
        if (is_vowel := self._tables.opens_with_vowel(word)) is None:
            return None
        article, ngrams = self._articles[is_vowel], self._ngrams
        lift = ngrams.probability((GAP, article), word) / ngrams.unigram.item(word)
        return article if lift > _NEVER_FOLLOWS else None

    def _misheard_word(self, prose: Prose, at: int) -> Fix | None:
        for rule in self._rules.misheard:
            lead = at - (prose.word(at) in rule["between"].split())
            if (
                prose.word(at + 1) == rule["wrong"]
                and prose.word(lead) in rule["after"].split()
                and prose.word(at + 2) not in rule["unless_before"].split()
                and prose.word(lead - 1) not in rule["unless_led_by"].split()
            ):
                text = match_case(rule["right"], prose.tokens[at + 1].text)
                before = prose.tokens[lead].text
                reason = f"It sounds like “{before} {rule['wrong']}”, but is written with “{text}”."
                return Fix(at + 1, at + 1, [text], reason, waits=True)
        return None
