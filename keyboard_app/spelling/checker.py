"""Goes through a text and decides what to underline."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from keyboard_app.models.base import Flag
from keyboard_app.models.followers import Context
from keyboard_app.models.knowledge import Knowledge
from keyboard_app.spelling.context import REACH
from keyboard_app.spelling.corrections import MOST, Corrector, Surroundings
from keyboard_app.spelling.lexicon import Lexicon
from keyboard_app.spelling.misplaced import Doubter
from keyboard_app.spelling.misspelling import Misspelling
from keyboard_app.spelling.reasons import why_misplaced, why_wrong
from keyboard_app.spelling.verdicts import Judge, is_checked
from keyboard_app.text.caret import word_after, word_before
from keyboard_app.text.secrets import hide_secrets
from keyboard_app.text.sentences import opens_sentence
from keyboard_app.text.shapes import HIDDEN
from keyboard_app.text.symbols import FIRST_WORD, GAP, HYPHEN, OTHER_MARK, START, Encoder
from keyboard_app.text.tokens import Kind, Token, fold, normalise, scan

_PARAGRAPH = re.compile(r"[^\n\r\u2028\u2029]+")
_SHOUTED_WORD = re.compile(r"(?<!\S)[A-Z'’]+(?=[.,!?]*(?!\S))")
_BRAND = re.compile(r"[a-z][A-Z]")  # WiFi: newer than the n-grams, which cannot judge it
_MAX_CHUNKS = 30_000
_COMMONEST_NAME = 5e-4  # "I" and "I'm" have capitals too
_CONTRACTION = 3e-5  # "who's" is more frequent than this, and "friend's" less
_SHOUTED_WORDS = 4  # in capitals, which are then no acronyms
_ANY_VARIETY = Flag.AMERICAN | Flag.BRITISH


def _lowered(text: str) -> str:
    """Only the plain words: COVID-19 would be cut differently in lower case."""
    return _SHOUTED_WORD.sub(lambda word: word[0].lower(), text)


class Checker:
    def __init__(
        self,
        knowledge: Knowledge,
        lexicon: Lexicon,
        judge: Judge,
        is_foreign: Callable[[str], bool],
    ) -> None:
        self._knowledge, self._lexicon, self._judge = knowledge, lexicon, judge
        self._is_foreign = is_foreign
        self._doubter = Doubter(knowledge, lexicon.tables)
        self._corrector = Corrector(knowledge, lexicon, judge)
        self._start_afresh()

    def check(self, text: str, caret: int | None) -> list[Misspelling]:
        found = []
        # An unknown word near "password" is not learned, but is more often a slip than a secret.
        for paragraph in _PARAGRAPH.finditer(hide_secrets(text, suspects=False)):
            start, end = paragraph.span()
            inside = caret - start if caret is not None and start <= caret <= end else None
            findings = self._findings(paragraph[0], start, inside)
            # The language matters only once something is wrong, and then saves judging the rest.
            if (first := next(findings, None)) and not self._is_foreign(paragraph[0]):
                found += [first, *findings]
        return sorted(found, key=lambda misspelling: misspelling.start)

    def _findings(self, text: str, offset: int, caret: int | None) -> Iterator[Misspelling]:
        settled = None  # where the text before the word being typed ends
        if caret is not None:
            typed = word_before(text[:caret])
            start, end = caret - len(typed), caret + len(word_after(text[caret:]))
            word, settled = text[start:end], len(text[:start].rstrip())
            if typed:
                text = text[:start] + HIDDEN * len(word) + text[end:]
                if self._starts_impossibly(word, text[:start]):
                    window = tuple(self._symbols(text[:start] + "a")[-2 * REACH - 1 :])
                    yield self._wrong(word, offset + start, window, finished=False)
        words: list[Token] = []
        is_shouted = text.isupper() and text.count(" ") >= _SHOUTED_WORDS - 1
        for count, window in self._suspects(_lowered(text) if is_shouted else text):
            words = words or [token for token in scan(text, False) if token.kind is Kind.WORD]
            token = words[count]
            if window[REACH] >= self._knowledge.base.size or self._is_other_variety(window[REACH]):
                yield self._wrong(token.text, offset + token.start, window, finished=True)
            # Whether a word is misplaced mostly shows in the next, so wait for that one.
            elif token.end != settled and (better := self._better_words(token, window)):
                yield self._misplaced(token.text, offset + token.start, better)

    def _suspects(self, text: str) -> Iterator[tuple[int, Context]]:
        """Which of the text's words may be wrong, each in the middle of the symbols around it."""
        size, evidence = self._knowledge.base.size, self._doubter.evidence
        one_variety = self._knowledge.variety != _ANY_VARIETY
        symbols = self._symbols(text)
        windows = zip(*(symbols[at:] for at in range(2 * REACH + 1)), strict=False)
        for count, window in enumerate(each for each in windows if each[REACH] >= FIRST_WORD):
            word = window[REACH]
            if word >= size:
                form = self._strangers[word - size]
                if self._judge.is_underlined(form, self._name_evidence(window)):
                    yield count, window
            elif evidence(window) or (one_variety and self._is_other_variety(word)):
                yield count, window

    def _symbols(self, text: str) -> list[int]:
        """Padded. A word outside the base model gets a number past it, into `_strangers`."""
        if len(self._encoder) > _MAX_CHUNKS:
            self._start_afresh()
        return [*[GAP] * REACH, *self._encoder.encode(text, False).tolist(), *[GAP] * REACH]

    def _start_afresh(self) -> None:
        self._encoder = Encoder(self._number)
        self._strangers: list[str] = []

    def _number(self, form: str) -> int:
        base = self._knowledge.base
        if (number := base.words.find(fold(form))) is None:
            number = base.size + len(self._strangers)
            self._strangers.append(form)
        return number

    def _surroundings(self, window: Context) -> Surroundings:
        size = self._knowledge.base.size
        return tuple(s if s < size else fold(self._strangers[s - size]) for s in window)

    def _is_other_variety(self, word: int) -> bool:
        base = self._knowledge.base
        fits = int(base.flags[word]) & self._knowledge.variety
        return not fits and not self._judge.is_allowed(base.words[word])

    def _better_words(self, token: Token, window: Context) -> list[int]:
        if self._judge.is_allowed(fold(token.text)):
            return []
        base, word = self._knowledge.base, window[REACH]
        if token.text[0].isupper() and self._is_name(word):
            return []
        if _BRAND.search(base.capital_forms[word]):
            return []
        has_capital = token.text[0].isupper() and not token.opens_sentence
        has_hyphen = HYPHEN in (window[REACH - 1], window[REACH + 1])
        is_possessive = base.words[word].endswith("'s") and base.frequency[word] < _CONTRACTION
        return self._doubter.better_words(window, has_capital or has_hyphen or is_possessive)

    def _is_name(self, symbol: int) -> bool:
        base = self._knowledge.base
        if symbol >= base.size:
            return self._strangers[symbol - base.size][0].isupper()
        return bool(base.capital_share[symbol] > 0.5 and base.frequency[symbol] < _COMMONEST_NAME)

    def _name_evidence(self, window: Context) -> int:
        """What the place says for a capitalised word being a name: -1, 0 or 1."""
        if self._is_name(window[REACH - 1]) or self._is_name(window[REACH + 1]):
            return 1
        opens = next((s for s in window[REACH - 1 :: -1] if s != OTHER_MARK), GAP) == START
        return -opens

    def _starts_impossibly(self, form: str, before: str) -> bool:
        """Whether it holds an implausible pair of letters, and no known word starts like it."""
        if not is_checked(normalise(form)) or not (form.islower() or opens_sentence(before)):
            return False  # names come from every language
        word, own = fold(form), self._lexicon.own
        if not own.pairs.implausible(word, finished=False) or self._judge.is_listed(word):
            return False
        first, last = self._knowledge.base.words.span(word)
        return first == last and not any(known.startswith(word) for known in own.words)

    def _wrong(self, form: str, start: int, window: Context, finished: bool) -> Misspelling:
        def explain() -> str:
            return why_wrong(form, self._knowledge.base, self._lexicon.own.pairs, finished)

        correct = partial(self._corrector.correct, form, self._surroundings(window), finished)
        return Misspelling(start, start + len(form), form, False, explain, correct)

    def _misplaced(self, form: str, start: int, better: list[int]) -> Misspelling:
        texts = [self._corrector.written((word,), form) for word in better[:MOST]]
        explain = partial(why_misplaced, form, texts[0])
        return Misspelling(start, start + len(form), form, True, explain, texts.copy)
