import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.text.caret import head, tail, word_after, word_before
from keyboard_app.text.case import match_case
from keyboard_app.text.sentences import is_finished, opens_sentence, sentence_spans
from keyboard_app.text.symbols import FIRST_WORD, Forms, inside_sentence
from keyboard_app.text.tokens import Kind, count_words, fold, scan

PROSE = st.lists(
    st.sampled_from([*" \n.,:!?\"'’(-@/1😀é\u0301\0\r\u2028中", "Mr", "the", "password", " is "])
    | st.text(max_size=3)
).map("".join)


def words(text):
    return [token.text for token in scan(text) if token.kind is Kind.WORD]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("don't you’ve", "don't you’ve"),
        ("short-term and/or wait...what", "short term and or wait what"),
        ("café cafe\u0301 Привет हिन्दी", "café cafe\u0301 Привет हिन्दी"),
        ("😀smile😀 'quoted' _stressed_ *bold*", "smile quoted stressed bold"),
        ("COVID-19 B2B MP3 iPhone", "COVID-19 B2B MP3 iPhone"),
        ("an 8-year-old on the 21st at 3.5", "an year old on the at"),
        ("see https://example.org/a, bob@example.org or www.example.org.", "see or"),
        ("open /usr/bin C:\\Users\\sam notes.txt", "open"),
        ("call snake_case, f() or getElementById", "call or"),
        ("login Xk9#mPq2 Tulip42 ABCD-1234-EFGH 4111 1111 1111 1111", "login"),
        ("password: tulip. Then", "password Then"),
        ("My PASSWORD is tulip then", "My PASSWORD is then"),
        ("Password:\ntulip\nthen", "Password then"),
        ("passphrase = horse battery staple\nthen", "passphrase then"),
        ("Pasword: horse battery staple. Next", "Pasword Next"),
        ("The password for the portal is Blorvex, thanks", "The password for the portal is thanks"),
        ("My password's grobnik and", "My password's and"),
        ("Reset the password for me please", "Reset the password for me please"),
        ("a spin: tulip", "a spin tulip"),
        ("a" * 41, ""),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split()


@pytest.mark.parametrize(
    "before",
    [
        "",
        "Done. ",
        "Really?! ",
        '"Stop." ',
        "Hi,\n",
        "## ",
        "1. ",
        "1.1 ",
        "a) ",
        "- ",
        "He said, “",
        "So do I. ",
    ],
)
def test_a_sentence_opens(before):
    assert opens_sentence(before)


@pytest.mark.parametrize(
    "before",
    [
        "The ",
        "e.g. ",
        "Acme Ltd. ",
        "(Dr. ",
        "J. ",
        "the U.S. ",
        "well... ",
        "2019 ",
        'the "',
        "so, ",
    ],
)
def test_a_sentence_goes_on(before):
    assert not opens_sentence(before)


def test_sentences_keep_their_trailing_space():
    text = 'Ask Dr. Lee.  "Why?" Dear Sam,\nHello'
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    assert sentences == ["Ask Dr. Lee.  ", '"Why?" ', "Dear Sam,\n", "Hello"]
    assert [is_finished(sentence) for sentence in sentences] == [True, True, True, False]


@pytest.mark.parametrize(
    ("text", "left", "right"),
    [("pred|iction.", "pred", "iction"), ("don'|t go", "don'", "t"), ('"smil|', "smil", ""),
     ("a well-kn|", "kn", ""), ("the |", "", ""), ("bob.sm|", "", ""), ("3.5|", "", "")],
)  # fmt: skip
def test_the_word_at_the_caret(text, left, right):
    before, after = text.split("|")
    assert (word_before(before), word_after(after)) == (left, right)


def test_a_window_on_the_text_never_holds_half_a_word():
    assert (head("one three five", 7), tail("one three five", 7)) == ("one", "five")


@pytest.mark.parametrize(
    ("form", "typed", "capital", "expected"),
    [("tomorrow", "Tomo", False, "Tomorrow"), ("tomorrow", "TOMO", False, "TOMORROW"),
     ("the", "", True, "The"), ("iPhone", "ip", True, "iPhone"),
     ("PhD", "Ph", False, "PhD"), ("NGOs", "NG", False, "NGOs"),
     ("mcneil", "McN", False, "McNeil"), ("don't", "don’", False, "don’t")],
)  # fmt: skip
def test_typed_capitals_carry_over(form, typed, capital, expected):
    assert match_case(form, typed, capital) == expected


def test_counting_words():
    assert count_words("A well-known fact — in 2 parts.") == 6


@given(PROSE)
def test_tokens_lie_in_order_where_they_say(text):
    end = 0
    for token in scan(text):
        assert end <= token.start < token.end
        assert text[token.start : token.end] == token.text
        end = token.end
    assert "".join(text[start:end] for start, end in sentence_spans(text)) == text
    assert text.endswith(word_before(text))


@given(PROSE)
def test_symbols_and_tokens_agree(text):
    forms = Forms()
    symbols = forms.encoder().encode(text)
    names = list(forms)
    pairs = zip(symbols.tolist(), inside_sentence(symbols).tolist(), strict=True)
    assert [(names[symbol], inside) for symbol, inside in pairs if symbol >= FIRST_WORD] == [
        (token.text, not token.opens_sentence) for token in scan(text) if token.kind is Kind.WORD
    ]


@given(st.text())
def test_folding_twice_changes_nothing(word):
    assert fold(fold(word)) == fold(word)
