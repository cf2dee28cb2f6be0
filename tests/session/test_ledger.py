from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.session.ledger import Ledger
from keyboard_app.session.offsets import Excerpt
from keyboard_app.session.spans import Change
from keyboard_app.text.tokens import Kind, scan


class Writing:
    """A plain string, its ledger, and the 3-grams that the ledger's updates add up to."""

    def __init__(self):
        self.text = ""
        self.ledger = Ledger(self._read)
        self.grams = Counter()

    def _read(self, start, end):
        start = max(start, 0)
        return Excerpt(self.text[start:end], start)

    def edit(self, added, at=None, removed=0, typed=True):
        at = len(self.text) if at is None else at
        self.text = self.text[:at] + added + self.text[at + removed :]
        self.ledger.follow(Change(at, removed, len(added)), typed)

    def replace(self, old, new):
        self.edit(new, self.text.index(old), len(old))

    def settle(self, caret=None):
        settlement = self.ledger.settle(caret)
        for update in settlement.unlearn:
            self.grams.subtract(grams(update.text, update.before))
        for update in settlement.learn:
            self.grams.update(grams(update.text, update.before))
        return settlement

    @property
    def words(self):
        return sorted(gram[-1] for gram in self.grams.elements())


def grams(text, before=""):
    tokens = [token for token in scan(before + text) if token.kind is not Kind.MARK]
    return [
        tuple(token.text for token in tokens[max(at - 2, 0) : at + 1])
        for at, token in enumerate(tokens)
        if token.start >= len(before) and token.kind is Kind.WORD
    ]


def test_a_sentence_waits_until_it_is_finished_and_left_alone():
    writing = Writing()
    writing.edit("One done. Two not")
    assert not writing.settle(caret=17).learn
    writing.settle(caret=17)
    assert writing.words == ["One", "done"]
    writing.settle()
    assert writing.words == ["One", "Two", "done", "not"]
    assert writing.ledger.is_settled


def test_earlier_sentences_settle_while_typing_goes_on():
    writing = Writing()
    writing.edit("Dear Sam,\nI am")
    writing.settle(caret=14)
    writing.edit(" here")
    writing.settle(caret=19)
    assert writing.words == ["Dear", "Sam"]


def test_a_correction_redoes_only_the_words_that_it_bears_on():
    writing = Writing()
    writing.edit("We had a good time at the old house by the lake.")
    writing.settle()
    writing.replace("good", "fine")
    settlement = writing.settle()
    assert [update.text for update in settlement.unlearn] == ["good time at the old "]
    assert [update.text for update in settlement.learn] == ["fine time at the old "]


def test_pasted_words_are_not_even_context():
    writing = Writing()
    writing.edit("Private matters stay private.", typed=False)
    writing.edit(" very much", at=28)
    (update,) = writing.settle().learn
    assert (update.text, update.before) == ("very much. ", "\ufffc ")


def test_a_secret_finished_later_is_taken_back():
    writing = Writing()
    writing.edit("Write to bob.")
    writing.settle()
    writing.edit("smith@example.org")
    writing.settle()
    assert writing.words == ["Write", "to"]


def test_a_secret_is_known_by_a_pasted_label_or_ending():
    writing = Writing()
    writing.edit("password: \n@example.org", typed=False)
    writing.edit("bob", at=11)
    writing.edit("tulip", at=10)
    assert not writing.settle().learn


def test_clearing_whole_sentences_keeps_their_counts_but_a_cut_into_one_does_not():
    writing = Writing()
    writing.edit("One two. Three four. Five six.")
    writing.settle()
    writing.ledger.release(4, 21, everything=False)
    writing.edit("", at=4, removed=17)
    writing.settle()
    assert writing.words == ["Five", "One", "Three", "four", "six"]


PIECES = st.sampled_from(["cat ", "a", "dog. ", "\n", " ", "Big", ", ", "7 ", "the end. "])


@given(st.lists(st.tuples(st.integers(0, 60), st.integers(0, 4), PIECES, st.integers(0, 3))))
def test_however_it_was_edited_the_final_text_is_what_was_learned(steps):
    writing = Writing()
    writing.edit("Far more text than one edit can reach. " * 35)
    for at, removed, piece, then in steps:
        at = min(at if removed % 2 else 25 * at, len(writing.text))
        writing.edit(piece, at, min(removed, len(writing.text) - at))
        if then < 2:
            writing.settle(at if then else None)
    writing.settle()
    at_once = Writing()
    at_once.edit(writing.text)
    at_once.settle()
    assert {gram: n for gram, n in writing.grams.items() if n} == at_once.grams
