"""Lays a pack's everyday counts over its n-grams, as far as the user has no habit of their own.

Each context, from the shortest, gives a word
trust × (count − DISCOUNT) / (total + strength) × own_prior / (own_prior + the user's uses of it)
and leaves the rest to the contexts below.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from keyboard_app.languages.everyday import (
    LINE,
    LONG_CLAUSE,
    LONGEST_CLAUSE,
    LONGEST_CONTEXT,
    NAME,
    PAGE,
    SHORT_CLAUSE,
    Usage,
    clause_of,
)
from keyboard_app.models.document import Document
from keyboard_app.models.personal import PersonalModel
from keyboard_app.storage.arrays import Array
from keyboard_app.text.possessives import without_possessive
from keyboard_app.text.symbols import COMMA, FIRST_WORD, ORDER, START

DISCOUNT = 0.75
_NAME_SHARE = 0.5  # of capitals


@dataclass(frozen=True)
class EverydayWeights:
    """By the context's length, with the last value for all that are longer."""

    trust: Sequence[float] = (0.0, 0.3, 0.55, 0.7)  # the n-grams know short contexts better,
    trust_with_signs: Sequence[float] = (0.85, 0.7, 0.75)  # unless a mark, line or name is in them
    strengths: Sequence[float] = (10, 6, 2, 1.5)
    own_prior: float = 4


class EverydayLayer:
    """At one word's place."""

    def __init__(self, model: PersonalModel, document: Document, own_uses: Sequence[float]) -> None:
        """`own_uses` is how often the profile has each ending of the context, by its length."""
        self._tuned, self._own_uses = model.pack.tuned(EverydayWeights), own_uses
        counts = model.pack.everyday
        self.capital_forms = counts.capital_forms if counts else {}
        context = _context(model, document, self.capital_forms)
        self._usages = list(counts.usages(context)) if counts else []
        if counts:
            self._usages[1:1] = counts.usages(clause_of(context))

    def amounts(
        self, mass: float, offerable: Array, order: int
    ) -> tuple[list[tuple[Array, Array]], float]:
        """Words with their parts of `mass`, and what is left of that."""
        parts = []
        for usage in reversed(self._usages[: order - 1] if order < ORDER else self._usages):
            if len(usage.words) and (weight := self._weight(usage)):
                amounts = (usage.counts - DISCOUNT) * offerable.take(usage.words) * (weight * mass)
                parts.append((usage.words, amounts))
                mass -= float(amounts.sum())
        return parts, mass

    def capital(self, word: int) -> float:
        """From 1 where the word has a capital here ("Dear Sir") to -1 where it has none."""
        for usage in self._usages[:0:-1]:
            at = usage.words.searchsorted(word)
            if at < len(usage.words) and usage.words[at] == word:
                return int(usage.capitals[at]) * self._not_own(usage.context)
        return 0

    def _weight(self, usage: Usage) -> float:
        tuned, context = self._tuned, usage.context
        has_signs = min(context[1:] if context[0] == START else context, default=START) < FIRST_WORD
        trust = _by_length(tuned.trust_with_signs if has_signs else tuned.trust, context)
        if context[-1] in (LONG_CLAUSE, SHORT_CLAUSE):
            trust = 1  # nothing below knows of clauses
        strength = _by_length(tuned.strengths, context)
        return min(trust, 1) * self._not_own(context) / (usage.total + strength)

    def _not_own(self, context: Sequence[int]) -> float:
        if LINE in context and max(context) < FIRST_WORD:
            return 1.0  # the profile's counts cannot tell a line's start from a sentence's
        length = len(context) - context.count(LINE) - context.count(PAGE)
        uses = self._own_uses[min(length, len(self._own_uses)) - 1]
        return self._tuned.own_prior / (self._tuned.own_prior + uses)


def _by_length(values: Sequence[float], context: Sequence[int]) -> float:
    return values[min(len(context), len(values)) - 1]


def _context(model: PersonalModel, document: Document, no_names: Container[int]) -> list[int]:
    lexicon = model.lexicon
    context: list[int] = []
    reach = LONGEST_CLAUSE if document.context[-1] == COMMA else LONGEST_CONTEXT + 2
    for symbol, has_capital in document.last_symbols(reach):
        if symbol >= FIRST_WORD and symbol not in no_names:
            is_inside = bool(context) and context[-1] != START
            if symbol not in lexicon:
                is_name = has_capital
            else:
                is_name = (has_capital and is_inside) or lexicon.capital_share[symbol] > _NAME_SHARE
            # What follows a name does not follow its possessive.
            if is_name and without_possessive(word := model.vocabulary[symbol]) == word:
                context += [NAME] * (context[-1:] != [NAME])
                continue
        context.append(symbol)
    return context
