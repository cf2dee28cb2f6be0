"""Tells a misspelling from a new name or term, for the words that the lexicon lacks.

suspicion = log max P(word) × P(typed | word) − weight × log P(typed | letter pairs)
"""

import math
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from keyboard_app.languages.lexicon import Lexicon
from keyboard_app.languages.pack import Pack
from keyboard_app.models.personal import PersonalModel
from keyboard_app.spelling.candidates import CandidateFinder, OwnWords, Priced, splits
from keyboard_app.spelling.channel import SlipCosts
from keyboard_app.spelling.unlisted import compounds
from keyboard_app.spelling.word_forms import WordForms
from keyboard_app.storage.arrays import Array
from keyboard_app.text.possessives import with_possessive, without_possessive
from keyboard_app.text.tokens import fold, normalise


@dataclass(frozen=True)
class NonWordBars:
    letter_weight: float = 0.65  # made-up words follow the letter pairs only loosely
    word: float = -8.5
    name: float = -5.4
    built: float = -7.0
    name_evidence: float = 3.0  # a capital says more beside a name, and less at a sentence's start
    stray_capital: float = 2.0  # against an ordinary word as the source of a name
    known_name: float = 5.0
    compound: float = 6.0  # the cost of a slip that is likelier than a new compound


_PER_NAT_USED, _MOST_USED = 2.0, 30
_ONLY_TYPED = 3.5  # off the bar for a lower-case word that no corpus vouches for
# A lower-case word loses its underline when typed this often, or once if it is like no other.
_TRUSTED_USES, _LIKE_NO_WORD = 3, -16.0
_ONE_SLIP, _FAR = 5.5, 0.8
_LONG_COMPOUND = 11  # letters
_ACRONYM = 5  # letters; a longer word in capitals is taken as shouted
_COMPOUND_PART, _FUNCTION_WORD = 4, 1.5e-3  # letters; the frequency of "with" or "they"
_SET_PHRASE = 0.02  # P(school | high): then "highschool" is a slip and no new compound


class _Suspicions(NamedTuple):
    """By what it would be a slip for. Names are odd by nature, so only close words accuse them."""

    any_word: float
    close_word: float
    close_name: float


def likeliest_source(near: Priced, weights: Array | float = 1.0) -> float:
    """log P(source) × P(word | source), for the best of the words near it."""
    return float((np.log(near.frequency * weights + 1e-12) - near.costs).max(initial=-np.inf))


def likeliest_split(word: str, pack: Pack) -> float:
    """The same, for two words with the space left out."""
    best, lexicon, ngrams = 1e-30, pack.lexicon, pack.ngrams
    for first, second in splits(word, lexicon):
        follows = ngrams.probability(ngrams.history([first]), second)
        if follows > _SET_PHRASE or not _is_compound(first, second, lexicon):
            best = max(best, lexicon.frequency[first] * follows)
    return math.log(best) - SlipCosts.missing_space


def _is_compound(first: int, second: int, lexicon: Lexicon) -> bool:
    """Whether two words are of the kind that gets joined on purpose."""
    return all(
        len(lexicon.words[part]) >= _COMPOUND_PART and lexicon.frequency[part] < _FUNCTION_WORD
        for part in (first, second)
    )


