"""What comes next, symbol by symbol, where the user has written the same before.

The matches vote. From the shortest up, those of at least each length refine the estimate:
P = (votes for the symbol + strength × P below) / (all votes + strength)
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from keyboard_app.models.followers import Context, Followers
from keyboard_app.models.mixture import layers
from keyboard_app.models.personal import PersonalModel
from keyboard_app.models.writing import MOST_MATCHES, Match
from keyboard_app.text.details import LEAST_USES, NEW_PARAGRAPH
from keyboard_app.text.symbols import FIRST_WORD, GAP, SIGNS, START

_LENGTHS = (1, 2, 3, 4, 6, 9, 14)
_TELLING = 3  # symbols: the length of a match that shows whether a name varies
_LATEST = 5  # matches, in which it must not
_FEW = 8
_DOUBT = (8, 6, 5, 4)  # by an n-gram's context: c uses are trusted c² / (c² + doubt)


@dataclass(frozen=True)
class PhraseWeights:
    strengths: Sequence[float] = (6, 3, 2, 2, 2, 2, 2)  # by the match's length
    fading: float = 0.02  # the n-th newest match has 1 / (1 + n × fading) votes
    caution: float = 5  # a phrase ends where confidence^caution × keys is highest
    key_worth: float = 0.047  # how far each key that it would save makes up for doubt
    match_worth: float = 0.5  # the power of a long match's length, which does so too
    first_word: float = 0.62  # the power of least / worth that its first word's chance must reach
    habit: float = 1.55  # the matches' certainty of that word counts for this much more
    least_worth: float = 0.69
    least_once_typing: float = 0.85  # a phrase that turns up mid-word is often another word's


class Step(NamedTuple):
    symbol: int
    form: str
    certainty: float
    never_varies: bool
    matched: int = 0  # symbols, in the longest match


def steps(model: PersonalModel, context: Context) -> Iterator[Step]:
    """Without end, unless nothing is known. The context ends in a word."""
    tuned, is_sample = model.pack.tuned(PhraseWeights), True
    matches: list[Match] = []
    while True:
        if is_sample and len(matches) < _FEW and context[-1] >= FIRST_WORD:
            matches = _matches(model, context)
            is_sample = len(matches) >= MOST_MATCHES // 2
        ahead = [_next(match) for match in matches]
        step = _vote(matches, ahead, tuned) if matches else None
        if len(matches) < LEAST_USES:  # the counts also know typing that is older than the history
            step = max(filter(None, (step, _by_ngrams(model, context))), key=_sure, default=None)
        if step is None or step.symbol == GAP:
            return
        yield step
        context = (*context, step.symbol)
        matches = [
            Match(writing, place + 1, length + 1)
            for (writing, place, length), key in zip(matches, ahead, strict=True)
            if key in (step.symbol, step.form)
        ]


def surest(model: PersonalModel, context: Context) -> Step | None:
    """What the matches alone expect next."""
    matches = _matches(model, context)
    tuned = model.pack.tuned(PhraseWeights)
    return _vote(matches, list(map(_next, matches)), tuned) if len(matches) >= LEAST_USES else None


def opens_paragraph(model: PersonalModel, context: Context) -> bool:
    """Whether the user's writing has a blank line before the last word, wherever it best fits."""
    longest = sorted(_matches(model, context), key=lambda match: -match.length)[:LEAST_USES]
    return len(longest) == LEAST_USES and all(
        place > 1 and writing.forms[writing.after(place - 2)[1]] == NEW_PARAGRAPH
        for writing, place, _ in longest
    )


def _matches(model: PersonalModel, context: Context) -> list[Match]:
    return [match for writing in model.writings().values() for match in writing.matches(context)]


def _sure(step: Step) -> float:
    return step.certainty


def _next(match: Match) -> int | str:
    """A word in any letter case is one choice, but each mark, number or line break is its own."""
    symbol, form = match.writing.after(match.place)
    return symbol if symbol >= FIRST_WORD or symbol == GAP else match.writing.forms[form]


def _vote(matches: list[Match], ahead: list[int | str], tuned: PhraseWeights) -> Step:
    levels = [bisect_right(_LENGTHS, match.length) - 1 for match in matches]
    votes: dict[int | str, list[float]] = defaultdict(lambda: [0.0] * len(_LENGTHS))
    totals = [0.0] * len(_LENGTHS)
    for age, (key, level) in enumerate(zip(ahead, levels, strict=True)):
        vote = 1 / (1 + age * tuned.fading)
        votes[key][level] += vote
        totals[level] += vote

    def estimate(key: int | str) -> float:
        probability, own, total = 0.0, sum(votes[key]), sum(totals)
        for strength, own_here, here in zip(tuned.strengths, votes[key], totals, strict=True):
            probability = (own + strength * probability) / (total + strength)
            own, total = own - own_here, total - here
        uses = sum(votes[key])  # many that agree are telling, however short they are
        return max(probability, uses / sum(totals) * uses**2 / (uses**2 + _DOUBT[0]))

    longest = sorted(range(len(matches)), key=levels.__getitem__, reverse=True)
    rivals = [*(ahead[at] for at in longest[:3]), Counter(ahead).most_common(1)[0][0]]
    key = max(dict.fromkeys(rivals), key=estimate)
    agreeing = [matches[at] for at in longest if ahead[at] == key][:_LATEST]
    found = [(match.writing, *match.writing.after(match.place)) for match in agreeing]
    form = Counter(writing.forms[form] for writing, _, form in found).most_common(1)[0][0]
    reach = max(_TELLING, min(_LENGTHS[levels[longest[0]]], 2 * _TELLING))
    latest = [k for k, match in zip(ahead, matches, strict=True) if match.length >= reach][:_LATEST]
    never_varies = len(latest) >= LEAST_USES and set(latest) == {key}
    return Step(found[0][1], form, estimate(key), never_varies, max(m.length for m in matches))


def _by_ngrams(model: PersonalModel, context: Context) -> Step | None:
    """The usual follower of the longest context met, and the best evidence for it at any length."""
    by_length = groupby(layers(model, context), lambda layer: len(layer.context))
    levels = [[layer.followers for layer in group] for _, group in by_length]
    if not levels:
        return None
    favourites = [int(each.symbols[each.weights.argmax()]) for each in levels[-1]]
    symbol = max(favourites, key=lambda favourite: _uses(levels[-1], favourite))
    certainty = 0.0
    for level, doubt in zip(levels, _DOUBT, strict=False):
        uses, total = _uses(level, symbol), sum(each.discounted[2] for each in level)
        certainty = max(certainty, uses / total * uses**2 / (uses**2 + doubt))
    if symbol == START:
        return None  # they cannot tell a line's end from a sentence's
    form = model.usual_form(symbol) if symbol >= FIRST_WORD else SIGNS[symbol]
    return Step(symbol, form, certainty, never_varies=False)


def _uses(sources: list[Followers], symbol: int) -> float:
    return sum(
        float(each.weights[at]) for each in sources if (at := each.place(symbol)) is not None
    )
