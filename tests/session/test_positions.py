from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.session import tally
from keyboard_app.session.offsets import Excerpt, units
from keyboard_app.session.passages import PASSAGE, has_unbroken_run, passages
from keyboard_app.session.spans import Change, Spans
from keyboard_app.text.tokens import count_words

EDITS = st.lists(
    st.tuples(st.integers(0, 200), st.integers(0, 30), st.text("ab .\n", max_size=60)), max_size=12
)


@given(st.text("a😀é\n"), st.integers(0, 9))
def test_positions_count_utf16_units(text, start):
    excerpt = Excerpt(text, start)
    for index in range(len(text) + 1):
        position = start + len(text[:index].encode("utf-16-le")) // 2
        assert excerpt.position(index) == position == start + units(text[:index])
        assert excerpt.index(position) == index


@given(EDITS)
def test_spans_stay_on_their_characters(edits):
    marked, spans = [], Spans()
    for position, removed, text in edits:
        position = min(position, len(marked))
        change = Change(position, min(removed, len(marked) - position), len(text))
        marked[position : change.old_end] = [removed % 2 == 0] * len(text)
        spans = spans.after(change)
        if removed % 2 == 0:
            spans = spans.plus(position, change.new_end)
    assert [spans.covers(at, at + 1) for at in range(len(marked))] == marked


def test_the_tally_agrees_with_counting_afresh(monkeypatch):
    monkeypatch.setattr(tally, "PIECE", 8)

    @given(EDITS)
    def check(edits):
        text = ""
        counter = tally.Tally(lambda start, end: Excerpt(text[start:end], start))
        for position, removed, added in edits:
            position = min(position, len(text))
            change = Change(position, min(removed, len(text) - position), len(added))
            text = text[:position] + added + text[change.old_end :]
            counter.follow(change)
            for _ in range(removed):
                counter.count_a_piece()
        while counter.total is None:
            counter.count_a_piece()
        assert counter.total == count_words(text)

    check()


def test_a_key_in_a_long_document_has_only_a_piece_recounted():
    text, lengths = "one two three. " * 100_000, []

    def read(start, end):
        lengths.append(end - start)
        return Excerpt(text[start:end], start)

    counter = tally.Tally(read)
    counter.follow(Change(0, 0, len(text)))
    while counter.total is None:
        counter.count_a_piece()
    lengths.clear()
    text = "a " + text
    counter.follow(Change(0, 0, 2))
    counter.count_a_piece()
    assert counter.total == 300_001
    assert sum(lengths) < 2 * tally.PIECE


def test_passages_tile_a_paragraph_at_sentence_starts():
    paragraph = "This is one of many sentences. " * 400
    spans = passages(paragraph, 0, len(paragraph))
    assert "".join(paragraph[low:high] for low, high in spans) == paragraph
    assert all(paragraph[low:high].startswith("This") for low, high in spans)
    ((low, high),) = passages(paragraph, 5_300, 5_310)
    assert low <= 5_300 < high < low + 2 * PASSAGE


def test_only_a_very_long_run_is_unbroken():
    assert has_unbroken_run("start " + "x" * 5_000 + " end")
    assert not has_unbroken_run(("x" * 900 + " ") * 50)
