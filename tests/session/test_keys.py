"""These keys in, this text out."""

from dataclasses import replace

import pytest

from keyboard_app.session.field import Traits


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
        ("Title\n", "\t\t", "Title\n\t\t|"),
        ("", "1.1\t", "1.1\t|"),
    ],
)
def test_typing(typist, opened, keys, expected):
    typist.open(opened)
    typist.type(keys)
    assert typist.text == expected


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
def test_letter_case(typist, keys, capital):
    typist.type(keys)
    assert typist.offers[0][0].isupper() == capital


def test_every_key_takes_its_own_suggestion(typist):
    for number in range(5):
        typist.open("I want to ")
        word = typist.offers[number]
        typist.press(f"Ctrl+{number + 1}")
        assert typist.text == f"I want to {word} |"


def test_accepting_in_front_of_a_word_leaves_that_word(typist):
    typist.open("the |cat")
    word = typist.offers[0]
    typist.press("Tab")
    assert typist.text == f"the {word} |cat"


@pytest.mark.parametrize("keys", ["One.\n", "1.1", "1.1 "])
def test_there_is_no_grey_text_where_tab_is_a_tab(typist, keys):
    typist.type(keys)
    assert not typist.grey
    typist.type("\t")
    assert typist.text == keys + "\t|"


def test_escape_hides_the_list_until_the_next_key(typist):
    typist.type('"smil')
    assert "smile" in map(str.lower, typist.offers)
    typist.press("Esc")
    assert (typist.offers, typist.grey, typist.text) == ([], "", '"smil|')
    typist.type("\t")
    assert typist.text == '"smil\t|'
    assert typist.offers


@pytest.mark.parametrize(("keys", "word"), [("Excell", "Excellent"), ("the hospi", "hospital")])
def test_a_fresh_profile_offers_the_everyday_word(typist, keys, word):
    typist.type(keys)
    assert word in typist.offers[:3]
    assert not any("fuck" in offer.lower() for offer in typist.offers)
    assert all(found.misplaced for found in typist.engine.check("\n".join(typist.offers)))


@pytest.fixture
def terms(engine, tmp_path):
    lines = [f"Order {n} is subject to credit approval.\n\n" for n in range(10)]
    (tmp_path / "terms.txt").write_text("".join(lines))
    engine.import_corpus([tmp_path / "terms.txt"])


def test_tab_takes_one_word_of_a_phrase_and_one_key_takes_it_all(terms, typist):
    typist.type("This is subj")
    typist.leave_alone()
    assert typist.grey.startswith("ect to credit approval")
    typist.press("Tab")
    assert typist.text == "This is subject |"
    typist.press("Ctrl+Z")
    typist.leave_alone()
    typist.press("Ctrl+Return")
    assert typist.text.startswith("This is subject to credit approval")


def test_a_signature_typed_three_times_takes_one_key(typist):
    signature = "Kind regards,\n\nPriya Raman\nRoom 12, Holloway House"
    for thing in "kettle", "lamp", "chair":
        typist.open("|")
        typist.type(f"The {thing} is here.\n\n{signature}")
        typist.session.learner.learn_everything()
    typist.open("|")
    typist.type("It came.\n\nKi")
    typist.leave_alone()
    assert typist.grey == signature[2:]
    typist.press("Ctrl+Return")
    assert typist.text == f"It came.\n\n{signature} |"
    typist.press("Ctrl+Z")
    assert typist.text == "It came.\n\nKi|"

    field = typist.session.field
    field.traits = replace(field.traits, takes_lines=False)
    typist.type("n")
    typist.leave_alone()
    assert typist.grey == "d regards,"


def test_an_abbreviation_is_offered_and_never_expands_unasked(typist):
    typist.engine.words.abbreviate("addr", "12 High Street\nLeeds")
    typist.type("addr addr")
    assert typist.offers[0] == "12 High Street Leeds"
    typist.type("\t.")
    assert typist.text == "addr 12 High Street\nLeeds.|"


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
def test_the_space_comes_back_before_an_opening_quote_or_a_dash(typist, opened, keys, expected):
    typist.open(opened + "My ")
    typist.type("daught\t" + keys)
    assert typist.text == f"{opened}My daughter{expected}|"


def test_no_space_is_given_back_where_none_was_taken(typist):
    typist.type("pre- and o'clock")
    assert typist.text == "pre- and o'clock|"


