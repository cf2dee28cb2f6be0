import pytest

from keyboard_app.session.accepting import accept, context, grey_text, tab_indents
from keyboard_app.session.field import Caret
from keyboard_app.session.spacing import starts_undo_step, type_text


def at(text, **state):
    return Caret(*text.split("|"), **state)


def result(caret, edit):
    before = caret.before[: len(caret.before) - edit.before]
    return f"{before}{edit.text}|{edit.trailing}{caret.after[edit.after :]}"


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("tomo|", "tomorrow", "tomorrow |"),
        ("a becu|", "because", "a because |"),
        ("pred|iction", "prediction", "prediction |"),
        ("pred|iction is", "predicted", "predicted |is"),
        ("the |cat", "big", "the big |cat"),
        ("the bi|.", "big", "the big|."),
        ("(the bi|)", "big", "(the big|)"),
        ("done.|", "The", "done. The |"),
        ("well,|", "then", "well, then |"),
        ("**so**|", "then", "**so** then |"),
        ("so **|", "then", "so **then |"),
        ("so (|", "the", "so (the |"),
        ('said "|', "The", 'said "The |'),
        ('said "no"|', "and", 'said "no" and |'),
        ("short-|", "term", "short-term |"),
        ("don'|", "don't", "don't |"),
        ("one\ntw|\nthree", "two", "one\ntwo |\nthree"),
    ],
)
def test_accepting(text, word, expected):
    assert result(at(text), accept(at(text), word)) == expected


def test_a_word_begun_in_front_of_another_leaves_it_standing():
    caret = at("the bi|cat", apart=True)
    assert result(caret, accept(caret, "big")) == "the big |cat"
    caret = at("the bob|cat", apart=True)
    assert result(caret, accept(caret, "bobcat")) == "the bobcat |"


def test_without_the_automatic_space_words_are_still_kept_apart():
    assert result(at("bi|"), accept(at("bi|"), "big", auto_space=False)) == "big|"
    assert result(at("a |cat"), accept(at("a |cat"), "big", auto_space=False)) == "a big |cat"


def test_only_a_selected_word_can_be_replaced():
    assert accept(Caret("a ", " b", selected="teh"), "the").text == "the"
    assert accept(Caret("a ", " b", selected="two words"), "the") is None


@pytest.mark.parametrize(
    ("text", "typed", "expected"),
    [
        ("big |", ".", "big.|"),
        ("big |", " ", "big |"),
        ("big |", "(", "big (|"),
        ("big |", '"', 'big "|'),
        ('"big |', '"', '"big"|'),
        ("big |cat", ",", "big,| cat"),
        ("big |", "5", "big 5|"),
    ],
)
def test_typing_after_an_accepted_word(text, typed, expected):
    caret = at(text, spaced=True)
    assert result(caret, type_text(caret, typed)) == expected


def test_a_space_that_was_typed_is_never_taken_back():
    assert result(at("big |"), type_text(at("big |"), ".")) == "big .|"


@pytest.mark.parametrize("line", ["", "\t", "  ", "1.1", "1.1 ", "2. ", "- ", "•", "(a) ", "b)"])
def test_tab_indents_at_the_start_of_a_line_or_an_item(line):
    assert tab_indents(Caret(f"Some text\n{line}"))


@pytest.mark.parametrize("line", ["I ", "a", "1. Th", "Hello. ", "- the "])
def test_tab_accepts_once_a_word_is_begun(line):
    assert not tab_indents(Caret(line))


def test_grey_text_is_what_accepting_would_add():
    assert grey_text(at("Tomo|"), "Tomorrow") == "rrow"
    assert grey_text(at("Yes,|"), "please") == " please"
    assert grey_text(at("becu|"), "because") == " → because"
    assert context(at("Yes,|")) == "Yes, "


def test_an_undo_step_is_a_word_with_what_follows_it():
    assert starts_undo_step("one ", "t")
    assert starts_undo_step("one", "\n")
    assert not any(starts_undo_step("one", text) for text in "s. ")
