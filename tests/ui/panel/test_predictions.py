import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from keyboard_app.api.inspect import Prediction
from keyboard_app.models.followers import Source
from keyboard_app.session.field import Caret
from keyboard_app.ui.panel.predictions import gap_at


def words(tab):
    return [bar.word for bar in tab.list.bars]


@pytest.fixture
def taught(engine):
    for text in "how are you doing", "how are you", "how are they":
        engine.learn(text)


@pytest.mark.parametrize("text", ["|", "Thank you for |", "I went to the hos|", "It is done.|"])
def test_twenty_words_begin_as_the_strip_does(writer, show_tab, text):
    writer.open(text)
    tab = show_tab("Predictions")
    assert len(words(tab)) == 20
    assert words(tab)[:5] == writer.offers


def test_the_evidence_gives_the_counts_and_each_order(taught, writer, show_tab):
    writer.type("how are ")
    tab = show_tab("Predictions")
    assert words(tab)[0] == "you"
    assert dict(tab.list.bars[0].parts)[Source.TYPED] > 0
    assert sum(share for _, share in tab.list.bars[0].parts) == pytest.approx(1)
    tab.list.setCurrentRow(0)
    assert '"how are" you wrote "you" 2 times out of 3' in tab.evidence.counts.text()
    assert tab.evidence.orders.orders[-1] == pytest.approx(tab.predictions[0].probability, 1e-3)
    tab.list.setCurrentRow(words(tab).index("they"))
    assert "1 time out of 3" in tab.evidence.counts.text()


def test_a_double_click_inserts_and_nothing_moves_under_it(writer, show_tab):
    writer.type("Thank ")
    tab = show_tab("Predictions")
    word, viewport = words(tab)[15], tab.list.viewport()
    where = tab.list.visualItemRect(tab.list.item(15)).center()
    QTest.mouseClick(viewport, Qt.MouseButton.LeftButton, pos=where)
    assert tab.details.isHidden()
    QTest.mouseDClick(viewport, Qt.MouseButton.LeftButton, pos=where)
    assert writer.text == f"Thank {word} |"
    assert writer.editor.hasFocus()


def test_the_keys_alone_select_insert_and_leave(writer, show_tab):
    writer.type("Thank ")
    tab = show_tab("Predictions")
    second = words(tab)[1]
    writer.window.panel.tabs.setFocus()
    writer.press("Tab", "Down")
    assert second in tab.evidence.title.text()
    writer.press("Return")
    assert writer.text == f"Thank {second} |"
    tab.list.setFocus()
    writer.press("Esc")
    assert QApplication.focusWidget() is writer.editor


def test_typing_closes_the_evidence_but_learning_does_not(writer, show_tab):
    writer.type("Hello there. Thank ")
    tab = show_tab("Predictions")
    tab.list.setCurrentRow(0)
    writer.leave_alone()
    assert show_tab("Predictions").details.isVisible()
    writer.type("g")
    assert show_tab("Predictions").details.isHidden()


def test_a_selected_word_is_judged_from_both_sides_and_replaced(writer, show_tab, engine):
    writer.open("I got a letter from my bank|")
    writer.editor.select(16, 18)
    tab = show_tab("Predictions")
    assert tab.title.text() == "In place of “from”"
    assert words(tab) == [s.text for s in engine.suggest("I got a letter ", 20, " my bank")]
    tab.list.setCurrentRow(words(tab).index("to"))
    tab.insert.click()
    assert writer.text == "I got a letter to| my bank"


def test_a_longer_selection_lists_nothing(writer, show_tab):
    writer.open("two words|")
    writer.press("Ctrl+A")
    assert words(show_tab("Predictions")) == []


@pytest.mark.parametrize("action", ["forget", "block"])
def test_a_word_leaves_both_lists_at_once(writer, show_tab, engine, action):
    engine.learn("We met Zorvan today.")
    writer.type("Zor")
    tab = show_tab("Predictions")
    tab.list.setCurrentRow(words(tab).index("Zorvan"))
    getattr(tab, action).click()
    assert "Zorvan" not in writer.offers
    assert "Zorvan" not in words(show_tab("Predictions"))


def test_the_assist_joins_the_legend_once_it_has_a_say(writer, show_tab, engine, monkeypatch):
    assert show_tab("Predictions").legend.labels[Source.ASSIST].isHidden()
    refined = [Prediction("you", 0.5, {Source.GENERAL: 0.25, Source.ASSIST: 0.25})]
    monkeypatch.setattr(engine.inspect, "predictions", lambda *_: refined)
    writer.type("Thank ")
    tab = show_tab("Predictions")
    assert tab.legend.labels[Source.ASSIST].isVisible()
    assert dict(tab.list.bars[0].parts)[Source.ASSIST] == 0.5


@given(st.text(max_size=20), st.text(max_size=20), st.text("ab' é", max_size=4))
def test_a_gap_keeps_the_text_on_each_side(before, after, selected):
    if gap := gap_at(Caret(before, after, selected)):
        assert before.startswith(gap.before.rstrip(" "))
        assert after.endswith(gap.after)