@pytest.mark.parametrize("keys", ["", "One.\n", "1.1 ", "- ", "We ", "Tomo"])
def test_what_is_highlighted_is_what_tab_takes(typist, keys):
    typist.type(keys)
    view = typist.session.view
    typist.type("\t")
    assert typist.text.endswith(f"{view.candidates[0].text} |" if view.first_key_takes else "\t|")


@pytest.mark.parametrize(
    "keys",
    ["We met in 202", "It cost 3.5", "Write to jo@exa", "See www.exa", "In ~/Doc", "A Xk9#m"],
)
def test_nothing_is_offered_inside_a_number_or_an_address(typist, keys):
    typist.type(keys)
    assert typist.offers == []


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("Write to suppor\t@example.org", "Write to support@example.org"),
        ("See you tomorro\t@ five", "See you tomorrow @ five"),
        ("A **wonderf\t** day", "A **wonderful** day"),
        ("A _truly wonderf\t_ day", "A _truly wonderful_ day"),
        ("A **2 times wonderf\t** day", "A **2 times wonderful** day"),
        ("A *(truly) wonderf\t* day", "A *(truly) wonderful* day"),
        ("A ~~wonderf\t~~ day", "A ~~wonderful~~ day"),
        ("*A* wonderf\t*day*", "*A* wonderful *day*"),
        ("* A wonderf\t*day*", "* A wonderful *day*"),
        ("A wonderf\t**day**", "A wonderful **day**"),
    ],
)
def test_the_space_is_taken_back_for_an_address_or_to_close_emphasis(typist, keys, expected):
    typist.type(keys)
    assert typist.text == expected + "|"


@pytest.mark.parametrize(
    ("text", "keys", "expected"),
    [
        ("thank you", "Ty", "Thank you"),
        ("thank you", "so ty", "so thank you"),
        ("jo@example.org", "Ty", "jo@example.org"),
        ("iPad case", "Ty", "iPad case"),
    ],
)
def test_an_abbreviation_takes_the_capital_that_was_typed(typist, text, keys, expected):
    typist.engine.words.abbreviate("ty", text)
    typist.type(keys + "\t")
    assert typist.text == expected + " |"


def test_undo_and_redo_bring_back_the_automatic_space(typist):
    typist.type("😀 Tomo\tis")
    typist.press("Ctrl+Z", "Ctrl+Z")
    assert typist.text == "😀 Tomo|"
    typist.press("Ctrl+Shift+Z")
    typist.type(".")
    assert typist.text == "😀 Tomorrow.|"


def test_a_misspelling_is_found_and_corrected(typist):
    typist.type("First.\n😀 I recieve it. ")
    typist.session.proofreader.select_next()
    typist.leave_alone()
    typist.type("\t")
    assert typist.text == "First.\n😀 I receive| it. "
    assert typist.underlined == []


def test_each_error_of_a_text_is_selected_whole_and_put_right_by_one_key(typist):
    typist.type("Then i left be cause the the dog was tierd.Then we had thef eedback. ")
    for _ in range(6):
        typist.next_misspelling()
        typist.leave_alone()
        typist.type("\t")
    assert typist.text == "Then I left because the dog was tired. Then we had the feedback|. "
    assert typist.underlined == []


def test_a_silent_field_is_offered_nothing_and_keeps_every_key(typist):
    typist.field.traits = Traits(silent=True)
    typist.type("Tomo\t")
    assert (typist.offers, typist.text) == ([], "Tomo\t|")
    assert typist.session.command_for(["Ctrl+1"], False) is None


def test_a_field_that_needs_tab_gives_it_up_only_inside_a_word(typist):
    typist.field.traits = Traits(needs_tab=True)
    typist.type("See you tomo\t\t")
    assert typist.text == "See you tomorrow \t|"


def test_what_is_read_of_a_field_may_start_in_the_middle_of_a_sentence(typist):
    typist.field.traits = Traits(read_whole=False)
    typist.type("tomo\t. th")
    assert typist.text == "tomorrow. th|"
    assert typist.offers[0].istitle()


def test_stepping_moves_the_highlight_that_tab_takes(typist):
    typist.type("I want to ")
    offers = typist.offers
    assert [typist.session.step(True).text for _ in range(6)] == [*offers, offers[0]]
    assert typist.session.step(False).text == offers[-1]
    typist.leave_alone()
    assert (typist.text, typist.grey) == ("I want to |", offers[-1])
    typist.type("\t")
    assert typist.text == f"I want to {offers[-1]} |"
    assert typist.session.view.highlighted == 0
