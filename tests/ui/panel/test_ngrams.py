import pytest

from keyboard_app.ui.panel import counter, ngrams
from tests.probes import MARKUP

JOBS = "Good job brother\nIt was a difficult job\nThank you for this good job\n"


@pytest.fixture
def counted(show_tab, qtbot):
    """The tab, once the counting process has answered."""

    def counted():
        tab = show_tab("N-grams")
        qtbot.waitUntil(lambda: not tab.counter.busy, timeout=20_000)
        return tab

    return counted


def texts(table):
    return [cells[0] for cells in table.rows]


def test_words_and_characters_of_the_document(writer, counted, qtbot):
    writer.open("fine thank you|")
    tab = counted()
    assert tab.table.rows == [("fine thank", "1", "50%"), ("thank you", "1", "50%")]
    tab.view.setCurrentText("Characters")
    assert counted().summary.text() == "13 in all, 13 different."
    assert "e␣" in texts(tab.table)
    writer.open("AGCTTCGA|")
    tab.length.setCurrentText("3-grams")
    expected = ["AGC", "CGA", "CTT", "GCT", "TCG", "TTC"]
    qtbot.waitUntil(lambda: texts(tab.table) == expected, timeout=20_000)


def test_searching_sorting_and_neighbours(writer, counted, monkeypatch):
    monkeypatch.setattr(counter, "_PIECE", 7)
    writer.open(JOBS)
    tab = counted()
    assert tab.table.rows[0][:2] == ("good job", "2")
    for letters in "j", "jo", "job":
        tab.search.setText(letters)
    assert texts(counted().table) == ["good job", "difficult job", "job brother"]
    tab.table.horizontalHeader().sectionClicked.emit(0)
    assert texts(counted().table) == ["difficult job", "good job", "job brother"]
    tab.view.setCurrentText("Around a word")
    assert counted().before.rows == [("good", "2", "67%"), ("difficult", "1", "33%")]
    tab.search.setText("good")
    assert counted().after.rows == [("job", "2", "100%")]


def test_typing_and_corpora_are_counted_afresh_when_they_change(writer, counted, engine, tmp_path):
    engine.learn("red apples")
    path = tmp_path / f"{MARKUP}&notes.txt"
    path.write_text("green pears")
    engine.import_corpus(path)
    tab = counted()
    tab.view.setCurrentText("Characters")
    tab.source.setCurrentText("Your typing")
    assert texts(counted().table) == ["red apples"]
    tab.source.setCurrentText(path.name)
    assert texts(counted().table) == ["green pears"]
    path.write_text("ripe plums")
    engine.corpora.refresh(path.name)
    writer.pane.word_actions.changed.emit()
    assert texts(counted().table) == ["ripe plums"]
    engine.corpora.remove(path.name)
    writer.window.refresh()
    assert counted().source.currentText() == "This document"


def test_a_long_document_is_counted_again_only_on_request(writer, counted, monkeypatch):
    monkeypatch.setattr(ngrams, "LARGEST_FOLLOWED", 5)
    writer.open("fine thank|")
    tab = counted()
    writer.editor.session.type_text(" you")
    assert texts(counted().table) == ["fine thank"]
    assert tab.recount.isVisible()
    tab.recount.click()
    assert texts(counted().table) == ["fine thank", "thank you"]


def test_the_process_ends_with_the_tab_and_is_replaced_if_it_dies(writer, counted, show_tab):
    writer.open("fine thank you|")
    tab = counted()
    tab.counter.worker.process.kill()
    tab.search.setText("f")
    assert counted().table.rows == []
    tab.search.setText("fine")
    assert texts(counted().table) == ["fine thank"]
    process = tab.counter.worker.process
    show_tab("Predictions")
    assert process.wait(20) is not None


def test_similar_words(writer, counted):
    writer.open(JOBS + "|")
    tab = counted()
    tab.view.setCurrentText(ngrams.SIMILAR)
    tab.search.setText("father")
    assert texts(tab.similar)[0] == "mother"
    assert (tab.similar.isVisible(), tab.table.isVisible()) == (True, False)
    tab.search.setText("job")
    tab.view.setCurrentText(ngrams.AROUND)
    assert texts(counted().before) == ["good", "difficult"]
    assert tab.similar.isHidden()


def test_similar_words_and_neighbours_follow_the_caret_until_a_word_is_typed(writer, counted):
    writer.open(JOBS + "My father |")
    tab = counted()
    tab.view.setCurrentText(ngrams.SIMILAR)
    assert texts(tab.similar)[0] == "mother"
    writer.type("has a job")
    writer.press("Left")
    tab.view.setCurrentText(ngrams.AROUND)
    assert texts(counted().before)[0] == "good"
    writer.press("Ctrl+Home")
    assert texts(counted().after) == ["job"]
    tab.search.setText("thank")
    assert texts(counted().after) == ["you"]
