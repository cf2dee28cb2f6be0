import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QLabel, QLineEdit, QPlainTextEdit

TITLES = ["Learned", "Review", "Dictionary", "Blocked", "Abbreviations", "Corpora", "Profile"]


@pytest.fixture
def page(writer, tools, qtbot):
    def page(title):
        writer.choose("My words")
        qtbot.waitUntil(tools.my_words.isActiveWindow)
        tools.my_words.tabs.setCurrentIndex(TITLES.index(title))
        return tools.my_words.page

    return page


def listed(page):
    return [cells[0] for cells in page.table.rows]


def test_learned_words_are_searched_and_forgotten(writer, page, engine, settle, notes, qtbot):
    engine.import_corpus(notes)
    writer.type("I know Zorvan well. Zor")
    learned = page("Learned")
    assert ("Zorvan", "1", "1") in learned.table.rows
    assert not learned.forget.isEnabled()
    learned.search.setFocus()
    writer.type("zorv")
    qtbot.waitUntil(lambda: listed(learned) == ["Zorvan"])
    writer.press("Tab", "Tab")
    learned.forget.click()
    assert "Zorvan" not in writer.offers
    settle()
    assert "Zorvan" not in writer.offers
    assert listed(learned) == []
    assert learned.dialog.message.text() == "Forgot “Zorvan”"


def test_forgetting_many_words_asks_first(page, engine, settle, answering):
    engine.learn("Red apples")
    learned = page("Learned")
    learned.table.selectAll()
    with answering("Enter"):
        learned.forget.click()
    assert not learned.dialog.runner.busy
    with answering("Forget"):
        learned.forget.click()
    settle()
    assert listed(learned) == []


def test_one_click_keeps_one_word(page, engine):
    engine.learn("It is becuase they recieve it.")
    review = page("Review")
    assert listed(review) == ["becuase", "recieve"]
    where = review.table.visualRect(review.table.model().index(0, 1)).center()
    where = review.table.viewport().mapTo(review.dialog, where)
    QTest.mouseDClick(review.dialog.windowHandle(), Qt.MouseButton.LeftButton, pos=where)
    assert (engine.words.dictionary(), listed(review)) == (["becuase"], ["recieve"])


@pytest.mark.parametrize("title", ["Dictionary", "Blocked"])
def test_a_list_is_edited_with_the_keys(writer, page, engine, title):
    words, read = page(title), getattr(engine.words, title.lower())
    words.entry.setFocus()
    writer.type("Zorvan\nQuillon\n")
    assert listed(words) == read() == ["Quillon", "Zorvan"]
    writer.type("two <b>words\n")
    assert words.dialog.message.text() == "“two <b>words” is not a single word."
    assert words.entry.text() == "two <b>words"
    words.entry.setText("ZOR")
    writer.press("Tab", "Tab", "Tab", "Space")
    assert read() == ["Quillon"]
    assert words.dialog.isVisible()


def test_blocking_shows_in_the_strip_at_once(writer, page):
    writer.open("Thank |")
    blocked = page("Blocked")
    blocked.entry.setText("you")
    blocked.add.click()
    assert "you" not in writer.offers


def test_an_abbreviation_keeps_its_lines(writer, page, engine):
    writer.open("addr|")
    text = "12\u00a0<b>High</b> St\nSmith & Sons"
    abbreviations = page("Abbreviations")
    abbreviations.short.setFocus()
    writer.type(f"addr\n{text}\t")
    writer.press("Space")
    assert engine.words.abbreviations() == {"addr": text}
    assert writer.pane.session.view.candidates[0].text == text
    abbreviations.table.selectRow(0)
    abbreviations.remove.click()
    assert engine.words.abbreviations() == {}
    abbreviations.save.click()
    assert engine.words.abbreviations() == {"addr": text}


def test_a_recurring_block_becomes_an_abbreviation_once_its_number_is_put_in(writer, page, engine):
    assert page("Abbreviations").adopt.isHidden()
    for _ in range(3):
        engine.learn("Kind regards,\nPriya Raman\nTel: 020 7946 0958")
    abbreviations = page("Abbreviations")
    abbreviations.reload()
    assert abbreviations.recurring.rows == [("Kind regards, ⏎ Priya Raman ⏎ Tel: …", "3")]
    abbreviations.adopt.click()
    writer.type("sig")
    abbreviations.save.click()
    assert engine.words.abbreviations() == {}
    writer.type("020 7946 0958")
    abbreviations.save.click()
    assert engine.words.abbreviations() == {"sig": "Kind regards,\nPriya Raman\nTel: 020 7946 0958"}
    assert abbreviations.recurring.isHidden()


