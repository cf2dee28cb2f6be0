"""Goes through a text and decides what to underline."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from keyboard_app.languages.lexicon import Flag
from keyboard_app.models.followers import Context
from keyboard_app.models.personal import PersonalModel
from keyboard_app.spelling.candidates import CandidateFinder
from keyboard_app.spelling.corrections import MOST, Corrector
from keyboard_app.spelling.misspelling import Misspelling, why_misplaced, why_wrong
from keyboard_app.spelling.non_words import NonWordDetector, is_checked
from keyboard_app.spelling.real_words import REACH, RealWordDetector
from keyboard_app.text.caret import word_after, word_before
from keyboard_app.text.possessives import without_possessive
from keyboard_app.text.secrets import hide_secrets
from keyboard_app.text.sentences import opens_sentence
from keyboard_app.text.shapes import HIDDEN
from keyboard_app.text.symbols import FIRST_WORD, GAP, HYPHEN, OTHER_MARK, START, with_symbols
from keyboard_app.text.tokens import Kind, Token, fold, normalise, scan

_PARAGRAPH = re.compile(r"[^\n\r\u2028\u2029]+")
_BRAND = re.compile(r"[a-z][A-Z]")  # WiFi: newer than the n-grams, which cannot non_words it
_COMMONEST_NAME = 5e-4  # "I" and "I'm" have capitals too
_CONTRACTION = 3e-5  # "who's" is more frequent than this, and "friend's" less
_SHOUTED_WORDS = 4  # in capitals, which are then no acronyms
_ANY_VARIETY = Flag.AMERICAN | Flag.BRITISH
_PADDING = [(GAP, Token("", 0, 0, Kind.OPAQUE, False))] * REACH


class Checker:
    def __init__(
        self, model: PersonalModel, finder: CandidateFinder, non_words: NonWordDetector
    ) -> None:
        self._model, self._finder, self._non_words = model, finder, non_words
        self._real_words = RealWordDetector(model, finder.tables)
        self._corrector = Corrector(model, finder, non_words)
        self._number = lru_cache(maxsize=4000)(self._look_up)

    def check(self, text: str, caret: int | None) -> list[Misspelling]:
        found: list[Misspelling] = []
        # An unknown word near "password" is not learned, but is more often a slip than a secret.
        for paragraph in _PARAGRAPH.finditer(hide_secrets(text, suspects=False)):
            start, end = paragraph.span()
            inside = caret - start if caret is not None and start <= caret <= end else None
            found += self._findings(paragraph[0], start, inside)
        return sorted(found, key=lambda misspelling: misspelling.start)

    def _findings(self, text: str, offset: int, caret: int | None) -> Iterator[Misspelling]:
        settled = None  # where the text before the word being typed ends
        if caret is not None:
            typed = word_before(text[:caret])
            start, end = caret - len(typed), caret + len(word_after(text[caret:]))
            form, settled = text[start:end], len(text[:start].rstrip())
            if typed:
                text = text[:start] + HIDDEN * len(form) + text[end:]
                if self._starts_impossibly(form, text[:start]):
                    window, tokens = self._read(text[:start] + form)
                    last = slice(-2 * REACH - 1, None)
                    yield self._wrong(window[last], tokens[last], offset, finished=False)
        is_shouted = text.isupper() and text.count(" ") >= _SHOUTED_WORDS - 1
        one_variety, unlisted = self._model.variety != _ANY_VARIETY, len(self._model.lexicon)
        symbols, tokens = self._read(text)
        for at in range(len(symbols) - 2 * REACH):
            if (word := symbols[at + REACH]) < FIRST_WORD:
                continue
            near = slice(at, at + 2 * REACH + 1)
            window, token = symbols[near], tokens[at + REACH]
            if word == unlisted:
                form = token.text.lower() if is_shouted else token.text
                evidence = self._name_evidence(window, tokens[near])
                if self._non_words.is_underlined(form, evidence):
                    yield self._wrong(window, tokens[near], offset, finished=True)
            elif one_variety and self._is_other_variety(word):
                yield self._wrong(window, tokens[near], offset, finished=True)
            elif (
                self._real_words.evidence(window)
                and token.end != settled  # whether it is misplaced mostly shows in the next word
                and (better := self._better_words(token, window))
            ):
                yield self._misplaced(token.text, offset + token.start, better)

    def _read(self, text: str) -> tuple[Context, Sequence[Token]]:
        """The symbols, padded, and the token of each."""
        symbols, tokens = zip(
            *_PADDING, *with_symbols(scan(text, False), self._number), *_PADDING, strict=True
        )
        return symbols, tokens

    def _look_up(self, form: str) -> int:
        """Every word outside the lexicon gets the one number past it."""
        return self._model.lexicon.words.find(fold(form)) or len(self._model.lexicon)

    def _is_other_variety(self, word: int) -> bool:
        lexicon = self._model.lexicon
        fits = int(lexicon.flags[word]) & self._model.variety
        return not fits and not self._non_words.is_allowed(lexicon.words[word])

    def _better_words(self, token: Token, window: Context) -> list[int]:
        if self._non_words.is_allowed(fold(token.text)):
            return []
        lexicon, word = self._model.lexicon, window[REACH]
        if token.text[0].isupper() and self._is_name(word, token):
            return []
        if _BRAND.search(lexicon.capital_forms[word]):
            return []
        has_capital = token.text[0].isupper() and not token.opens_sentence
        has_hyphen = HYPHEN in (window[REACH - 1], window[REACH + 1])
        is_possessive = (
            without_possessive(token.text) != token.text and lexicon.frequency[word] < _CONTRACTION
        )
        return self._real_words.better_words(window, has_capital or has_hyphen or is_possessive)

    def _is_name(self, symbol: int, token: Token) -> bool:
        lexicon = self._model.lexicon
        if symbol not in lexicon:
            return token.text[0].isupper()
        return bool(
            lexicon.capital_share[symbol] > 0.5 and lexicon.frequency[symbol] < _COMMONEST_NAME
        )

    def _name_evidence(self, window: Context, tokens: Sequence[Token]) -> int:
        """What the place says for a capitalised word being a name: -1, 0 or 1."""
        if any(self._is_name(window[at], tokens[at]) for at in (REACH - 1, REACH + 1)):
            return 1
        opens = next((s for s in window[REACH - 1 :: -1] if s != OTHER_MARK), GAP) == START
        return -opens

    def _starts_impossibly(self, form: str, before: str) -> bool:
        """Whether it holds an implausible pair of letters, and no known word starts like it."""
        if not is_checked(normalise(form)) or not (form.islower() or opens_sentence(before)):
            return False  # names come from every language
        word, own = fold(form), self._finder.own
        if not own.pairs.implausible(word, finished=False) or self._non_words.is_listed(word):
            return False
        first, last = self._model.lexicon.words.span(word)
        return first == last and not any(known.startswith(word) for known in own.words)

    def _wrong(
        self, window: Context, tokens: Sequence[Token], offset: int, finished: bool
    ) -> Misspelling:
        model, (form, start, end, *_) = self._model, tokens[REACH]
        around = tuple(
            s if s in model.lexicon else fold(t.text) for s, t in zip(window, tokens, strict=True)
        )

        def explain() -> str:
            return why_wrong(form, model.pack, self._finder.own.pairs, finished)

        correct = partial(self._corrector.correct, form, around, finished)
        return Misspelling(offset + start, offset + end, form, False, explain, correct)

    def _misplaced(self, form: str, start: int, better: list[int]) -> Misspelling:
        texts = [self._corrector.written((word,), form) for word in better[:MOST]]
        explain = partial(why_misplaced, form, texts[0])
        return Misspelling(start, start + len(form), form, True, explain, texts.copy)
