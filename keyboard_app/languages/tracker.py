"""Follows the language of a text as it is written, without flickering.

Each other language has a lead over the current one, to which every word adds its evidence. A lead
never falls below a floor, which is highest where people do change language: at a paragraph's start.
The language changes when a lead passes 0. No one Latin word bridges a floor but the empty page's.
"""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from keyboard_app.languages.identifier import COLUMN, NOT_PROSE, WORD_LIMIT, LanguageIdentifier
from keyboard_app.storage.arrays import Array
from keyboard_app.text.caret import tail
from keyboard_app.text.chunks import ENDERS, MAX_CHUNK
from keyboard_app.text.tokens import fold

# In nats.
_EMPTY_PAGE, _PARAGRAPH, _SENTENCE, _INSIDE = 4.0, 6.5, 10.0, 20.0
_WITHOUT_PACK = 5.0  # more: leaving a pack on poor evidence would take all help away
_DRIFT = 1.0
_SETTLED = 3.0  # the least by which a language just left is behind
_NAME_WEIGHT = 0.25  # of a word with a capital inside a sentence
_OTHER_SCRIPT = 2.5  # a word in one weighs this much more
_UNCAPITALISED_START = 0.6  # "dont" or "alos" opens a hasty note

_REACH, LANGUAGE_REACH = 400, 4000  # characters
_FEW_WORDS = 3
_OPENING = 4  # paragraphs
_SAMPLE, _SHORT = 24, 4  # words of a finished paragraph; letters
_CHUNK = re.compile(r"\S+|\n")
_SOME_PROSE = re.compile(r"(?s)(?>.*? [^\W\d_A-Z]{2}){16}")  # words in lower case
_LAST_LATIN = "\u036f"
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")


class _State(NamedTuple):
    language: int
    leads: Array
    opens: bool  # whether the next word is the first of its sentence
    is_blank: bool


