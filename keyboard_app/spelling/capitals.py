"""Missing and stray capitals."""

import re
from collections.abc import Iterator

import numpy as np

from keyboard_app.models.personal import PersonalModel
from keyboard_app.spelling.misspelling import Fix
from keyboard_app.spelling.prose import LINE_BREAKS, Prose
from keyboard_app.text.sentences import is_finished
from keyboard_app.text.symbols import FIRST_WORD, GAP, HYPHEN, NUMBER, OTHER_MARK, START
from keyboard_app.text.tokens import Kind, unaccented

_NEARLY_ALWAYS = 0.875  # of a word's uses have the capital: "John" and "Japan", but not "China"
_CORPUS_USES = 3  # in lower case, for a user's own field to have made a word of it: "python"
_SLOW_SHIFT = re.compile(r"[A-Z]{2}[a-z'’]+|[a-z][A-Z]{2,}")  # THe; or Caps Lock, tHE
_COMMON = 2e-4  # "HAs" is a slip, but "IDs" a plural
_QUOTES = "\"“„«'‘¿¡"
_VOWEL = re.compile("[aeiouy]")
_LONGEST_SENTENCE = 120  # symbols


def without_stray_capitals(form: str, model: PersonalModel) -> str:
    if not _SLOW_SHIFT.fullmatch(unaccented(form)):
        return form
    lexicon = model.lexicon
    if (word := lexicon.words.find(form.lower().replace("’", "'"))) is None:
        return form
    is_plural = len(form) == 3 and form[2] == "s" and lexicon.frequency[word] < _COMMON
    has_own_style = lexicon.capital_forms[word] != lexicon.words[word].capitalize()
    return form if is_plural or has_own_style else form.capitalize()


class Capitals:
    def __init__(self, model: PersonalModel) -> None:
        self._model, self._lexicon, self._pack = model, model.lexicon, model.pack
        self._by_rule = [
            model.lexicon.words.find(w) or GAP for w in model.pack.spelling.names_after
        ]

    def fixes(self, prose: Prose) -> Iterator[Fix]:
        """Those that words need wherever they stand."""
        shares = self._lexicon.capital_share.take(prose.array, mode="clip")
        by_rule = np.equal.outer(prose.array, self._by_rule).any(axis=1)
        for at in np.flatnonzero(prose.is_listed & ((shares > _NEARLY_ALWAYS) | by_rule)).tolist():
            if prose.tokens[at].text.islower() and (text := self._with_capital(prose, at)):
                yield Fix(at, at, [text], f"“{text}” is written with a capital.")
        for at, token in enumerate(prose.tokens):
            form = token.text
            is_odd = not (form.islower() or form.istitle()) and prose.symbols[at] >= FIRST_WORD
            if is_odd and (plain := without_stray_capitals(form, self._model)) != form:
                texts = [plain] if token.opens_sentence else [plain, plain.lower()]
                yield Fix(at, at, texts, f"“{form}” has too many capitals.")

    def small_openings(self, prose: Prose, before: str) -> Iterator[int]:
        """The places of the words that open a sentence in lower case."""
        for start in np.flatnonzero(prose.array == START).tolist():
            at = start + 1
            while prose.symbols[at] == OTHER_MARK and not prose.tokens[at].text.strip(_QUOTES):
                at += 1
            is_small = prose.symbols[at] >= FIRST_WORD and prose.tokens[at].text.islower()
            if is_small and self._opens_sentence(prose, start, before):
                yield at

    def _opens_sentence(self, prose: Prose, start: int, before: str) -> bool:
        """The tokenizer also starts one after a quoted question, and on each line of a list."""
        position = prose.tokens[start].start
        lead = (before[-100:] + prose.text[max(position - 100, 0) : position]).rstrip(" \t")
        if lead and lead[-1] not in LINE_BREAKS:
            return self._follows_full_stop(prose, start - 1)
        lines = lead.splitlines()
        line = lines[-1].strip() if lines else ""  # wrapped lines go on with the one before
        return (not line or is_finished(line)) and _has_full_stop(prose, start)

    def _follows_full_stop(self, prose: Prose, mark: int) -> bool:
        text = prose.tokens[mark].text
        if text.strip(_QUOTES) == "" and prose.tokens[mark - 1].text == ".":
            mark, text = mark - 1, "."
        if not text or text.strip(".!?") or ".." in text:
            return False
        if text != ".":
            return True
        if prose.symbols[mark - 1] == NUMBER:  # unless it numbers a list, or is an ordinal
            return len(prose.tokens[mark - 1].text) > 2
        word = prose.word(mark - 1)
        is_short_form = word in self._pack.spelling.short_forms or len(word) == 1
        return not word or (not is_short_form and bool(_VOWEL.search(unaccented(word))))

    def _with_capital(self, prose: Prose, at: int) -> str | None:
        word, form, writing = prose.symbols[at], prose.tokens[at].text, self._pack.writing
        usual, stem = self._lexicon.capital_forms[word], prose.word(at).partition("'")[0]
        if stem in writing.capital_pronouns:
            if stem == form and not _is_among_words(prose, at):
                return None
        elif not usual[1:].islower() or (len(stem) < 3 and stem not in writing.honorifics):
            return None  # acronyms and brands are often left small: "ok", "wifi"
        elif self._is_common_noun(prose, at):
            return None
        return usual.replace("'", "’" if "’" in form else "'")

    def _is_common_noun(self, prose: Prose, at: int) -> bool:
        leads = self._pack.spelling.names_after.get(prose.word(at), "").split()
        forms = self._model.imported.forms(prose.symbols[at])
        return (
            prose.symbols[at - 1] == HYPHEN  # eight-year-olds
            or (bool(leads) and prose.word(at - 1) not in leads)
            or any(form.islower() and inside >= _CORPUS_USES for form, inside, _ in forms)
        )


def _is_among_words(prose: Prose, at: int) -> bool:
    """Not so the letter or numeral: "(i)", "i. First", "i-th", "i = 0"."""
    has_next = prose.symbols[at + 1] >= FIRST_WORD
    following = prose.tokens[at + 1]
    ends_clause = following.text in ("", ",", ".", "!", "?") or following.kind is Kind.OPAQUE
    return not prose.touches(at) and (
        has_next or (prose.symbols[at - 1] >= FIRST_WORD and ends_clause)
    )


def _has_full_stop(prose: Prose, start: int) -> bool:
    """A line without a full stop may be a heading, a note or an item of a list."""
    for at in range(start + 1, min(start + _LONGEST_SENTENCE, len(prose.symbols))):
        if prose.symbols[at] == START:
            break
        text = prose.tokens[at].text
        if text and not text.strip(".!?") and ".." not in text:
            return at > start + 2  # one word is no sentence
    return False
