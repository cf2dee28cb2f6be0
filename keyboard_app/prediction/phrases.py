"""Carries a suggestion on for as long as the user's own writing makes that worth a key."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from keyboard_app.models.document import Document
from keyboard_app.models.personal import PersonalModel
from keyboard_app.models.writing import LONGEST_MATCH
from keyboard_app.prediction.continuation import PhraseWeights, Step, opens_paragraph, steps, surest
from keyboard_app.prediction.suggester import Ending, Position, Ranking, Suggester
from keyboard_app.text.details import NEW_LINE, NEW_PARAGRAPH, joined, spelt
from keyboard_app.text.symbols import COMMA, FIRST_WORD, NUMBER, SIGNS, START

MOST_SYMBOLS = 50
_HOPELESS = 0.17
_SHORT_MATCH, _LONG_MATCH = 6, 15  # symbols
_LEAST_KEYS_ONCE_TYPING, _MOST_KEYS = 3, 10
_NAME_SHARE = 0.2
_MARK_KEYS = 2  # a mark costs a key, and so does the space after it


def phrase(suggester: Suggester, ranking: Ranking) -> str:
    """The first suggestion and what likely follows, cut where it should save most keys."""
    position, first, word = ranking.position, ranking.suggestions[0], ranking.words[0]
    tuned = suggester.model.pack.tuned(PhraseWeights)
    if first.probability < _HOPELESS:
        return ""
    if first.text not in position.endings:  # it is the same at each letter, so does not flicker
        position.endings[first.text] = max(
            _endings(suggester, position, word, first.text),
            key=lambda each: each.confidence**tuned.caution * each.keys,
            default=None,
        )
    best = position.endings[first.text]
    if best is None or (ranking.typed and best.keys < _LEAST_KEYS_ONCE_TYPING):
        return ""
    worth = best.confidence * (1 + tuned.key_worth * min(best.keys - 1, _MOST_KEYS))
    matched = min(max(best.matched, _SHORT_MATCH), _LONG_MATCH)
    worth *= (matched / _SHORT_MATCH) ** tuned.match_worth
    least = tuned.least_once_typing if ranking.typed else tuned.least_worth
    # Once the word is begun, the higher minimum already guards against a wrong first word.
    needed = (least / worth) ** (2 if ranking.typed else tuned.first_word)
    if needed > 1 or (
        first.probability < needed and tuned.habit * _habit(suggester, position, word) < needed
    ):
        return ""
    return best.text.upper() if position.distribution.document.is_shouted else best.text


def _habit(suggester: Suggester, position: Position, word: int) -> float:
    """The first word's chance by the matches, which take to a habit sooner than the mixture."""
    context = position.distribution.document.leading(LONGEST_MATCH)
    step = surest(suggester.model, tuple(context.tolist()))
    return step.certainty if step and step.symbol == word else 0


def _endings(suggester: Suggester, position: Position, word: int, text: str) -> Iterator[Ending]:
    model, document = suggester.model, position.distribution.document
    context = (*document.leading(LONGEST_MATCH).tolist(), word)
    is_inside_line = bool(position.before.rpartition("\n")[2].strip())
    if position.opens_sentence and is_inside_line and opens_paragraph(model, context):
        return  # a closing is not run on to the last sentence
    pieces, confidence, keys, words, matched = [f" {text} "], 1.0, 0, 1, 0
    for step in islice(steps(model, context), MOST_SYMBOLS):
        confidence *= step.certainty
        matched = matched or step.matched
        # A corpus from the first release has no line breaks, but only one ends a sentence so.
        ends_line = step.form == SIGNS[START] and (
            context[-1] == COMMA or context[-1] >= FIRST_WORD
        )
        piece = spelt(NEW_LINE if ends_line else step.form)
        if confidence < _HOPELESS or piece is None:
            return
        if step.form == NEW_PARAGRAPH and context[-1] != COMMA:
            return  # the end of a block, and perhaps of the letter
        if context[-1] == START and model.pack.is_greeting(step.symbol):
            return  # imported text has no blank lines to tell that by
        if context[-1] == START and step.symbol == _first_of_last_sentence(context):
            return  # a line that was written many times over would go round and round
        if not step.never_varies and _is_detail(model, step, document):
            return
        if step.symbol >= FIRST_WORD:
            before = position.before + joined([*pieces, " a "])[:-1]
            here = replace(position, restraint=suggester.restraint(document, context, before))
            if not suggester.may_offer(here, step.symbol):
                return
        pieces.append(piece)
        context = (*context, step.symbol)
        words += step.symbol >= FIRST_WORD or step.symbol == NUMBER
        keys += _keys(step)
        # It does not end on a line break, a hyphen, a dash or an opening bracket.
        is_closing = piece.endswith(" ") and not piece.startswith(" ")
        if words > 1 and (is_closing or step.symbol >= FIRST_WORD or step.symbol == NUMBER):
            yield Ending(joined(pieces), confidence, keys, matched)


def _first_of_last_sentence(context: tuple[int, ...]) -> int | None:
    firsts = [symbol for before, symbol in pairwise(context) if before == START]
    return firsts[-1] if firsts else None


def _keys(step: Step) -> int:
    """What it would cost without the phrase."""
    if step.symbol == START:
        return 0
    return 1 if step.symbol >= FIRST_WORD else _MARK_KEYS


def _is_detail(model: PersonalModel, step: Step, document: Document) -> bool:
    """A number or a name, which may belong to the letter that it came from."""
    if step.symbol < FIRST_WORD:
        return step.symbol == NUMBER
    text, writing = model.vocabulary[step.symbol], model.pack.writing
    if text in writing.number_words:
        return True
    if document.holds(step.symbol) or text.partition("'")[0] in writing.capital_pronouns:
        return False
    if writing.capital_nouns and step.symbol in model.lexicon:
        return False
    return model.usual_forms(step.symbol).get(text, 0) < 1 - _NAME_SHARE
