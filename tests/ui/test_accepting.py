"""These keys in, this text out."""

import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from keyboard_app.text.obscenity import is_obscene

Held = Qt.KeyboardModifier


@pytest.mark.parametrize(
    ("opened", "keys", "expected"),
    [
        ("", "Tomo\t", "Tomorrow |"),
        ("", "TOMO\t", "TOMORROW |"),
        ("It rained. ", "tomo\t", "It rained. Tomorrow |"),
        ("Well ", "i'm\t", "Well I'm |"),
        ("See you on ", "monday\t", "See you on Monday |"),
        ("I live in ", "london\t", "I live in London |"),
        ("I like ", "readin\t.", "I like reading.|"),
        ("I like ", "readin\t ", "I like reading |"),
        ("I like ", "readin\t\n", "I like reading\n|"),
        ("My ", "daught\t's", "My daughter's|"),
        ("I like ", "readin\t-", "I like reading-|"),
        ("(I like ", "readin\t)", "(I like reading)|"),
        ("“I like ", "readin\t”", "“I like reading”|"),
        ('"I like ', 'readin\t"', '"I like reading"|'),
        ("I like ", "readin\t(", "I like reading (|"),
        ("", "3.5, e.g. bob.smith@", "3.5, e.g. bob.smith@|"),
        ("The weather pred|iction", "\t", "The weather prediction |"),
        ("I saw the |cat", "beautif\t", "I saw the beautiful |cat"),
        ("", "dont\t", "Don't |"),
        ("I ", "dont\t", "I don't |"),
        ("", "\t", "\t|"),
        ("Title\n", "\t\t", "Title\n\t\t|"),
        ("", "1.1\t", "1.1\t|"),
    ],
)
def test_typing(writer, opened, keys, expected):
    writer.open(opened)
    writer.type(keys)
    assert writer.text == expected


@pytest.mark.parametrize(
    ("keys", "capital"),
    [
        ("e.g. th", False),
        ("Acme Ltd. sh", False),
        ("## Intr", True),
        ("1. Th", True),
        ("He said, “Th", True),
        ("He said, “", True),
        ("It ended.", True),
    ],
)
def test_letter_case(writer, keys, capital):
    writer.type(keys)
    assert writer.offers[0][0].isupper() == capital


def test_every_key_takes_its_own_suggestion(writer):
    for number in range(5):
        writer.open("I want to ")
        word = writer.offers[number]
        writer.press(f"Ctrl+{number + 1}")
        assert writer.text == f"I want to {word} |"


def test_accepting_in_front_of_a_word_leaves_that_word(writer):
    writer.open("the |cat")
    word = writer.offers[0]
    writer.press("Tab")
    assert writer.text == f"the {word} |cat"


@pytest.mark.parametrize("text", ["See you tomo|", "The weather pred|iction is", "😀 becu|"])
def test_one_undo_brings_back_the_letters_and_the_caret(writer, text):
    before, after = text.split("|")
    writer.open("|" + after)
    writer.type(before)
    writer.press("Tab")
    assert writer.text != text
    writer.press("Ctrl+Z")
    assert writer.text == text


def test_undo_takes_one_word_at_a_time(writer):
    writer.type("It rained. We stayed home.")
    writer.press("Ctrl+Z")
    assert writer.text == "It rained. We stayed |"
    writer.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z")
    assert writer.text == "It rained. We |"


@pytest.mark.parametrize("auto_space", [True, False])
def test_a_held_tab_takes_one_word(writer, auto_space):
    writer.desk.settings.change(auto_space=auto_space)
    writer.type("Tomo\t")
    for _ in range(5):
        writer.send(Qt.Key.Key_Tab, text="\t", repeat=True)
    assert writer.text == ("Tomorrow |" if auto_space else "Tomorrow|")


def test_a_double_click_takes_one_word(writer, qtbot):
    writer.type("Tomo")
    slot, window = writer.desk.strip.slots[0], writer.window
    where = slot.mapTo(window, slot.rect().center())
    qtbot.mouseDClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=where)
    assert writer.text == "Tomorrow |"
    assert writer.editor.hasFocus()


@pytest.mark.parametrize("keys", ["", "One.\n", "1.1", "1.1 "])
def test_there_is_no_grey_text_where_tab_is_a_tab(writer, keys):
    writer.type(keys)
    assert not writer.grey
    writer.type("\t")
    assert writer.text == keys + "\t|"


def test_escape_hides_the_list_until_the_next_key(writer):
    writer.type('"smil')
    assert "smile" in map(str.lower, writer.offers)
    writer.press("Esc")
    assert (writer.offers, writer.grey, writer.text) == ([], "", '"smil|')
    writer.type("\t")
    assert writer.text == '"smil\t|'
    assert writer.offers


def test_tab_does_not_replace_a_selected_paragraph(writer):
    writer.open("A whole paragraph.")
    writer.press("Ctrl+A", "Tab", "Ctrl+1")
    assert writer.editor.text() == "A whole paragraph."


@pytest.mark.skipif(sys.platform == "darwin", reason="keys have no scan codes there")
def test_the_number_row_works_on_a_french_layout(writer):
    writer.type("Tomo")
    place = 2 if sys.platform == "win32" else 10
    writer.send(Qt.Key.Key_Ampersand, Held.ControlModifier, "&", place)
    assert writer.text == "Tomorrow |"


@pytest.mark.parametrize(
    "held", [Held.GroupSwitchModifier, Held.ControlModifier | Held.AltModifier]
)
def test_altgr_with_a_digit_types_its_character(writer, held):
    writer.type("Tomo")
    writer.send(Qt.Key.Key_2, held, "²", place=11)
    assert writer.text == "Tomo²|"