class LanguageTracker:
    """Its answers depend on the text alone. It remembers the last, and reads only what is new."""

    def __init__(
        self, identifier: LanguageIdentifier, usual: str, packs: Collection[str], limited: bool
    ) -> None:
        """`usual` is an empty page's language. If `limited`, only those of `packs` are chosen."""
        self._identifier = identifier
        self._codes, self._only = list(COLUMN), usual if limited and len(packs) == 1 else None
        other = np.inf if limited else _WITHOUT_PACK
        self._handicap = np.array([0 if code in packs else other for code in self._codes])
        self._floors = {
            depth: -depth - self._handicap for depth in (_PARAGRAPH, _SENTENCE, _INSIDE)
        }
        self._blank = _State(COLUMN[usual], -_EMPTY_PAGE - self._handicap, True, True)
        self._read, self._state = "", self._blank
        self._window = ""
        self._after = lru_cache(maxsize=64)(lambda text: self._follow(self._blank, text).language)
        self._evidence = lru_cache(maxsize=2500)(self._weigh)
        self._of_ahead = lru_cache(maxsize=1)(self.of_paragraph)
        self._gains = lru_cache(maxsize=1000)(self._against)

    def at(self, before: str, after: str = "") -> str:
        """The language of the word being typed. Only another script counts before a word ends."""
        if self._only:
            return self._only
        if after and (ahead := _ahead(before, after)) and (code := self._of_ahead(ahead)):
            return code
        end = max(before.rfind(" "), before.rfind("\n")) + 1
        if before[-1:] > _LAST_LATIN and before[-1].isalpha():
            end = len(before)
        window = before[max(end - LANGUAGE_REACH, 0) : end]
        if window != self._window:
            text = _recent(window)
            if not (self._read[-1:].isspace() and text.startswith(self._read)):
                self._read, self._state = "", self._blank
            self._state = self._follow(self._state, text[len(self._read) :])
            self._read, self._window = text, window
        return self._codes[self._state.language]

    def of_paragraph(self, paragraph: str) -> str | None:
        """The language of most of it, where that is clear whatever stands around it."""
        column = self._clear(paragraph)
        return None if column is None else self._codes[column]

    def of_sentence(self, sentence: str, around: str) -> str:
        """It may plainly not be in the language around it, though two others fit it alike."""
        likeliest = self._unless_outweighed(COLUMN[around], sentence, _PARAGRAPH)
        return self.of_paragraph(sentence) or self._codes[likeliest]

    def of_paragraphs(self, paragraphs: Sequence[str], before: str = "") -> list[str]:
        """One that is unclear goes with those before it, or at the top, with those after it."""
        found: list[int] = []
        for paragraph in paragraphs:
            if (column := self._clear(paragraph)) is not None:
                found.append(column)
            elif found or before.strip():
                previous = found[-1] if found else self._after(_recent(before[-LANGUAGE_REACH:]))
                found.append(self._unless_outweighed(previous, paragraph, _PARAGRAPH))
            else:
                opening = " ".join(paragraphs[:_OPENING])[:_REACH]
                found.append(self._unless_outweighed(self._blank.language, opening, _EMPTY_PAGE))
        return [self._codes[column] for column in found]

    def _unless_outweighed(self, language: int, text: str, bar: float) -> int:
        chunks = text.split()
        totals = self._totals(chunks)
        if len(chunks) == 1 and text.islower():
            totals *= _UNCAPITALISED_START
        leads = totals - totals[language] - self._handicap
        return int(leads.argmax()) if leads.max() > bar else language

    def _clear(self, paragraph: str) -> int | None:
        if self._only:
            return self._blank.language
        chunks = paragraph.split()
        # The short words nearly always tell, and are nearly always in the cache.
        for sample in ([chunk for chunk in chunks if len(chunk) <= _SHORT], chunks):
            totals = self._totals(sample) - self._handicap
            second, best = np.sort(totals)[-2:].tolist()
            if best - second > _PARAGRAPH + (sample is not chunks) * WORD_LIMIT:
                return int(totals.argmax())
        return None

    def _totals(self, chunks: Sequence[str]) -> Array:
        """The evidence of words from all along them."""
        totals = np.zeros(len(self._codes), np.float32)
        for at in range(0, len(chunks), len(chunks) // _SAMPLE + 1):
            totals += self._evidence(chunks[at], not at)
        return totals

    def _follow(self, state: _State, text: str) -> _State:
        language, leads, opens, is_blank = state
        floors = self._floors
        for chunk in _CHUNK.findall(text):
            if chunk == "\n":
                leads, opens = np.maximum(leads, floors[_PARAGRAPH]), True
                continue
            evidence = self._gains(chunk, opens, language)
            if is_blank and chunk.islower():
                evidence = evidence * _UNCAPITALISED_START
            leads = leads + evidence
            if leads.item(best := int(leads.argmax())) > 0:
                leads[language] = 0
                leads = np.minimum(leads - leads[best], -_SETTLED - self._handicap)
                language = best
            has_letters = chunk.lower() != chunk.upper()
            opens, is_blank = chunk[-1] in ENDERS or (opens and not has_letters), False
            leads = np.maximum(leads, floors[_SENTENCE if chunk[-1] in ENDERS else _INSIDE])
        return _State(language, leads, opens, is_blank)

    def _against(self, chunk: str, opens_sentence: bool, language: int) -> Array:
        """What a word adds to each lead. One that shows no change makes a change less likely."""
        evidence = self._evidence(chunk, opens_sentence)
        gains: Array = evidence - evidence.item(language)
        if np.count_nonzero(gains):
            gains[gains < _DRIFT] -= _DRIFT
        gains[language] = -np.inf
        return gains

    def _weigh(self, chunk: str, opens_sentence: bool) -> Array:
        """By language, up to 0 for the likeliest."""
        if len(chunk) > MAX_CHUNK or NOT_PROSE.search(chunk) or not (word := _WORD.search(chunk)):
            return np.zeros(len(self._codes), np.float32)
        folded = fold(word[0])
        scores, is_common = self._identifier.evidence_of(folded)
        if word[0][0].isupper() and not (opens_sentence and (is_common or folded > _LAST_LATIN)):
            return np.asarray(scores * _NAME_WEIGHT)
        return np.asarray(scores * _OTHER_SCRIPT) if folded > _LAST_LATIN else scores


def _ahead(before: str, after: str) -> str:
    """What follows the caret, where too little of its paragraph stands before it to tell."""
    near = before[-_REACH:]
    if near.rpartition("\n")[2].count(" ") >= _FEW_WORDS:
        return ""
    is_top = near.count(" ") < _FEW_WORDS
    return after[:_REACH].strip() if is_top else after[:_REACH].partition("\n")[0]


def _recent(text: str) -> str:
    """The last few sentences. They start at the same place until another one ends."""
    if len(text) <= _REACH or not _SOME_PROSE.match(text, len(text) - _REACH):
        return text
    start = max(text.rfind(mark, -2 * _REACH, -_REACH) for mark in ("\n", ". ", "? ", "! "))
    return text[start + 1 :] if start >= 0 else tail(text, _REACH)
