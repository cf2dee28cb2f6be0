import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.session.field import Caret
from keyboard_app.ui.panel.sentence import sentence_at


def perplexity(tab):
    return float(tab.perplexity.text().split()[-1].replace(",", ""))


@pytest.fixture
def scored(show_tab, qtbot):
    def scored():
        tab = show_tab("Sentence")
        qtbot.waitUntil(lambda: not tab.timer.isActive())
        return tab

    return scored


@pytest.mark.parametrize(
    ("text", "sentence", "start"),
    [
        ("|", "", ""),
        ("One here. Two |there. Three.", "Two there. ", "Two "),
        ("One here. |Two there.", "Two there.", ""),
        ("One here. |", "One here. ", "One here. "),
        ("A heading\nThe te|xt\nMore", "The text", "The te"),
    ],
)
def test_the_sentence_at_the_caret(text, sentence, start):
    assert sentence_at(Caret(*text.split("|"))) == (sentence, start)


@given(st.text("aB .\n😀'", max_size=40), st.text("aB .\n😀'", max_size=40))
def test_the_start_is_what_stands_before_the_caret(before, after):
    sentence, start = sentence_at(Caret(before, after))
    assert sentence.startswith(start)
    assert before.endswith(start)


def test_the_chart_and_total_are_the_score_commands(writer, scored, engine):
    sentence = "Machine learning isn't fun, or well-known in 2020."
    writer.open(f"Hello there. {sentence}|")
    tab, score = scored(), engine.inspect.score(sentence)
    assert [bar.word for bar in tab.chart.bars] == [word for word, _ in score.words]
    assert f"Perplexity: {score.perplexity:,.1f}" in tab.perplexity.text()


def test_the_score_follows_editing_and_learning(writer, scored, engine):
    writer.open("It is not borin|")
    unfinished = perplexity(scored())
    writer.editor.session.type_text("g")
    finished = perplexity(scored())
    engine.learn("It is not boring")
    writer.window.refresh()
    assert unfinished > finished > perplexity(scored())


def test_a_sentence_is_inserted_only_on_request_and_not_learned(writer, scored, engine):
    writer.open("Hello there.|")
    generator = scored().generator
    assert not generator.go_on.isEnabled()
    generator.new.click()
    sentence = generator.result.toPlainText()
    assert (bool(sentence), writer.text) == (True, "Hello there.|")
    generator.insert.click()
    assert writer.text == f"Hello there. {sentence}|"
    writer.leave_alone()
    assert engine.words.typed_total() == 0


def test_it_continues_from_the_users_text_alone(writer, scored, engine):
    writer.open("Purple otters|")
    generator = scored().generator
    generator.material.setCurrentText("From your text alone")
    generator.go_on.click()
    assert "no text of yours" in generator.result.placeholderText()
    assert not generator.insert.isEnabled()
    engine.learn("Purple otters juggle quietly.")
    generator.go_on.click()
    generator.insert.click()
    assert writer.text == "Purple otters juggle quietly.|"


def test_a_continuation_is_dropped_when_the_caret_moves(writer, scored):
    writer.open("I think that |")
    scored().generator.go_on.click()
    writer.editor.session.type_text("we")
    assert not scored().generator.insert.isEnabled()


def test_a_sentence_is_less_perplexing_than_its_words_shuffled(writer, scored):
    writer.open("machine learning is fun and is not boring")
    in_order = perplexity(scored())
    writer.open("boring is not learning and fun machine is")
    assert in_order < perplexity(scored())