def test_a_corpus_is_switched_refreshed_and_removed(writer, page, engine, settle, answering, notes):
    engine.import_corpus(notes)
    writer.open("Zor|")
    corpora = page("Corpora")
    corpora.table.selectRow(0)
    corpora.switch.click()
    settle()
    assert (corpora.table.rows[0][-1], corpora.switch.accessibleName()) == ("Off", "Switch on")
    assert "Zorvan" not in writer.offers
    notes.write_text("Zorvan sails.")
    corpora.switch.click()
    corpora.refresh.click()
    settle()
    assert corpora.table.rows[0][1] == "2"
    assert "Zorvan" in writer.offers
    notes.unlink()
    corpora.refresh.click()
    settle()
    assert "is gone" in writer.window.profile_tools.banner.report.text()
    with answering("Remove"):
        corpora.remove.click()
    settle()
    assert listed(corpora) == []


def test_export_erase_and_restore(writer, page, engine, settle, answering, pick, tmp_path):
    writer.type("We met Zorvan today.")
    writer.pane.zoom(3)
    size = writer.editor.font().pointSize()
    writer.open("Zor|")
    profile = page("Profile")
    assert profile.folder.text() == str(engine.profile.folder)
    pick(tmp_path / "backup.keyboard")
    profile.export.click()
    with answering("Enter"):
        profile.erase.click()
    settle()
    assert "Zorvan" in writer.offers
    with answering("Erase everything"):
        profile.erase.click()
    settle()
    assert "Zorvan" not in writer.offers
    assert writer.editor.font().pointSize() < size
    with answering("Replace"):
        profile.restore.click()
    settle()
    assert "Zorvan" in writer.offers
    assert writer.editor.font().pointSize() == size


def test_restoring_another_kind_of_file_changes_nothing(
    page, engine, settle, answering, pick, notes
):
    engine.words.add("Zorvan")
    profile = page("Profile")
    pick(notes)
    with answering("Replace"):
        profile.restore.click()
    settle()
    assert profile.dialog.message.text() == f"{notes} is damaged, or is not an exported profile."
    assert engine.words.dictionary() == ["Zorvan"]


def test_controls_are_named_and_labels_are_literal(page):
    for title in TITLES:
        shown = page(title)
        for kind in QAbstractButton, QAbstractItemView, QLineEdit, QPlainTextEdit:
            for control in shown.findChildren(kind):
                if control.isVisible() and not control.inherits("QHeaderView"):
                    assert control.accessibleName(), (title, control)
        labels = [each for each in shown.findChildren(QLabel) if not each.buddy()]
        assert {each.textFormat() for each in labels} == {Qt.TextFormat.PlainText}


def test_many_words_are_blocked_in_the_background(page, engine, settle):
    engine.learn("one two three four five six seven")
    learned = page("Learned")
    learned.table.selectAll()
    learned.block.click()
    assert learned.dialog.working.isVisible()
    settle()
    assert len(engine.words.blocked()) == 7
    assert learned.dialog.message.text() == "Blocked 7 words"


@pytest.mark.parametrize("height", [240, 400, 460])
def test_in_a_low_dialog_the_page_scrolls_and_nothing_overlaps(writer, page, qtbot, height):
    writer.type("Kind regards from all of us at Holloway House.\n" * 4)
    abbreviations = page("Abbreviations")
    dialog = abbreviations.dialog
    dialog.resize(dialog.width(), height)
    qtbot.wait(20)
    assert abbreviations.recurring.isVisible()
    assert abbreviations.text.geometry().bottom() < abbreviations.save.geometry().top()
    abbreviations.dialog.tabs.setCurrentIndex(TITLES.index("Blocked"))
    qtbot.wait(20)
    assert height == 240 or not dialog.tabs.currentWidget().verticalScrollBar().isVisible()
