"""Goes through a text and decides what to underline. Each word gets one mark at most."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial

import numpy as np

from keyboard_app.languages.lexicon import Flag
from keyboard_app.models.personal import PersonalModel
from keyboard_app.spelling.candidates import CandidateFinder
from keyboard_app.spelling.capitals import Capitals
from keyboard_app.spelling.corrections import MOST, Corrector
from keyboard_app.spelling.doubts import Doubts, is_name
from keyboard_app.spelling.exemptions import exempt_places
from keyboard_app.spelling.grammar import Grammar
from keyboard_app.spelling.misspelling import Fix, Misspelling, why_misplaced, why_wrong
from keyboard_app.spelling.non_words import NonWordDetector
from keyboard_app.spelling.prose import LINE_BREAKS, Prose
from keyboard_app.spelling.real_words import RealWordDetector
from keyboard_app.spelling.spaces import Spaces
from keyboard_app.text.caret import tail, word_after, word_before
from keyboard_app.text.case import match_case
from keyboard_app.text.chunks import MAX_CHUNK
from keyboard_app.text.secrets import hide_secrets
from keyboard_app.text.sentences import opens_sentence
from keyboard_app.text.shapes import HIDDEN
from keyboard_app.text.symbols import FIRST_WORD
from keyboard_app.text.tokens import fold, normalise

_PARAGRAPH = re.compile(f"[^{LINE_BREAKS}]+")
_BATCH = 20_000  # characters: NumPy's overhead is spread thin, and memory stays small
_SHOUTED_WORDS = 4  # in capitals, which are then no acronyms
_ANY_VARIETY = Flag.AMERICAN | Flag.BRITISH


class Checker:
    def __init__(
        self, model: PersonalModel, finder: CandidateFinder, non_words: NonWordDetector
    ) -> None:
        self._model, self._finder, self._non_words = model, finder, non_words
        self._corrector = Corrector(model, finder, non_words)
        self.real_words = RealWordDetector(model.pack, finder.tables)
        self.grammar = Grammar(model.pack, finder.tables)
        self.spaces = Spaces(model, self._corrector, finder.tables.channel.slips.extra_space)
        self._doubts, self._capitals = Doubts(model, self.real_words), Capitals(model)
        self._number = lru_cache(maxsize=4000)(self._look_up)

    def check(self, text: str, caret: int | None, before: str = "") -> list[Misspelling]:
        # An unknown word near "password" is not learned, but is more often a slip than a secret.
        text = hide_secrets(text, suspects=False)
        found: list[Misspelling] = []
        for start, end in _batches(text):
            inside = caret - start if caret is not None and start <= caret <= end else None
            lead = before[-MAX_CHUNK:] + text[max(start - MAX_CHUNK, 0) : start]
            found += self._findings(text[start:end], start, inside, lead)
        return sorted(found, key=lambda misspelling: misspelling.start)

    def _findings(
        self, text: str, offset: int, caret: int | None, before: str
    ) -> Iterator[Misspelling]:
        last_end = None  # of the word before the caret, whose neighbour is still to come
        if caret is not None:
            typed = word_before(text[:caret])
            start, end = caret - len(typed), caret + len(word_after(text[caret:]))
            form, last_end = text[start:end], len(text[:start].rstrip())
            if typed:
                text = text[:start] + HIDDEN * len(form) + text[end:]
                if self._starts_impossibly(form, text[:start]):
                    lead = tail(text[:start], MAX_CHUNK)
                    prose = self._read(lead + form)
                    last = int(np.flatnonzero(prose.array >= FIRST_WORD)[-1])
                    yield self._wrong(prose, last, offset + start - len(lead), finished=False)
        prose = self._read(text)
        openings = set(self._capitals.small_openings(prose, before))
        taken = exempt_places(prose, self._model, self._non_words.is_listed)
        misspelt = [at for at in self._misspelt(prose) if at not in taken]
        for fix in self._fixes(prose, misspelt, openings, taken):
            places = range(fix.first, fix.last + 1)
            start, end = prose.tokens[fix.first].start, prose.tokens[fix.last].end
            if taken.isdisjoint(places) and not self._is_allowed(fix, text[start:end]):
                taken.update(places)
                if not (fix.waits and end == last_end):
                    yield _finding(fix, text[start:end], offset + start, fix.first in openings)
        for at in misspelt:
            if at not in taken:
                yield self._wrong(prose, at, offset, finished=True, opens=at in openings)

    def _fixes(
        self, prose: Prose, misspelt: list[int], openings: set[int], taken: set[int]
    ) -> Iterator[Fix]:
        """The surest first. The caller adds to `taken` as it goes."""
        yield from filter(None, (self.spaces.around_misspelling(prose, at) for at in misspelt))
        wrong = set(misspelt)
        yield from self.spaces.unspaced(prose)
        yield from self.spaces.split_words(prose)
        rules = {fix.first: fix for fix in self.grammar.fixes(prose)}
        capitals = {fix.first: fix for fix in self._capitals.fixes(prose)}
        for fix in rules.values():
            if fix.first < fix.last or fix.waits:  # "i i" needs its capital too
                yield fix._replace(texts=capitals.get(fix.first, fix).texts)
        for at, better in self._doubts.find(prose, taken, misspelt).items():
            form, other = prose.tokens[at].text, rules.get(at) or capitals.get(at)
            texts = [self._corrector.written((word,), form) for word in better]
            # "an" may be meant for "and"; but where a rule explains it, no neighbour is to blame.
            if at - 1 not in rules and not (other and fold(other.texts[0]) == fold(texts[0])):
                texts = list(dict.fromkeys(texts[:1] + (other.texts if other else []) + texts))
                yield Fix(at, at, texts[:MOST], why_misplaced(form, texts[0]), waits=True)
        yield from (fix for fix in (capitals | rules).values() if fix.first not in wrong)
        for at in openings - wrong:
            yield Fix(at, at, [prose.tokens[at].text], "A sentence starts with a capital.")

    def _is_allowed(self, fix: Fix, text: str) -> bool:
        """A name in the dictionary is right only with its capital."""
        word, user = fold(text), self._model.user
        is_case = list(map(fold, fix.texts[:1])) == [word]
        if is_case and word not in user.ignored and word not in user.lists.abbreviations:
            return user.lists.dictionary.get(word) == normalise(text)
        return self._non_words.is_allowed(word)

    def _read(self, text: str) -> Prose:
        return Prose(text, self._model.lexicon, self._number, self.spaces.runs_on)

    def _look_up(self, form: str) -> int:
        return self._model.lexicon.words.find(fold(form)) or len(self._model.lexicon)

    def _misspelt(self, prose: Prose) -> Iterator[int]:
        """The places of the words that are wrong wherever they stand."""
        lexicon, non_words = self._model.lexicon, self._non_words
        doubtful = prose.array == len(lexicon)
        if (variety := self._model.variety) != _ANY_VARIETY:
            fits = lexicon.flags.take(prose.array, mode="clip") & int(variety)
            doubtful |= prose.is_listed & (fits == 0)
        is_shouted = _shouting(prose.text)
        for at in np.flatnonzero(doubtful).tolist():
            token = prose.tokens[at]
            form = token.text
            form = form.lower() if form.isupper() and is_shouted(token.start) else form
            if prose.is_listed[at]:
                is_wrong = not non_words.is_allowed(fold(form))
            elif token.start in prose.stressed:
                is_wrong = non_words.is_probable_misspelling(form.capitalize())
            else:
                beside_name = is_name(prose, at - 1) or is_name(prose, at + 1)
                is_wrong = non_words.is_underlined(
                    form, 1 if beside_name else -token.opens_sentence
                )
            if is_wrong:
                yield at

    def _starts_impossibly(self, form: str, before: str) -> bool:
        """Whether it holds an implausible pair of letters, and no known word starts like it."""
        is_checked = self._non_words.is_checked(normalise(form))
        if not is_checked or not (form.islower() or opens_sentence(before)):
            return False  # names come from every language
        word, own = fold(form), self._finder.own
        if not own.pairs.implausible(word, finished=False) or self._non_words.is_listed(word):
            return False
        first, last = self._model.lexicon.words.span(word)
        return first == last and not any(known.startswith(word) for known in own.words)

    def _wrong(
        self, prose: Prose, at: int, offset: int, finished: bool, opens: bool = False
    ) -> Misspelling:
        form, start, end, *_ = prose.tokens[at]
        correct = partial(self._corrector.correct, form, *prose.around(at, at), finished)

        def explain() -> str:
            return why_wrong(form, self._model.pack, self._finder.own.pairs, finished)

        def corrections() -> list[str]:
            return _opening(correct()) if opens else correct()

        return Misspelling(offset + start, offset + end, form, False, explain, corrections)


def _batches(text: str) -> Iterator[tuple[int, int]]:
    """Runs of whole paragraphs."""
    start = 0
    while start < len(text):
        rest = _PARAGRAPH.search(text, start + _BATCH)
        yield start, (start := rest.end() if rest else len(text))


def _finding(fix: Fix, text: str, start: int, opens: bool) -> Misspelling:
    texts = _opening(fix.texts) if opens else fix.texts
    return Misspelling(start, start + len(text), text, fix.misplaced, fix.reason.strip, texts.copy)


def _opening(texts: list[str]) -> list[str]:
    return list(dict.fromkeys(match_case(text, "", capital=True) for text in texts))


def _shouting(text: str) -> Callable[[int], bool]:
    """Whether the paragraph at a position is all in capitals."""

    @cache
    def paragraphs() -> tuple[list[int], list[bool]]:
        found = list(_PARAGRAPH.finditer(text))
        shouts = [p[0].isupper() and p[0].count(" ") >= _SHOUTED_WORDS - 1 for p in found]
        return [paragraph.start() for paragraph in found], shouts

    return lambda position: paragraphs()[1][bisect_right(paragraphs()[0], position) - 1]
