"""`engine.languages`: which language a text is in, and that language's models.

The settings `language` (a code, to fix it) and `languages` (the codes to choose from) steer it.
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby
from operator import attrgetter

from keyboard_app.languages.identifier import BY_CODE, ENGLISH, Language, LanguageIdentifier
from keyboard_app.languages.lexicon import Lexicon
from keyboard_app.languages.pack import BLANK, Pack, shipped_packs
from keyboard_app.languages.system import system_language
from keyboard_app.languages.tracker import LanguageTracker
from keyboard_app.models.personal import PersonalModel
from keyboard_app.models.user import UserData
from keyboard_app.prediction.suggester import Suggester
from keyboard_app.spelling.speller import Misspelling
from keyboard_app.text.secrets import hide_secrets
from keyboard_app.text.sentences import sentence_spans

_STRANGE_LINE = 2  # marks, at which each marked sentence's own language is asked for
_START = attrgetter("start")


class Languages:
    """A pack costs nothing until a text in its language is met."""

    def __init__(self, user: UserData) -> None:
        self.available = [BY_CODE[code] for code in shipped_packs()]  # those with a pack
        self.identifier = LanguageIdentifier()
        self._user, self._system = user, system_language()
        self._pack = cache(Pack)
        self._suggesters: dict[str, Suggester] = {}
        self._choice: object = None

    @property
    def fixed(self) -> Language | None:
        return BY_CODE.get(str(self._user.settings.get("language")))

    @property
    def allowed(self) -> list[Language]:
        chosen = self._user.settings.get("languages") or ()
        return [each for each in self.available if each.code in chosen] or self.available

    def at(self, before: str, after: str = "") -> Language:
        """The language of the word that is typed between the two."""
        return BY_CODE[self._tracker().at(before, after)]

    def pack(self, before: str) -> Pack:
        """The pack for that word. Its rules can be read without loading its models."""
        return self._pack_of(self._tracker().at(before))

    def suggester(self, before: str = "", after: str = "") -> Suggester:
        """For that word, and in step with the profile, whatever other processes have changed."""
        self._user.sync()
        return self.suggester_in(self._tracker().at(before, after))

    def suggester_in(self, code: str) -> Suggester:
        if (suggester := self._suggesters.get(code)) is None:

            def is_foreign(paragraph: str) -> bool:
                return self._tracker().of_paragraph(paragraph) not in (None, code)

            model = PersonalModel(
                self._pack_of(code), self._user, code, self.identifier, is_foreign
            )
            suggester = self._suggesters[code] = Suggester(model)
        suggester.model.catch_up()
        return suggester

    def runs(self, text: str, before: str = "") -> Iterator[tuple[str, int, int]]:
        """Each stretch of paragraphs in one language: its code, start and end."""
        paragraphs, start = text.splitlines(keepends=True), 0
        codes = self._tracker().of_paragraphs(paragraphs, before)
        for code, run in groupby(zip(codes, paragraphs, strict=True), lambda pair: pair[0]):
            end = start + sum(len(paragraph) for _, paragraph in run)
            yield code, start, end
            start = end

    def check(self, text: str, caret: int | None, before: str) -> list[Misspelling]:
        """Each paragraph in its language, and so too a sentence that is plainly in another."""
        runs = list(self.runs(text, before))
        found: list[Misspelling] = []
        if len(runs) > 1:
            text = hide_secrets(text, suspects=False)  # a label may stand in the run before
        for code, start, end in runs:
            found += self._check_run(code, text, start, end, caret, before)
        return found

    def lexicons(self) -> list[Lexicon]:
        """Those of the languages in use."""
        return [each.model.lexicon for each in self._suggesters.values()]

    def is_listed(self, word: str) -> bool:
        """Whether a language in use has the folded word in its lexicon."""
        return any(lexicon.words.find(word) is not None for lexicon in self.lexicons())

    def _check_run(
        self, code: str, text: str, start: int, end: int, caret: int | None, before: str
    ) -> Iterator[Misspelling]:
        found = self._check_in(code, text, start, end, caret, "" if start else before)
        for line, in_line in groupby(found, lambda each: text.rfind("\n", start, each.start)):
            marks = list(in_line)
            if len(marks) >= _STRANGE_LINE:
                line_end = text.find("\n", marks[-1].start, end)
                line = max(line + 1, start)
                paragraph = text[line : end if line_end < 0 else line_end]
                for low, high in ((line + a, line + b) for a, b in sentence_spans(paragraph)):
                    first, last = (bisect_left(marks, at, key=_START) for at in (low, high))
                    own = last > first and self._tracker().of_sentence(text[low:high], code)
                    if own and own != code:
                        marks[first:last] = self._check_in(own, text, low, high, caret)
            yield from marks

    def _check_in(
        self, code: str, text: str, start: int, end: int, caret: int | None, before: str = ""
    ) -> list[Misspelling]:
        if not self._pack_of(code).is_checked:
            return []
        inside = caret - start if caret is not None and start <= caret <= end else None
        found = self.suggester_in(code).speller.check(text[start:end], inside, before)
        return (
            [replace(m, start=m.start + start, end=m.end + start) for m in found]
            if start
            else found
        )

    def _pack_of(self, code: str) -> Pack:
        return self._pack(code if code in shipped_packs() else BLANK)

    def _tracker(self) -> LanguageTracker:
        choice = self._user.settings.get("language"), self._user.settings.get("languages")
        if choice != self._choice:
            codes = [each.code for each in ([self.fixed] if self.fixed else self.allowed)]
            is_limited = bool(self.fixed) or self.allowed != self.available
            wanted = (self._system, ENGLISH.code, *codes)
            usual = next(code for code in wanted if code in (codes if is_limited else BY_CODE))
            self._following = LanguageTracker(self.identifier, usual, codes, is_limited)
            self._choice = choice
        return self._following
