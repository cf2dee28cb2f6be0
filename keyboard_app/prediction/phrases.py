"""Carries a suggestion on for as long as the user's own writing leaves little doubt."""

from collections import Counter
from itertools import groupby

from keyboard_app.models.document import Document
from keyboard_app.models.followers import Context
from keyboard_app.models.knowledge import Knowledge
from keyboard_app.models.mixture import layers
from keyboard_app.prediction.casing import usual_form, usual_forms
from keyboard_app.prediction.suggester import Ranking, Suggester
from keyboard_app.text.symbols import FIRST_WORD, HYPHEN, SIGNS

MAX_WORDS = 8
MIN_CONFIDENCE = 0.5  # that the whole phrase is right; set so that over 70% of those shown are
_DOUBT = (2.0, 1.5, 1.2, 1.0)  # imagined other followers, by the context's length
_NAME_SHARE = 0.2
_NUMBER_WORDS = frozenset(
    """zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    hundred thousand million billion""".split()  # noqa: SIM905
)


def phrase(knowledge: Knowledge, suggester: Suggester, ranking: Ranking) -> str:
    """The first suggestion and what surely follows it, or "" if that is not even one word."""
    position, first = ranking.position, ranking.suggestions[0]
    document = position.distribution.document
    context = (*document.context, ranking.words[0])
    text, words, confidence = first.text, 1, first.probability
    while words < MAX_WORDS and confidence >= MIN_CONFIDENCE:
        symbol, certainty = _surest(knowledge, context, document)
        confidence *= certainty
        if confidence < MIN_CONFIDENCE:
            break
        if symbol >= FIRST_WORD:
            if not suggester.may_offer(position, symbol) or _is_detail(knowledge, symbol, document):
                break
            text += " " * (context[-1] != HYPHEN) + usual_form(knowledge, symbol)
            words += 1
        elif len(SIGNS[symbol]) == 1:
            text += SIGNS[symbol]
        else:
            break  # a number, a secret, or the next sentence
        context = (*context, symbol)
    return text.removesuffix("-") if words > 1 else ""


def _surest(knowledge: Knowledge, context: Context, document: Document) -> tuple[int, float]:
    """The usual follower of the longest context met, and the best evidence for it at any length."""
    by_length = groupby(layers(knowledge, context, document), lambda layer: len(layer.context))
    symbol, certainty = 0, 0.0
    for length, group in by_length:
        found = [layer.followers for layer in group]
        tops = {int(followers.symbols[followers.weights.argmax()]) for followers in found}
        votes: Counter[int] = Counter()
        for followers in found:
            for top in tops:
                if (at := followers.place(top)) is not None:
                    votes[top] += followers.counts[at]
        [(top, count)] = votes.most_common(1)
        share = count / (sum(followers.counts.sum() for followers in found) + _DOUBT[length - 1])
        symbol, certainty = top, max(float(share), certainty if top == symbol else 0)
    return symbol, certainty


def _is_detail(knowledge: Knowledge, word: int, document: Document) -> bool:
    """A number or a name, which belongs to the letter that it came from."""
    text = knowledge.vocabulary[word]
    if text in _NUMBER_WORDS:
        return True
    is_name = usual_forms(knowledge, word).get(text, 0) < 1 - _NAME_SHARE
    return is_name and text.partition("'")[0] != "i" and not document.holds(word)
