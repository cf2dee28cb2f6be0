"""Tells a misspelling from a new name or term, for the words that the base model lacks.

suspicion = log max P(word) × P(typed | word) − weight × log P(typed | letter pairs)
"""

import math
import re
from functools import lru_cache

import numpy as np

from keyboard_app.models.base import BaseModel
from keyboard_app.models.knowledge import Knowledge
from keyboard_app.spelling.channel import Channel
from keyboard_app.spelling.index import WordIndex
from keyboard_app.spelling.lexicon import Lexicon, OwnWords, splits
from keyboard_app.text.tokens import fold, normalise

# Found on marked errors and on edited prose. Made-up words follow the letter pairs only loosely.
LETTER_WEIGHT = 0.65
WORD_BAR, NAME_BAR, BUILT_BAR = -8.5, -4.0, -7.0
_PER_NAME_EVIDENCE = 4.0  # a capital says more beside a name, and less at a sentence's start
_PER_NAT_IMPORTED, _MOST_IMPORTED = 2.0, 30
_ONLY_TYPED = 3.5  # off the bar for a lower-case word that no corpus vouches for
# A lower-case word loses its underline when typed this often, or once if it is like no other.
_TRUSTED_USES, _LIKE_NO_WORD = 3, -16.0
_ACRONYM = 5  # letters; a longer word in capitals is taken as shouted
_NEAREST = 30

_PLAIN = re.compile(r"[A-Z]?[a-z']+")
_SHOUTED = re.compile(rf"[A-Z']{{{_ACRONYM + 1},}}|[A-Z]+N'?T")
_AFFIXED = (
    re.compile(r"(?:un|re|de|non|pre|co|sub|mis|neo|bio|geo|eco)(.{4,})"),
    re.compile(r"(.{4,}?)(?:s|ish|ness|less|like|able|ful|er|ers)"),
)
_COMPOUND_PART, _FUNCTION_WORD = 4, 1.5e-3  # letters; the frequency of "with" or "they"
_SET_PHRASE = 0.02  # P(school | high): then "highschool" is a slip and no new compound


def stem_of(form: str) -> str:
    """The word without a possessive ending, in its own letter case and with plain apostrophes."""
    form = normalise(form)
    return form[:-2] if form[-2:] in ("'s", "'S") else form


def is_checked(stem: str) -> bool:
    """Not so for acronyms, inner capitals, digits, accents and other scripts."""
    return bool(_PLAIN.fullmatch(stem) or _SHOUTED.fullmatch(stem))


def likeliest_source(word: str, index: WordIndex, channel: Channel) -> float:
    """log P(source) × P(word | source), for the best other word in the index."""
    matches = index.near(word, _NEAREST)
    scores = np.log(matches.frequency + 1e-12) - channel.costs(word, matches.packed, matches.alike)
    return float(scores[matches.packed != word.encode()].max(initial=-np.inf))


def likeliest_split(word: str, base: BaseModel) -> float:
    """The same, for two words with the space left out."""
    best = 1e-30
    for first, second in splits(word, base):
        follows = base.probability(base.history([first]), second)
        if follows > _SET_PHRASE or not _is_compound(first, second, base):
            best = max(best, base.frequency[first] * follows)
    return math.log(best) - Channel.missing_space


def _is_compound(first: int, second: int, base: BaseModel) -> bool:
    """Whether two words are of the kind that gets joined on purpose."""
    return all(
        len(base.words[part]) >= _COMPOUND_PART and base.frequency[part] < _FUNCTION_WORD
        for part in (first, second)
    )


class Judge:
    def __init__(self, knowledge: Knowledge, lexicon: Lexicon, ignored: set[str]) -> None:
        self._knowledge, self._lexicon, self._ignored = knowledge, lexicon, ignored
        self._suspicion = lru_cache(maxsize=20_000)(self._general_suspicion)
        self._own_suspicion = lru_cache(maxsize=2_000)(self._personal_suspicion)
        self._own: OwnWords | None = None  # what that cache holds for
        self._is_built = lru_cache(maxsize=5_000)(self._is_built_of_words)

    def is_probable_misspelling(self, form: str) -> bool:
        return self._is_unlisted(form) and self._is_suspect(stem_of(form), 0)

    def is_underlined(self, form: str, name_evidence: int) -> bool:
        """A probable misspelling is, and so is a lower-case word that nothing vouches for."""
        if not self._is_unlisted(form):
            return False
        stem = stem_of(form)
        word = fold(stem)
        typed, imported = self._uses(word)
        doubtful = not typed or (typed < _TRUSTED_USES and self._suspicion(word) > _LIKE_NO_WORD)
        if doubtful and not imported and stem.islower() and not self._is_built(word):
            return True
        is_new = not typed + imported
        leniency = _PER_NAME_EVIDENCE * name_evidence if is_new and stem.istitle() else 0
        return self._is_suspect(stem, leniency)

    def _is_unlisted(self, form: str) -> bool:
        stem = stem_of(form)
        return is_checked(stem) and not any(map(self.is_listed, {fold(stem), fold(form)}))

    def _is_suspect(self, stem: str, leniency: float) -> bool:
        word = fold(stem)
        if word in self._knowledge.lists.review:
            return True
        typed, imported = self._uses(word)
        bar = (BUILT_BAR if self._is_built(word) else WORD_BAR) if stem.islower() else NAME_BAR
        if bar == WORD_BAR and not imported:
            bar -= _ONLY_TYPED
        bar += _PER_NAT_IMPORTED * math.log(min(max(imported, 1), _MOST_IMPORTED)) + leniency
        return self._suspicion(word) > bar or (not typed + imported and self._near_own(word) > bar)

    def is_allowed(self, word: str) -> bool:
        """Whether the user has said that the folded word is right."""
        lists = self._knowledge.lists
        return word in lists.dictionary or word in lists.abbreviations or word in self._ignored

    def is_listed(self, word: str) -> bool:
        return (
            self.is_allowed(word)
            or self._knowledge.base.words.find(word) is not None
            or self._lexicon.tables.is_rare_word(word)
        )

    def _uses(self, word: str) -> tuple[int, int]:
        """Typed and imported, with its possessive."""
        knowledge = self._knowledge
        found = [n for n in map(knowledge.vocabulary.find, (word, word + "'s")) if n is not None]
        return sum(map(knowledge.times_typed, found)), sum(map(knowledge.times_imported, found))

    def _is_built_of_words(self, word: str) -> bool:
        base = self._knowledge.base
        roots = [match[1] for pattern in _AFFIXED if (match := pattern.fullmatch(word))]
        return any(base.words.find(root) is not None for root in roots) or any(
            _is_compound(*pair, base) for pair in splits(word, base)
        )

    def _general_suspicion(self, word: str) -> float:
        tables = self._lexicon.tables
        source = likeliest_source(word, tables.index, self._lexicon.channel)
        source = max(source, likeliest_split(word, self._knowledge.base))
        return source + LETTER_WEIGHT * tables.pairs.surprise(word)

    def _near_own(self, word: str) -> float:
        if self._own is not (own := self._lexicon.own):
            self._own = own
            self._own_suspicion.cache_clear()
        return self._own_suspicion(word)

    def _personal_suspicion(self, word: str) -> float:
        own = self._lexicon.own
        if not own.words or word.removesuffix("s") in own.words or word + "s" in own.words:
            return -math.inf
        source = likeliest_source(word, own.index, self._lexicon.channel)
        return source + LETTER_WEIGHT * self._lexicon.tables.pairs.surprise(word)
