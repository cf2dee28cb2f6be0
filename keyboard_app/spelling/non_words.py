"""Tells a misspelling from a new name or term, for the words that the lexicon lacks.

suspicion = log max P(word) × P(typed | word) − weight × log P(typed | letter pairs)
"""

import math
import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from keyboard_app.languages.lexicon import Lexicon
from keyboard_app.languages.pack import Pack
from keyboard_app.models.personal import PersonalModel
from keyboard_app.spelling.candidates import CandidateFinder, OwnWords, splits
from keyboard_app.spelling.channel import Channel
from keyboard_app.spelling.index import WordIndex
from keyboard_app.text.possessives import with_possessive, without_possessive
from keyboard_app.text.tokens import fold, normalise


@dataclass(frozen=True)
class NonWordBars:
    letter_weight: float = 0.65  # made-up words follow the letter pairs only loosely
    word: float = -8.5
    name: float = -4.0
    built: float = -7.0


_PER_NAME_EVIDENCE = 4.0  # a capital says more beside a name, and less at a sentence's start
_PER_NAT_IMPORTED, _MOST_IMPORTED = 2.0, 30
_ONLY_TYPED = 3.5  # off the bar for a lower-case word that no corpus vouches for
# A lower-case word loses its underline when typed this often, or once if it is like no other.
_TRUSTED_USES, _LIKE_NO_WORD = 3, -16.0
_ACRONYM = 5  # letters; a longer word in capitals is taken as shouted
_NEAREST = 30

_PLAIN = re.compile(r"[A-Z]?[a-z']+")
_SHOUTED = re.compile(rf"[A-Z']{{{_ACRONYM + 1},}}|[A-Z]+N'?T")
_COMPOUND_PART, _FUNCTION_WORD = 4, 1.5e-3  # letters; the frequency of "with" or "they"
_SET_PHRASE = 0.02  # P(school | high): then "highschool" is a slip and no new compound


def is_checked(stem: str) -> bool:
    """Not so for acronyms, inner capitals, digits, accents and other scripts."""
    return bool(_PLAIN.fullmatch(stem) or _SHOUTED.fullmatch(stem))


def likeliest_source(word: str, index: WordIndex, channel: Channel) -> float:
    """log P(source) × P(word | source), for the best other word in the index."""
    matches = index.near(word, _NEAREST)
    scores = np.log(matches.frequency + 1e-12) - channel.costs(word, matches.packed, matches.alike)
    return float(scores[matches.packed != word.encode()].max(initial=-np.inf))


def likeliest_split(word: str, pack: Pack) -> float:
    """The same, for two words with the space left out."""
    best, lexicon, ngrams = 1e-30, pack.lexicon, pack.ngrams
    for first, second in splits(word, lexicon):
        follows = ngrams.probability(ngrams.history([first]), second)
        if follows > _SET_PHRASE or not _is_compound(first, second, lexicon):
            best = max(best, lexicon.frequency[first] * follows)
    return math.log(best) - Channel.missing_space


def _is_compound(first: int, second: int, lexicon: Lexicon) -> bool:
    """Whether two words are of the kind that gets joined on purpose."""
    return all(
        len(lexicon.words[part]) >= _COMPOUND_PART and lexicon.frequency[part] < _FUNCTION_WORD
        for part in (first, second)
    )


class NonWordDetector:
    def __init__(self, model: PersonalModel, finder: CandidateFinder) -> None:
        self._model, self._finder, self._bars = model, finder, model.pack.tuned(NonWordBars)
        rules = model.pack.spelling
        self._affixed = (
            re.compile(rf"(?:{'|'.join(rules.prefixes)})(.{{4,}})"),
            re.compile(rf"(.{{4,}}?)(?:{'|'.join(rules.suffixes)})"),
        )
        self._suspicion = lru_cache(maxsize=20_000)(self._general_suspicion)
        self._own_suspicion = lru_cache(maxsize=2_000)(self._personal_suspicion)
        self._own: OwnWords | None = None  # what that cache holds for
        self._is_built = lru_cache(maxsize=5_000)(self._is_built_of_words)

    def is_probable_misspelling(self, form: str) -> bool:
        return self._is_unlisted(form) and self._is_suspect(without_possessive(normalise(form)), 0)

    def is_underlined(self, form: str, name_evidence: int) -> bool:
        """A probable misspelling is, and so is a lower-case word that nothing vouches for."""
        if not self._is_unlisted(form):
            return False
        stem = without_possessive(normalise(form))
        word = fold(stem)
        typed, imported = self._uses(word)
        doubtful = not typed or (typed < _TRUSTED_USES and self._suspicion(word) > _LIKE_NO_WORD)
        if doubtful and not imported and stem.islower() and not self._is_built(word):
            return True
        is_new = not typed + imported
        leniency = _PER_NAME_EVIDENCE * name_evidence if is_new and stem.istitle() else 0
        return self._is_suspect(stem, leniency)

    def _is_unlisted(self, form: str) -> bool:
        stem = without_possessive(normalise(form))
        return is_checked(stem) and not any(map(self.is_listed, {fold(stem), fold(form)}))

    def _is_suspect(self, stem: str, leniency: float) -> bool:
        word = fold(stem)
        if word in self._model.user.lists.review:
            return True
        typed, imported = self._uses(word)
        bars = self._bars
        bar = (bars.built if self._is_built(word) else bars.word) if stem.islower() else bars.name
        if bar == bars.word and not imported:
            bar -= _ONLY_TYPED
        bar += _PER_NAT_IMPORTED * math.log(min(max(imported, 1), _MOST_IMPORTED)) + leniency
        return self._suspicion(word) > bar or (not typed + imported and self._near_own(word) > bar)

    def is_allowed(self, word: str) -> bool:
        """Whether the user has said that the folded word is right."""
        user = self._model.user
        return any(
            word in each for each in (user.lists.dictionary, user.lists.abbreviations, user.ignored)
        )

    def is_listed(self, word: str) -> bool:
        return (
            self.is_allowed(word)
            or self._model.pack.accepts(word)
            or self._finder.tables.is_rare_word(word)
        )

    def _uses(self, word: str) -> tuple[int, int]:
        """Typed and imported, with its possessive."""
        model = self._model
        found = [n for n in map(model.vocabulary.find, with_possessive(word)) if n is not None]
        return sum(map(model.times_typed, found)), sum(map(model.times_imported, found))

    def _is_built_of_words(self, word: str) -> bool:
        lexicon = self._model.lexicon
        roots = [match[1] for pattern in self._affixed if (match := pattern.fullmatch(word))]
        return any(lexicon.words.find(root) is not None for root in roots) or any(
            _is_compound(*pair, lexicon) for pair in splits(word, lexicon)
        )

    def _general_suspicion(self, word: str) -> float:
        tables = self._finder.tables
        source = likeliest_source(word, tables.index, self._finder.channel)
        source = max(source, likeliest_split(word, self._model.pack))
        return source + self._bars.letter_weight * tables.pairs.surprise(word)

    def _near_own(self, word: str) -> float:
        if self._own is not (own := self._finder.own):
            self._own = own
            self._own_suspicion.cache_clear()
        return self._own_suspicion(word)

    def _personal_suspicion(self, word: str) -> float:
        own = self._finder.own
        if not own.words or word.removesuffix("s") in own.words or word + "s" in own.words:
            return -math.inf
        source = likeliest_source(word, own.index, self._finder.channel)
        return source + self._bars.letter_weight * self._finder.tables.pairs.surprise(word)
