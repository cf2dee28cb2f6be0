"""These clicks on the on-screen keyboard, this text out."""

from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.session import layouts
from keyboard_app.session.field import Traits
from keyboard_app.session.screen_keys import ScreenKeys


@pytest.fixture
def click(typist):
    """Clicks the keys that show these characters, in whichever case. ⇧ is Shift, ⇥ takes a word."""
    keys = ScreenKeys(typist)

    def click(text):
        for each in text:
            if each == "⇥":
                typist.session.take(0)
                continue
            label = {"⇧": "shift", " ": "space", "\n": "enter", "\b": "⌫", "§": "#+="}.get(
                each, each
            )
            keys.click(next(cap for cap in chain(*keys.rows()) if cap.label.lower() == label))

    return click


@pytest.mark.parametrize(
    ("clicks", "expected"),
    [
        ("it rained.we stayed,then left!why?", "It rained. We stayed, then left! Why? "),
        ("yes, it did. so", "Yes, it did. So"),
        ("dear sam,\nthanks.\n", "Dear sam,\nThanks.\n"),
        ("see you tomorro⇥.then", "See you tomorrow. Then"),
        ('he said,"no."then (so.)yes', 'He said, "No." Then (so.) Yes'),
        ("well...maybe", "Well... maybe"),
        ("ask mr.⇧lee,e.g. at 9 a.m. sharp", "Ask mr. Lee, e.g. at 9 a.m. sharp"),
        ("⇧lower.⇧case", "lower. case"),
        ("it is 3.5 or 1,250.75 at 10:30.next", "It is 3.5 or 1,250.75 at 10:30. Next"),
        ("in 2020, 5 came. 2 left", "In 2020, 5 came. 2 left"),
        ("version 1.2.3", "Version 1.2.3"),
        ("mail jo@example.org,please", "Mail jo@example.org, please"),
        ("jo.ann.smith@mail.example.co.uk", "jo.ann.smith@mail.example.co.uk"),
        ("mail the daught⇥.smith@x.org", "Mail the daughter.smith@x.org"),
        ("thanks,jo@x.org", "Thanks, jo@x.org"),
        ("done. jo@x.org", "Done. jo@x.org"),
        ("www.example.de/a.b?c", "www.example.de/a.b?c"),
        ("see https://example.org/a.html?b", "See https://example.org/a.html?b"),
        ("see example.com", "See example.com"),
        ("see news.example.org now", "See news.example.org now"),
        ("see example.co.uk or example.io now", "See example.co.uk or example.io now"),
        ("open ⇧report.docx", "Open Report.docx"),
        ("it ended.come home.information", "It ended. Come home. Information"),
        ("see example.\bde", "See example.de"),
    ],
)
def test_spaces_and_capitals_come_by_themselves(typist, click, clicks, expected):
    click(clicks)
    assert typist.text == expected + "|"


def test_no_number_or_mail_address_is_ever_broken(typist, click):
    name = st.from_regex(r"[a-z]{1,6}(\.[a-z]{1,6}){0,2}", fullmatch=True)
    number = st.from_regex(r"[0-9]{1,3}([.,:][0-9]{1,3}){1,3}", fullmatch=True)

    @given(st.sampled_from(["", "Try "]), number | st.builds("{}@{}.org".format, name, name))
    def check(before, text):
        typist.open(before)
        click(text)
        assert typist.text == f"{before}{text}|"

    check()


def test_nothing_comes_by_itself_in_a_password(typist, click):
    typist.field.traits = Traits(silent=True)
    click("open.sesame!x")
    assert typist.text == "open.sesame!x|"


def test_shift_holds_for_one_key_or_locks(typist, click):
    click("a⇧bc⇧⇧de⇧f§#g")
    assert typist.text == "ABcDEf#g|"


@pytest.mark.parametrize(
    ("text", "left"),
    [("so don't |", "so |"), ("yes... |x", "yes|x"), ("a 😀|", "a |"), ("|x", "|x")],
)
def test_deleting_a_word(typist, text, left):
    typist.open(text)
    typist.delete_word()
    assert typist.text == left


@pytest.mark.parametrize("page", [*layouts.PAGES.values(), *layouts.LAYOUTS.values()])
def test_every_page_fills_the_same_places(page):
    page = page if len(page) == 4 else (layouts.DIGITS, *page)
    for row in layouts.ROWS:
        widths = [len(page[each]) if isinstance(each, int) else each.width for each in row]
        assert sum(widths) == layouts.COLUMNS


@pytest.mark.parametrize("layout", layouts.LAYOUTS.values())
def test_every_ascii_character_has_a_key(layout):
    plain = "".join((layouts.DIGITS, *layout, *layouts.PAGES["Symbols"], "@/"))
    reached = set(plain + plain.upper()) | {layouts.SHIFTED.get(each) for each in plain}
    assert set(map(chr, range(33, 127))) <= reached