def test_grey_text_is_in_no_clipboard_file_or_undo_step(writer, tmp_path):
    writer.window.files.start(tmp_path / "note.txt")
    writer.type("Tomo")
    assert writer.grey == "rrow"
    writer.press("Ctrl+Shift+C", "Ctrl+S")
    assert QApplication.clipboard().text() == (tmp_path / "note.txt").read_text() == "Tomo"
    writer.press("Ctrl+Z")
    assert writer.text == "|"


def test_grey_text_is_painted_and_never_covers_other_text(writer):
    writer.type("Tomo")
    shown = writer.editor.viewport().grab().toImage()
    writer.press("Esc")
    assert writer.editor.viewport().grab().toImage() != shown
    writer.open("Tomo| is Monday")
    assert writer.offers
    assert not writer.grey


@pytest.mark.parametrize(("keys", "word"), [("Excell", "Excellent"), ("the hospi", "hospital")])
def test_a_fresh_profile_offers_the_everyday_word(writer, keys, word):
    writer.type(keys)
    assert word in writer.offers[:3]
    assert not any(is_obscene(offer.lower()) for offer in writer.offers)
    assert all(found.misplaced for found in writer.engine.check("\n".join(writer.offers)))


def test_keys_go_to_an_input_method_that_is_composing(writer):
    writer.type("The caf")
    QApplication.sendEvent(writer.editor, QInputMethodEvent("´", []))
    writer.type("\t\n")
    assert (writer.text, writer.grey) == ("The caf|", "")
    commit = QInputMethodEvent()
    commit.setCommitString("é")
    QApplication.sendEvent(writer.editor, commit)
    assert writer.text == "The café|"
    writer.press("Ctrl+Z")
    assert writer.text == "The |"


@pytest.fixture
def terms(engine, tmp_path):
    lines = [f"Order {n} is subject to credit approval.\n\n" for n in range(10)]
    (tmp_path / "terms.txt").write_text("".join(lines))
    engine.import_corpus([tmp_path / "terms.txt"])


def test_tab_takes_one_word_of_a_phrase_and_one_key_takes_it_all(terms, writer):
    writer.type("This is subj")
    writer.qtbot.waitUntil(lambda: writer.grey.startswith("ect to credit approval"))
    writer.press("Tab")
    assert writer.text == "This is subject |"
    writer.press("Ctrl+Z")
    writer.qtbot.waitUntil(lambda: "approval" in writer.grey)
    writer.press("Ctrl+Return")
    assert writer.text.startswith("This is subject to credit approval")


def test_an_abbreviation_is_offered_and_never_expands_unasked(writer):
    writer.engine.words.abbreviate("addr", "12 High Street\nLeeds")
    writer.type("addr addr")
    assert writer.offers[0] == "12 High Street Leeds"
    writer.type("\t.")
    assert writer.text == "addr 12 High Street\nLeeds.|"


@pytest.mark.parametrize(
    ("opened", "keys", "expected"),
    [
        ("", "'hello'", " 'hello'"),
        ("", "'So it is'", " 'So it is'"),
        ("", "'really'", " 'really'"),
        ("", "'l' ", " 'l' "),
        ("", "'s\bhi", " 'hi"),
        ("", "’90s", " ’90s"),
        ("", '"hello"', ' "hello"'),
        ('A 5" nail. ', '"hello"', ' "hello"'),
        ("", "- really", " - really"),
        ("", "-- really", " -- really"),
        ("", "/ son", " / son"),
        ("", "'s here", "'s here"),
        ("", "'LL go", "'LL go"),
        ("", "'d've", "'d've"),
        ("'", "' is", "' is"),
        ('"', '", he said', '", he said'),
        ("", "-in-law - yes", "-in-law - yes"),
        ("", "/son ", "/son "),
    ],
)
def test_the_space_comes_back_before_an_opening_quote_or_a_dash(writer, opened, keys, expected):
    writer.open(opened + "My ")
    writer.type("daught\t" + keys)
    assert writer.text == f"{opened}My daughter{expected}|"


def test_no_space_is_given_back_where_none_was_taken(writer):
    writer.type("pre- and o'clock")
    assert writer.text == "pre- and o'clock|"


@pytest.mark.parametrize(
    ("keys", "history", "then", "expected"),
    [
        ("Tomo\t", ["Ctrl+Z", "Ctrl+Shift+Z"], ".", "Tomorrow.|"),
        ("Tomo\t", ["Ctrl+Z"] * 2 + ["Ctrl+Shift+Z"] * 3, ".", "Tomorrow.|"),
        ("Tomo\tis", ["Ctrl+Z"], ".", "Tomorrow.|"),
        ("Tomo\t,", ["Ctrl+Z"], ".", "Tomorrow.|"),
        ("Tomo\t'hi", ["Ctrl+Z"], ".", "Tomorrow.|"),
        ("Tomo\t-", ["Ctrl+Z", "Ctrl+Shift+Z"], " ", "Tomorrow - |"),
        ("Tomorrow ", ["Ctrl+Z", "Ctrl+Shift+Z"], ".", "Tomorrow .|"),
    ],
)
def test_undo_and_redo_know_which_space_was_automatic(writer, keys, history, then, expected):
    writer.type(keys)
    writer.press(*history)
    writer.type(then)
    assert writer.text == expected


def test_a_word_that_is_redone_saves_its_keys_once(writer):
    saved = []
    writer.editor.key_counted.connect(saved.append)
    writer.type("Tomo\t")
    writer.press("Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Shift+Z")
    assert sum(saved) == len("rrow")