class NonWordDetector:
    def __init__(self, model: PersonalModel, finder: CandidateFinder) -> None:
        self._model, self._finder, self._bars = model, finder, model.pack.tuned(NonWordBars)
        self._forms = WordForms(model.pack)
        small = "a-z" + model.pack.spelling.accents
        large = "".join(each.upper() for each in small if len(each.upper()) == 1)
        shouted = rf"[{large}']{{{_ACRONYM + 1},}}|[{large}]+N'?T"
        self._checked = re.compile(rf"[{large}]?[{small}']+|{shouted}")
        self._suspicions = lru_cache(maxsize=4_000)(self._general_suspicions)
        self._own_suspicion = lru_cache(maxsize=2_000)(self._personal_suspicion)
        self._own: OwnWords | None = None  # what that cache holds for
        self._is_built = lru_cache(maxsize=2_000)(self._is_built_of_words)

    def is_checked(self, form: str) -> bool:
        """Not so for acronyms, inner capitals, digits and the letters of other languages."""
        return bool(self._checked.fullmatch(form))

    def is_probable_misspelling(self, form: str) -> bool:
        return self._is_unlisted(form) and self._is_suspect(without_possessive(normalise(form)), 0)

    def is_underlined(self, form: str, name_evidence: int) -> bool:
        """A probable misspelling is, and so is a lower-case word that nothing vouches for.

        The evidence is what the word's place says for its being a name: -1, 0 or 1.
        """
        if not self._is_unlisted(form):
            return False
        stem = without_possessive(normalise(form))
        word = fold(stem)
        typed, imported = self._uses(word)
        is_bare = stem.islower() and not imported and typed < _TRUSTED_USES
        is_bare = is_bare and not self._is_built(word)
        if is_bare and (not typed or self._suspicions(word).any_word > _LIKE_NO_WORD):
            return True
        is_new = not typed + imported
        return self._is_suspect(stem, name_evidence if is_new and stem[1:].islower() else 0)

    def is_allowed(self, word: str) -> bool:
        """Whether the user has said that the folded word is right."""
        user = self._model.user
        return any(
            word in each for each in (user.lists.dictionary, user.lists.abbreviations, user.ignored)
        )

    def is_listed(self, word: str) -> bool:
        return (
            self.is_allowed(word)
            or word in self._model.pack.spelling.short_forms
            or (self._model.pack.accepts(word) and not self._is_chance_compound(word))
            or self._finder.tables.is_rare_word(word)
        )

    def _is_unlisted(self, form: str) -> bool:
        stem, dictionary = without_possessive(normalise(form)), self._model.user.lists.dictionary
        return (
            self.is_checked(stem)
            and not any(map(self.is_listed, {fold(stem), fold(form)}))
            and not (dictionary and any(s in dictionary for s in self._forms.stems(fold(stem))))
            and not self._forms.is_contraction(stem, self.is_listed)
        )

    def _is_suspect(self, stem: str, name_evidence: int) -> bool:
        word, bars = fold(stem), self._bars
        typed, imported = self._uses(word)
        inside, first = self._uses_as_name(word) if stem[0].isupper() else (0, 0)
        as_name = inside + first
        if word in self._model.user.lists.review and as_name < _TRUSTED_USES:
            return True
        suspicions = self._suspicions(word)
        suspicion = suspicions.any_word if stem.islower() else suspicions.close_word
        if stem.islower():
            bar = bars.built if self._is_built(word) else bars.word - _ONLY_TYPED * (not imported)
        else:
            bar = bars.name + bars.name_evidence * name_evidence
            if not stem.isupper():
                bar += bars.known_name * self._finder.tables.is_name(word)
                # Each use with a capital makes it less likely that the capital is a slip too.
                if inside or (name_evidence >= 0 and not first):
                    suspicion -= bars.stray_capital + math.log1p(inside)
                    suspicion = max(suspicion, suspicions.close_name)
        bar += _PER_NAT_USED * math.log(min(max(imported + inside + first / 2, 1), _MOST_USED))
        return suspicion > bar or (
            not typed + imported and (self._near_own(word) > bar or self._is_slip_in_part(word))
        )

    def _is_chance_compound(self, word: str) -> bool:
        """Many slips can be read as two words: "Qualitat" is no "Quali" and "Tat"."""
        pack = self._model.pack
        if not pack.writing.compound_links or pack.lexicon.knows(word):
            return False
        near = self._finder.near_listed(word)
        others = map(pack.lexicon.words.__getitem__, near.words[near.costs < self._bars.compound])
        # Nor is a longer or shorter form of the same word a sign of a slip.
        return any(not (word.startswith(other) or other.startswith(word)) for other in others)

    def _is_slip_in_part(self, word: str) -> bool:
        """Where every noun has a capital, this tells a misspelt compound from a name."""

        def near(part: str) -> list[tuple[float, tuple[int, ...]]]:
            words, costs, _ = self._finder.near_listed(part)
            return [(c, (w,)) for c, w in zip(costs.tolist(), words.tolist(), strict=True)]

        return len(word) >= _LONG_COMPOUND and any(compounds(word, self._model.pack, near))

    def _uses(self, word: str) -> tuple[int, int]:
        """Typed and imported, with its possessive."""
        model = self._model
        found = [n for n in map(model.vocabulary.find, with_possessive(word)) if n is not None]
        return sum(map(model.times_typed, found)), sum(map(model.times_imported, found))

    def _uses_as_name(self, word: str) -> tuple[int, int]:
        """Typed with a capital, and never without: inside a sentence, and as its first word."""
        if self._model.vocabulary.find(word) is None:
            return 0, 0
        forms = [each for w in with_possessive(word) for each in self._model.typed.forms(w)]
        if any(form.islower() and inside + first for form, inside, first in forms):
            return 0, 0
        return sum(each[1] for each in forms), sum(each[2] for each in forms)

    def _is_built_of_words(self, word: str) -> bool:
        lexicon = self._model.lexicon
        return any(lexicon.words.find(root) for root in self._forms.roots(word)) or any(
            _is_compound(*pair, lexicon) for pair in splits(word, lexicon)
        )

    def _general_suspicions(self, word: str) -> _Suspicions:
        near, pack = self._finder.near_listed(word), self._model.pack
        split = likeliest_split(word, pack)
        close = near._replace(costs=near.costs + _FAR * np.maximum(near.costs - _ONE_SLIP, 0))
        oddity = self._bars.letter_weight * self._finder.tables.pairs.surprise(word)
        return _Suspicions(
            oddity + max(likeliest_source(near), split),
            oddity + max(likeliest_source(close), split),
            oddity + likeliest_source(close, pack.lexicon.capital_share[near.words]),
        )

    def _near_own(self, word: str) -> float:
        if self._own is not (own := self._finder.own):
            self._own = own
            self._own_suspicion.cache_clear()
        return self._own_suspicion(word)

    def _personal_suspicion(self, word: str) -> float:
        own = self._finder.own
        if not own.words or word.removesuffix("s") in own.words or word + "s" in own.words:
            return -math.inf
        source = likeliest_source(self._finder.near_own(word))
        return source + self._bars.letter_weight * self._finder.tables.pairs.surprise(word)
