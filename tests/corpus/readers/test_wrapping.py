from textwrap import fill

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.corpus.readers.wrapping import unwrap

DISCLAIMER = (
    "This message and its attachments are confidential and may be privileged. If you are not the "
    "intended recipient, please tell Acme Trading Limited at once and delete it. Any well-meant "
    "copying is forbidden. We accept no liability for damage caused by any virus sent with it."
)


@pytest.mark.parametrize("width", range(44, 121, 4))
@pytest.mark.parametrize("case", [str, str.upper])
def test_a_paragraph_is_the_same_at_any_width(width, case):
    assert unwrap(fill(case(DISCLAIMER), width)) == case(DISCLAIMER)


@pytest.mark.parametrize("above", ["Yes.\n\n", "Kind regards\nAlex\n", "long " * 99 + "\n\n"])
def test_a_paragraph_is_the_same_whatever_is_above_it(above):
    assert unwrap(above + fill(DISCLAIMER, 72)).splitlines()[-1] == DISCLAIMER


@pytest.mark.parametrize("width", range(60, 80))
def test_greetings_and_sign_offs_keep_their_lines(width):
    letter = "Dear Sam,\n{}\nKind regards\nAlex"
    assert unwrap(letter.format(fill(DISCLAIMER, width))) == letter.format(DISCLAIMER)


def test_list_items_are_unwrapped_but_not_joined():
    items = [f"{marker} {DISCLAIMER[:134]}." for marker in ("-", "•", "1.", "12)")]
    wrapped = "\n".join(fill(item, 72, subsequent_indent="   ") for item in items)
    assert unwrap(f"A heading\n{wrapped}").splitlines() == ["A heading", *items]


@pytest.mark.parametrize(
    "lines",
    [
        [
            f"Order {number} has been received and is subject to credit approval."
            for number in "123"
        ],
        ["Your order has been received and it is now subject to credit approval"] * 10,
        ["the goods are subject to credit approval"] * 10,
        [DISCLAIMER, DISCLAIMER.lower().rstrip("."), DISCLAIMER.lower()],
        ["12 High Street", "Upper Slaughter", "Gloucestershire"],
        [
            "are you coming to the thing on saturday or should i give your ticket to somebody else",
            "yes but i will be a bit late",
            "ok we can meet outside the station",
            "sounds good, see you there at seven.",
            "bring an umbrella because it may rain",
            "will do",
        ],
    ],
)
def test_a_message_or_paragraph_a_line_stays_so(lines):
    assert unwrap("\n".join(lines)).splitlines() == lines


def test_a_long_text_is_cut_only_between_paragraphs():
    assert unwrap(f"{fill(DISCLAIMER, 72)}\n\n" * 3000).splitlines() == [DISCLAIMER] * 3000


@given(st.lists(st.text("ab C.-1\té😀", max_size=90)), st.sampled_from(["\r\n", "\r"]))
def test_only_white_space_changes(lines, line_end):
    result = unwrap("\n".join(lines))
    assert result == unwrap(line_end.join(lines))
    assert "".join(result.split()) == "".join("".join(lines).split())
    assert all(line and line == line.strip() for line in result.splitlines())
