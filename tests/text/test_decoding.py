import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.text.decoding import BrokenText, NotText, decode
from keyboard_app.text.encodings import MIXED, encoding_name

SHORT = ["café", "It’s", "£5", "€100", "déjà vu", "Dear Zoë,\r\n", "20°C and ½ cup"]
LETTER = "Dear Zoë,\nThe café’s “special” costs £5 – a bargain.\n"
LEGACY = [
    (
        "Καλημέρα σας, ευχαριστώ πολύ για το γράμμα σας. Θα σας απαντήσω αύριο το πρωί.",
        "cp1253 iso8859-7",
    ),
    ("שלום, תודה רבה על המכתב שלך. אענה לך מחר בבוקר.", "cp1255 iso8859-8"),
    (
        "Merhaba, mektubunuz için çok teşekkür ederim. Yarın sabah size yazacağım.",
        "cp1254 iso8859-9",
    ),
    ("안녕하세요. 편지 잘 받았습니다. 내일 아침에 답장을 드리겠습니다.", "cp949"),
    ("你好，谢谢你的来信。我明天早上给你回信。", "gbk"),
    ("你好，謝謝你的來信。我明天早上給你回信。", "big5"),
    ("お手紙ありがとうございます。明日の朝に返事を書きます。", "cp932 euc_jp iso2022_jp"),
    ("Спасибо за письмо, я отвечу вам завтра утром.", "cp1251 koi8-r cp866 mac-cyrillic iso8859-5"),
    ("Dziękuję za wiadomość, odpowiem jutro. Proszę czekać.", "cp1250 iso8859-2"),
    ("Děkuji za dopis, odpovím vám zítra ráno. Přeji hezký den.", "cp1250 iso8859-2"),
    ("شكرا على رسالتك، سأرد عليك غدا في الصباح.", "cp1256"),
    ("ขอบคุณสำหรับจดหมาย ฉันจะตอบพรุ่งนี้", "cp874"),
    ("Ačiū už laišką, atsakysiu rytoj iš ryto.", "cp1257"),
    ("Köszönöm a levelét, holnap délelőtt válaszolok.", "cp1250"),
    ("I don’t think it’s a “big” problem – we’ll meet at the café.", "mac-roman"),
    ("Schöne Grüße aus München, wir können später über alles reden.", "cp850 mac-roman"),
]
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


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(text, encoding) for text, encodings in LEGACY for encoding in encodings.split()],
)
def test_other_encodings_are_read_and_called_a_guess(text, encoding):
    decoded = decode(text.encode(encoding))
    assert decoded.text == text
    assert f"{encoding_name(decoded.encoding)}, which is a guess" in decoded.doubt


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [LETTER, "Plain.", *(text for text, _ in LEGACY)])
def test_unicode_is_no_guess(text, encoding):
    assert not decode(text.encode(encoding)).doubt


@pytest.mark.parametrize("word", ["NESTLÉ®", "CAFÉ’S", "JOSÉ…"])
def test_windows_text_that_happens_to_be_utf8_is_named(word):
    assert f"“{word}” in Windows-1252" in decode(f"At {word} today".encode("cp1252")).doubt


@pytest.mark.parametrize(("ours", "theirs"), [(1, 1), (50, 1), (1, 50)])
@pytest.mark.parametrize("line", ["I don’t think so.\n", "We met at the café today.\n"])
def test_a_mixture_is_named_and_can_be_read(line, ours, theirs):
    data = line.encode() * ours + line.encode("cp1252") * theirs
    with pytest.raises(BrokenText, match=f"line {ours + 1} is not UTF-8"):
        decode(data)
    assert decode(data, MIXED).text == line * (ours + theirs)


def test_a_stray_byte_in_another_script_is_named():
    with pytest.raises(BrokenText, match="line 2 is not UTF-8"):
        decode("Спасибо за письмо\n".encode() + b"\xff")


@pytest.mark.parametrize(
    "text", ["\x1b[31mred\x1b[0m", "GIF89a is a format", "\a\b\x0e", "+/v8- a"]
)
def test_utf8_that_looks_like_something_else(text):
    assert decode(text.encode()).text == text
