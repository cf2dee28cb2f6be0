"""How a word is usually written: paris or Paris, iphone or iPhone."""

from collections import defaultdict

from keyboard_app.models.knowledge import Knowledge
from keyboard_app.models.unigrams import CAPITAL_PRIOR_USES

NEVER_LOWER = 0.96  # above this share, lower case is a mistake that should not be learned
FIRST_WORD_VOTE = 0.01  # a sentence's first word shows little, but may be all there is

Votes = dict[str, float]


def usual_forms(knowledge: Knowledge, word: int) -> Votes:
    """The share of each way of writing the word inside a sentence."""
    base, text = knowledge.base, knowledge.vocabulary[word]
    if text in knowledge.lists.dictionary and word >= base.size:
        return {knowledge.lists.dictionary[text]: 1.0}
    votes: Votes = defaultdict(float)
    share = 0.0
    if word < base.size:
        share = float(base.capital_share[word])
        votes[base.capital_forms[word]] += CAPITAL_PRIOR_USES * share
        votes[text] += CAPITAL_PRIOR_USES * (1 - share)
    for form, inside, first in knowledge.typed.forms(text) + knowledge.imported.forms(word):
        if form != text or share < NEVER_LOWER:
            votes[form] += inside + FIRST_WORD_VOTE * first * (word >= base.size)
    total = sum(votes.values())
    return {form: count / total for form, count in votes.items() if count}


def usual_form(knowledge: Knowledge, word: int) -> str:
    votes = usual_forms(knowledge, word)
    return max(votes, key=votes.__getitem__, default=knowledge.vocabulary[word])
