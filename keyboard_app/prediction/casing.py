"""Chooses the letter case in which a word is offered."""

from collections import defaultdict

from keyboard_app.models.document import Document
from keyboard_app.models.forms import FIRST_WORD_VOTE, NEVER_LOWER, Votes, usual_forms
from keyboard_app.models.knowledge import Knowledge
from keyboard_app.text.case import match_case

# Votes, where all that the profile knows has 1.
_DOCUMENT_VOTE, _SAME_PHRASE_VOTE, _TITLE_VOTE = 0.6, 3.0, 1.0
_HONORIFIC_VOTE = 20.0
_HONORIFICS = frozenset({"mr", "mrs", "ms", "mx", "dr", "prof"})
_SHIFT_SKIPPED = 0.1  # how often a name is begun without its capital
_PLAIN = 0.04  # a smaller share of capitals than this is noise
_SMALL_WORD = 5e-4  # words as frequent as this stay small in titles


def forms_here(knowledge: Knowledge, word: int, document: Document) -> Votes:
    """Votes for each form at the caret."""
    base, text = knowledge.base, knowledge.vocabulary[word]
    in_base = word < base.size
    in_title = _in_title(knowledge, document) and in_base and base.frequency[word] < _SMALL_WORD
    is_plain = knowledge.unigrams.capital_share.item(word) < _PLAIN
    if is_plain and not in_title and word not in document.capitalised:
        return {text: 1.0}  # most words, and much quicker
    votes: Votes = defaultdict(float, usual_forms(knowledge, word))
    for form, inside, same_phrase in document.forms(word):
        if in_base and form == text and base.capital_share[word] > NEVER_LOWER:
            continue
        if inside:
            votes[form] += _SAME_PHRASE_VOTE if same_phrase else _DOCUMENT_VOTE
        elif not in_base:
            votes[form] += FIRST_WORD_VOTE
    if in_base and base.capital_share[word] > _PLAIN and _after_honorific(knowledge, document):
        votes[base.capital_forms[word]] += _HONORIFIC_VOTE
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


def _after_honorific(knowledge: Knowledge, document: Document) -> bool:
    return knowledge.vocabulary[knowledge.base.history(document.context)[1]] in _HONORIFICS


def _in_title(knowledge: Knowledge, document: Document) -> bool:
    """After an everyday word with a capital, such as "United", the next tends to have one too."""
    previous, base = document.context[-1], knowledge.base
    return document.after_title_word and previous < base.size and base.capital_share[previous] < 0.5
