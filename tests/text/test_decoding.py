import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.text.decoding import NotText, decode

SHORT = ["café", "It’s", "£5", "€100", "déjà vu", "Dear Zoë,\r\n", "20°C and ½ cup", "a\u00a0b"]
LETTER = "Dear Zoë,\nThe café’s “special” costs £5 – a bargain.\n"
UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("text", [*SHORT, LETTER, "Plain words. " * 50_000 + "café"], ids=len)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_is_enough(text, encoding):
    decoded = decode(text.encode(encoding))
    assert (decoded.text, decoded.encoding, decoded.bom) == (text, encoding, False)


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_unicode_with_and_without_a_mark(encoding, mark):
    decoded = decode((mark + LETTER).encode(encoding))
    assert (decoded.text, decoded.encoding, decoded.bom) == (LETTER, encoding, bool(mark))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Спасибо за письмо, я отвечу вам завтра утром. ", "cp1251"),
        ("Dziękuję za wiadomość, odpowiem jutro. Proszę czekać. ", "cp1250"),
    ],
)
def test_other_code_pages(text, encoding):
    assert decode((text * 6).encode(encoding)).text == text * 6


@pytest.mark.parametrize("data", [b"", b"plain\n", "<meta charset=cp1252>é".encode()])
def test_what_can_be_utf8_is(data):
    assert decode(data).encoding == "utf-8"


@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"])))
def test_any_utf8_text_comes_back(text):
    assert decode(f"> {text}".encode()).text == f"> {text}"


@pytest.mark.parametrize(
    "data", [bytes(100), bytes(range(256)), random.Random(1).randbytes(3000), b"\x89PNG\r\n\x1a\n"]
)
def test_binary_is_refused(data):
    with pytest.raises(NotText, match="binary"):
        decode(data)


def test_text_cut_in_the_middle_of_a_character_is_called_damaged():
    with pytest.raises(NotText, match="damaged"):
        decode(LETTER.encode("utf-16")[:-1])
