import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app.text.secrets import hide_secrets, secret_spans
from tests.probes import bytes_on_disk, offered, typed_counts
from tests.typist import Typist

WORDINGS = [
    "I changed my password to {}.",
    "The password for the shared drive at work is {}.",
    "Password (wifi): {}",
    "Password\t{}",
    "DB_PASSWORD={}",
    "The wifi key is {}",
    "My PIN is {}, thanks",
    "Recovery phrase: {}",
    "{} is my password",
    "Use {} as the wifi password.",
    "I have a new password. It is {}.",
    "What is your password?\n{}",
    "Here is the password\r\n\r\n{}\r\n",
    "Password for the bank\n{}",
    'the pasword "{}" works',
    "p/w: {}",
    "2FA: {}",
    "Wachtwoord: {}",
    "Пароль: {}",
    "Lösenord: {}",
]
ONLY_IF_UNKNOWN = [
    "Try {} if it asks you for a password.",
    "{}\nThat was the passcode.",
    "The key to the shed is {}",
]
FAR = "That is all for today. " * 20


def found(text):
    return [text[start:end] for start, end in secret_spans(text)]


@pytest.mark.parametrize("wording", WORDINGS)
@pytest.mark.parametrize("secret", ["zibberflax", "Sunshine", "purple monkey dishwasher"])
def test_what_a_label_points_to_is_secret(wording, secret):
    hidden = hide_secrets(wording.format(secret))
    assert not any(word in hidden for word in secret.split())


@pytest.mark.parametrize(
    "wording", ["Seed phrase: {}", "My recovery words are {}.", "Keep this seed phrase safe\n{}"]
)
@pytest.mark.parametrize("joint", [" ", ", "])
def test_a_recovery_phrase_is_secret_to_its_end(wording, joint):
    phrase = joint.join(["apple", "river", "stone", "cloud", "that", "tiger", "lamp", "ocean"] * 3)
    assert found(wording.format(phrase) + "\nI will see you at the shop.")[-1] == phrase


def test_so_is_a_numbered_one():
    assert found("Recovery phrase\n1. apple\n2. river\n\nRegards") == ["1. apple", "2. river"]


@pytest.mark.parametrize(
    "text",
    [
        "Reset the password for me please",
        "The key is under the mat, Tom.",
        "Zorvan passed the spinning keyboard.",
        f"I forgot my password. {FAR} Zorvan did not.",
    ],
)
def test_other_words_are_left(text):
    assert found(text) == []


@pytest.mark.parametrize("way", ["whole", "word by word", "imported"])
def test_no_secret_is_stored_or_waits_for_review(engine, write, way):
    text = "".join(f"{each.format('zibberflax')}\n{FAR}\n" for each in WORDINGS + ONLY_IF_UNKNOWN)
    if way == "imported":
        engine.import_corpus([write("notes.txt", text)])
    elif way == "whole":
        engine.learn(text)
    else:
        for wording in WORDINGS + ONLY_IF_UNKNOWN:
            before = ""
            for word in wording.format("zibberflax").split(" "):
                engine.learn(word + " ", before)
                before += word + " "
    assert b"zibberflax" not in bytes_on_disk(engine)
    assert "zibberflax" not in engine.words.review()
    assert "password" in [word.text.lower() for word in engine.words.learned()]


@pytest.mark.parametrize("wording", WORDINGS + ONLY_IF_UNKNOWN)
def test_no_secret_is_kept_from_someone_who_pauses_after_each_word(engine, wording):
    typist = Typist(engine)
    typist.type("Hello.\n")
    for keys in re.findall(r"\S+\s*", wording.format("zibberflax").replace("\t", ": ")):
        typist.type(keys.replace("\r", ""))
        typist.leave_alone()
    typist.session.learner.learn_everything()
    assert typed_counts(engine)
    assert b"zibberflax" not in bytes_on_disk(engine)


def test_a_label_is_found_wherever_a_long_text_is_cut():
    for length in range(16_370, 16_395):
        assert found(" " * length + " password: tulip") == ["tulip"]


def test_a_late_label_counts_nothing_twice(engine):
    engine.learn("Try zibberflax for the ")
    engine.learn("password", "Try zibberflax for the ")
    assert set(typed_counts(engine).values()) == {1}


def test_an_import_s_batches_do_not_part_a_secret_from_its_label(engine, write, monkeypatch):
    monkeypatch.setattr("keyboard_app.corpus.gathering._BATCH", 10)
    engine.import_corpus([write("notes.txt", "Here is the password\nzibberflax\n")])
    assert b"zibberflax" not in bytes_on_disk(engine)


@pytest.mark.parametrize("wording", WORDINGS + ONLY_IF_UNKNOWN)
def test_the_open_document_s_secrets_are_not_offered(engine, wording):
    page = wording.format("zibberflax")
    assert "zibberflax" not in offered(engine, f"{page}\n{FAR}zibb")
    assert "zibberflax" not in offered(engine, f"zibb|\n{FAR}\n{page}")


def test_a_slip_near_a_label_is_still_underlined(engine):
    assert [each.word for each in engine.check("I definately forgot my password.")] == [
        "definately"
    ]


@pytest.mark.parametrize("page", ["", "Then try zibberflax today.\n"])
def test_an_unknown_word_seen_once_waits_for_its_first_letters(engine, page):
    engine.learn("Then try zibberflax today. ")
    for typed in ("", "z"):
        assert "zibberflax" not in offered(engine, f"{page}Then try {typed}")
    assert "zibberflax" in offered(engine, f"{page}Then try zi")
    engine.learn("We like zibberflax. ")
    assert "zibberflax" in offered(engine, f"{page}Then try z")


def test_a_name_seen_once_does_not_wait(engine):
    engine.learn("Then ask Zorvan today. ")
    assert "Zorvan" in offered(engine, "Then ask Z")


PIECES = [*" \n\r\t.,:\"'é😀\ud800", "password", " is ", " to ", "key", "tulip ", "zib", "PIN"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_hiding_keeps_offsets_and_lines(text):
    edges = [edge for span in secret_spans(text) for edge in span]
    assert edges == sorted(set(edges))
    assert list(map(len, hide_secrets(text).splitlines())) == list(map(len, text.splitlines()))


@pytest.mark.parametrize("subject", ["Re: wifi password", "=?utf-8?q?La_contrase=C3=B1a?="])
@pytest.mark.parametrize("secret", ["zibberflax", "marmalade"])
def test_a_messages_subject_can_be_the_label(engine, write, subject, secret):
    message = f"From: a@b.org\nSubject: {subject}\n\n{secret}\n\nI will see you on Tuesday.\n"
    engine.import_corpus(write("a.eml", message))
    learned = {word.text for word in engine.words.learned()}
    assert "Tuesday" in learned
    assert secret not in learned
