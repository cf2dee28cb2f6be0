"""Chooses the letter case in which a word is offered."""

from collections import defaultdict

from keyboard_app.models.document import Document
from keyboard_app.models.mixture import Distribution
from keyboard_app.models.personal import (
    FIRST_WORD_VOTE,
    NEVER_LOWER,
    PersonalModel,
    Votes,
)
from keyboard_app.text.case import match_case

# Votes, where all that the profile knows has 1.
_DOCUMENT_VOTE, _SAME_PHRASE_VOTE, _TITLE_VOTE = 0.6, 3.0, 1.0
_HONORIFIC_VOTE, _EVERYDAY_VOTE = 20.0, 1.5
_SHIFT_SKIPPED = 0.1  # how often a name is begun without its capital
_PLAIN = 0.04  # a smaller share of capitals than this is noise
_SMALL_WORD = 5e-4  # words as frequent as this stay small in titles


def forms_here(model: PersonalModel, word: int, distribution: Distribution) -> Votes:
    """Votes for each form at the caret."""
    lexicon, text, document = model.lexicon, model.vocabulary[word], distribution.document
    usual = 0 if document.opens_sentence else distribution.everyday.capital(word)
    is_listed = word in lexicon
    in_title = _in_title(model, document) and is_listed and lexicon.frequency[word] < _SMALL_WORD
    is_plain = model.unigrams.capital_share.item(word) < _PLAIN
    if is_plain and usual <= 0 and not in_title and word not in document.capitalised:
        return {text: 1.0}  # most words, and much quicker
    votes: Votes = defaultdict(float, model.usual_forms(word))
    for form, inside, same_phrase in document.forms(word):
        if is_listed and form == text and lexicon.capital_share[word] > NEVER_LOWER:
            continue
        if inside:
            votes[form] += _SAME_PHRASE_VOTE if same_phrase else _DOCUMENT_VOTE
        elif not is_listed:
            votes[form] += FIRST_WORD_VOTE
    if is_listed and lexicon.capital_share[word] > _PLAIN and _after_honorific(model, document):
        votes[lexicon.capital_forms[word]] += _HONORIFIC_VOTE
    if usual:
        form = distribution.everyday.capital_forms.get(word, text) if usual > 0 else text
        votes[form] += _EVERYDAY_VOTE * abs(usual)
    if in_title:
        votes[text.capitalize()] += _TITLE_VOTE
    return votes or {text: 1.0}


def choose_form(votes: Votes, typed: str, opens_sentence: bool) -> str:
    if typed and not opens_sentence and len(votes) > 1:
        if typed[0].isupper():
            votes = {form: n * (1 if form[0].isupper() else 0.01) for form, n in votes.items()}
        else:
            votes = {
                form: n * (_SHIFT_SKIPPED if form[0].isupper() else 1) for form, n in votes.items()
            }
    return match_case(max(votes, key=votes.__getitem__), typed, opens_sentence)


def _after_honorific(model: PersonalModel, document: Document) -> bool:
    return (
        model.vocabulary[model.ngrams.history(document.context)[1]] in model.pack.writing.honorifics
    )


def _in_title(model: PersonalModel, document: Document) -> bool:
    """After an everyday word with a capital, such as "United", the next tends to have one too."""
    previous, lexicon = document.context[-1], model.lexicon
    return (
        document.after_title_word and previous in lexicon and lexicon.capital_share[previous] < 0.5
    )
