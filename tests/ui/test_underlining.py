import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QToolTip

from keyboard_app.ui.widgets.theme import colours


def point_at(writer, position):
    local = writer.editor.cursorRect(writer.editor.cursor_over(position, position)).center()
    return local, writer.editor.viewport().mapToGlobal(local)


def right_click(writer, position):
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, *point_at(writer, position))
    QApplication.sendEvent(writer.editor.viewport(), event)


def columns_painted(writer, colour):
    assert writer.marks
    image = writer.editor.viewport().grab().toImage()
    wanted = colour.getRgb()
    return {
        x
        for x in range(image.width())
        for y in range(writer.editor.cursorRect().bottom() + 3)
        if max(abs(a - b) for a, b in zip(image.pixelColor(x, y).getRgb(), wanted, strict=True))
        < 70
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("😀😀 teh cat", ["teh"]),
        ("Doesn’t you’ve doesn't ", []),
        ("see https://example.org/qwzx or bob@example.org teh ", ["teh"]),
        ("short-term sun-dreid ", ["dreid"]),
    ],
)
def test_what_is_underlined(writer, text, expected):
    writer.type(text)
    assert writer.underlined == expected


def test_a_word_is_not_underlined_until_it_is_left(writer):
    writer.type("mistak")
    assert writer.underlined == []
    writer.type(" ")
    assert writer.underlined == ["mistak"]
    writer.press("Left", "Left")
    assert writer.underlined == ["mistak"]


def test_an_impossible_start_is_underlined_at_once_and_explained(writer):
    writer.type("qwal")
    assert writer.underlined == ["qwal"]
    assert "quality" in map(str.lower, writer.offers)
    event = QHelpEvent(QEvent.Type.ToolTip, *point_at(writer, 2))
    QApplication.sendEvent(writer.editor.viewport(), event)
    tip = QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
    QToolTip.hideText()
    assert "qw" in tip
    assert "qu" in tip


def test_right_click_corrects_and_leaves_the_caret_where_it_was(writer):
    writer.type("😀😀 teh cat")
    right_click(writer, 6)
    writer.choose("the")
    assert writer.text == "😀😀 the cat|"
    assert writer.underlined == []


@pytest.mark.parametrize("entry", ["Ignore", "Add to dictionary"])
def test_right_click_can_clear_a_word(writer, entry):
    writer.type("a becuase b becuase ")
    right_click(writer, 4)
    writer.choose(entry)
    assert writer.underlined == []
    assert ("becuase" in writer.engine.words.dictionary()) == (entry != "Ignore")


def test_correcting_with_keys_alone(writer, qtbot):
    writer.type("I recieve a letter form my bank. It is wierd. ")
    writer.press("F7")
    qtbot.waitUntil(lambda: writer.editor.session.caret().selected == "recieve")
    writer.press("Tab", "F7")
    qtbot.waitUntil(lambda: writer.editor.session.caret().selected == "form")
    writer.take("from")
    writer.press("F7")
    qtbot.waitUntil(lambda: writer.editor.session.caret().selected == "wierd")
    writer.press("Ctrl+I", "F7")
    qtbot.waitUntil(lambda: "No misspellings" in writer.window.status.currentMessage())
    assert writer.editor.text() == "I receive a letter from my bank. It is wierd. "


def test_the_two_underlines_differ(writer):
    writer.type("I got a letter form my bank ")
    assert [(mark.misspelling.word, mark.misspelling.misplaced) for mark in writer.marks] == [
        ("form", True)
    ]
    dots = columns_painted(writer, colours().doubt)
    writer.open("I got a letter frmo my bank ")
    wave = columns_painted(writer, colours().error)
    assert len(dots) < 0.8 * (max(dots) - min(dots)) < len(wave)


def test_the_underline_is_under_its_word_in_right_to_left_text(writer):
    writer.open("שלום I will recieve the letter from the bank")
    columns = columns_painted(writer, colours().error)
    left, right = (point_at(writer, position)[0].x() for position in (12, 19))
    assert abs(min(columns) - left) < 7
    assert abs(max(columns) - right) < 7


def test_a_language_without_a_pack_is_named_and_left_alone(writer):
    writer.open("Vorrei prenotare una camera per due persone con vista sul mare.")
    assert writer.underlined == []
    assert writer.window.status.language.text() == "Italian: spelling not checked ▾"


@pytest.mark.parametrize("between", ["\n", " "])
def test_only_the_text_in_view_is_checked(writer, between):
    writer.open("|" + between.join(["We did not recieve the letter that you sent."] * 1_000))
    assert 0 < len(writer.marks) < 100
    writer.press("Ctrl+End")
    assert 0 < len(writer.marks) < 100
    assert writer.marks[-1].end > writer.editor.length() - 50
    assert set(writer.underlined) == {"recieve"}


def test_the_next_misspelling_may_be_far_off(writer, qtbot):
    writer.open(
        "|" + "".join(f"Line {n} is quite all right.\n" for n in range(300)) + "A wierd one."
    )
    writer.press("F7")
    qtbot.waitUntil(lambda: writer.offers[:1] == ["weird"])


@pytest.mark.parametrize(
    ("text", "lefts", "expected"),
    [
        ("I recieve it", 6, "I receive| it"),
        ("😀 I recieve", 1, "😀 I receive|"),
        ("I got a letter form my bank ", 11, "I got a letter from| my bank "),
    ],
)
def test_inside_an_underlined_word_the_strip_corrects_it(writer, text, lefts, expected):
    writer.type(text)
    writer.press(*["Left"] * lefts)
    inside = writer.text
    assert writer.underlined
    writer.press("Tab")
    assert writer.text == expected
    writer.press("Ctrl+Z")
    assert writer.text == inside


def test_the_corrections_inside_a_word_are_those_of_f7_until_it_is_ignored(writer, qtbot):
    writer.open("I reci|eve it")
    assert writer.underlined == ["recieve"]
    corrections = writer.offers
    writer.press("F7")
    qtbot.waitUntil(lambda: writer.editor.session.caret().selected == "recieve")
    assert writer.offers == corrections
    writer.press("Right", "Left", "Left", "Left", "Ctrl+I")
    assert writer.underlined == []
    assert writer.offers != corrections


def test_the_end_of_an_underlined_word_is_still_completed(writer):
    writer.open("See you tomor| then")
    assert writer.underlined == ["tomor"]
    writer.press("Tab")
    assert writer.text == "See you tomorrow |then"


@pytest.mark.parametrize("key", ["Tab", "Left", "Backspace"])
def test_the_reason_goes_when_its_word_is_fixed_or_left(writer, qtbot, key):
    writer.open("|I recieve it")
    writer.press("F7")
    qtbot.waitUntil(lambda: bool(writer.window.status.currentMessage()))
    writer.press(key)
    assert not writer.window.status.currentMessage()


def test_typing_ends_no_misspellings_found_but_not_other_news(writer, qtbot):
    status = writer.window.status
    writer.press("F7")
    qtbot.waitUntil(lambda: "No misspellings" in status.currentMessage())
    writer.type("a")
    assert not status.currentMessage()
    writer.press("Ctrl+Shift+C")
    writer.type("b")
    assert "Copied" in status.currentMessage()
