"""Carries a suggestion on for as long as the user's own writing leaves little doubt."""

from dataclasses import replace
from itertools import groupby

from keyboard_app.models.document import Document
from keyboard_app.models.followers import Context, Followers
from keyboard_app.models.mixture import layers
from keyboard_app.models.personal import PersonalModel
from keyboard_app.prediction.suggester import Ranking, Suggester
from keyboard_app.text.symbols import FIRST_WORD, HYPHEN, SIGNS

MAX_WORDS = 8
_MIN_CONFIDENCE = 0.75
_DOUBT = (8, 6, 5, 4)  # by the context's length: c uses are trusted c² / (c² + doubt)
_MIN_WORDS = 2
_MIN_WORDS_ONCE_TYPING = 4  # a short phrase that turns up mid-word is usually another word's
_NAME_SHARE = 0.2


def phrase(suggester: Suggester, ranking: Ranking) -> str:
    """The first suggestion and what surely follows it, or "" if too little does."""
    model, position, first = suggester.model, ranking.position, ranking.suggestions[0]
    document = position.distribution.document
    context = (*document.context, ranking.words[0])
    # Once the word is begun, the longer minimum already guards against a wrong first word.
    confidence = first.probability**0.5 if ranking.typed else first.probability
    text, words = first.text, 1
    while words < MAX_WORDS and confidence >= _MIN_CONFIDENCE:
        symbol, certainty = _surest(model, context)
        confidence *= certainty
        if confidence < _MIN_CONFIDENCE:
            break
        if symbol >= FIRST_WORD:
            restraint = suggester.restraint(document, context, f"{position.before}{text} ")
            here = replace(position, restraint=restraint)
            if not suggester.may_offer(here, symbol) or _is_detail(model, symbol, document):
                break
            text += " " * (context[-1] != HYPHEN) + model.usual_form(symbol)
            words += 1
        elif len(SIGNS[symbol]) == 1:
            text += SIGNS[symbol]
        else:
            break  # a number, a secret, or the next sentence
        context = (*context, symbol)
    enough = _MIN_WORDS_ONCE_TYPING if ranking.typed else _MIN_WORDS
    return text.removesuffix("-") if words >= enough else ""


def _surest(model: PersonalModel, context: Context) -> tuple[int, float]:
    """The usual follower of the longest context met, and the best evidence for it at any length."""
    by_length = groupby(layers(model, context), lambda layer: len(layer.context))
    levels = [[layer.followers for layer in group] for _, group in by_length]
    if not levels:
        return 0, 0.0
    favourites = [int(each.symbols[each.weights.argmax()]) for each in levels[-1]]
    symbol = max(favourites, key=lambda favourite: _uses(levels[-1], favourite))
    certainty = 0.0
    for level, doubt in zip(levels, _DOUBT, strict=False):
        uses, total = _uses(level, symbol), sum(each.discounted[2] for each in level)
        certainty = max(certainty, uses / total * uses**2 / (uses**2 + doubt))
    return symbol, certainty


def _uses(sources: list[Followers], symbol: int) -> float:
    return sum(
        float(each.weights[at]) for each in sources if (at := each.place(symbol)) is not None
    )


def _is_detail(model: PersonalModel, word: int, document: Document) -> bool:
    """A number or a name, which belongs to the letter that it came from."""
    text = model.vocabulary[word]
    if text in model.pack.writing.number_words:
        return True
    is_name = model.usual_forms(word).get(text, 0) < 1 - _NAME_SHARE
    is_pronoun = text.partition("'")[0] in model.pack.writing.capital_pronouns
    return is_name and not is_pronoun and not document.holds(word)
