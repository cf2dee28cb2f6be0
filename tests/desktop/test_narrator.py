"""What is said, and what never is."""

from dataclasses import replace
from queue import SimpleQueue

import pytest

from keyboard_app.desktop.speech.echo import Echo
from keyboard_app.desktop.speech.narrator import Narrator
from tests.desktop.screen import PATIENCE
from tests.typist import Typist, let_time_pass


class Notebook:
    """A synthesizer that takes no time, since test_speech.py has the real one."""

    def __init__(self):
        self.utterances = []

    def speak(self, utterance):
        self.utterances.append(utterance)
        yield from range(len(utterance.words))

    def close(self):
        pass


class Hearer(Typist):
    def __init__(self, engine, notebook):
        super().__init__(engine)
        self.calls, self.notebook = SimpleQueue(), notebook
        self.narrator = Narrator(self.session, self.calls.put)
        self.reading = self.narrator.reading
        Echo(self.session, self.narrator)

    def prefer(self, **values):
        self.session.preferences = replace(self.session.preferences, **values)

    def listen(self, until=lambda: False):
        let_time_pass(self.session.agenda)
        while self.narrator.speaker.is_busy and not until():
            self.calls.get(timeout=PATIENCE)()
            let_time_pass(self.session.agenda)
        return [" ".join(utterance.words) for utterance in self.notebook.utterances]

    def read(self, text):
        self.open(text)
        self.reading.toggle()
        return self.listen()

    def type_slowly(self, text):
        for character in text:
            self.type(character)
            self.listen()
        return self.listen()

    @property
    def word(self):
        return self.reading.word and self.field.excerpt(*self.reading.word).text


@pytest.fixture
def hearer(engine, monkeypatch):
    notebook = Notebook()
    monkeypatch.setattr("keyboard_app.desktop.speech.speaker.system_synthesizer", lambda: notebook)
    hearer = Hearer(engine, notebook)
    yield hearer
    hearer.narrator.close()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("One. Tw|o here. Three!", ["Two here.", "Three!"]),
        ("One.| Two", ["Two"]),
        ("One. Two.|\n", ["One.", "Two."]),
        ("|A title\nA line that is\nwrapped.", ["A title", "A line that is wrapped."]),
        ("|Ask Dr. Li at 10 a.m. or 020 7946 0000.", ["Ask Dr. Li at 10 a.m. or 020 7946 0000."]),
        ("|" + "\n" * 3000 + "Far down.", ["Far down."]),
        ("|", []),
    ],
    ids=range(7),
)
def test_it_reads_on_from_the_caret_by_sentences(hearer, text, said):
    assert hearer.read(text) == said
    assert not hearer.reading.is_on


@pytest.mark.parametrize(
    "text", ["and so on " * 300, "今天天气很好，我们去公园散步。" * 90], ids="ab"
)
def test_a_text_without_a_break_is_read_whole(hearer, text):
    assert "".join(hearer.read("|" + text)).replace(" ", "") == text.replace(" ", "")


def test_it_reads_only_the_selection_and_marks_each_word(hearer):
    hearer.open("😀 Not this. “Only,” 😀 that. Nor this.")
    hearer.field.select(13, 29)
    marked = []
    hearer.reading.progressed.connect(lambda: marked.append(hearer.word))
    hearer.reading.toggle()
    assert hearer.listen() == ["“Only,” 😀 that."]
    assert list(filter(None, marked)) == ["Only", "😀", "that"]


def test_stopping_brings_the_caret_to_the_word(hearer):
    hearer.open("|One two three. Four five.")
    hearer.reading.toggle()
    hearer.listen(until=lambda: hearer.word == "three")
    hearer.reading.toggle()
    assert hearer.text == "One two |three. Four five."
    assert hearer.listen() == ["One two three."]


def test_it_keeps_its_place_while_the_user_writes(hearer):
    hearer.open("|One two. Three four.")
    hearer.reading.toggle()
    hearer.listen(until=lambda: hearer.word == "two")
    hearer.type("Well. ")
    assert hearer.word == "two"
    hearer.field.select(hearer.field.length(), hearer.field.length())
    hearer.type(" Unfinished")
    assert hearer.listen() == ["One two.", "Three four."]


def test_another_document_stops_it(hearer):
    hearer.open("|One two. Three four.")
    hearer.reading.toggle()
    hearer.open("Other")
    assert (hearer.reading.is_on, hearer.reading.sentence) == (False, None)


def test_the_voice_follows_the_language(hearer):
    hearer.prefer(voices=("fr Amélie",), speech_rate=-20)
    hearer.read(
        "|We hope that you are keeping well this winter.\n"
        "Je vous remercie de votre lettre et je vous souhaite une bonne année."
    )
    assert [(u.language[:2], u.voice, u.rate) for u in hearer.notebook.utterances] == [
        ("en", "", -20),
        ("fr", "Amélie", -20),
    ]


SECRETS = [
    ("So my password is zibberflax. Good.", "zib"),
    ("So zibberflax is my password. Good.", "zib"),
    ("Use zibberflax. That is the password. Good.", "zib"),
    ("Password:\ntulip\n\nIt is all. Good.", "tulip"),
    ("So my PIN is 4821. Good.", "48"),
    ("Try Xk7#mPq2 now. Good.", "Xk"),
    ("Pay with 4111 1111 1111 1111 now. Good.", "11"),
    ("Write to jo@example.org now. Good.", "jo"),
]


@pytest.mark.parametrize(("text", "secret"), SECRETS)
def test_a_secret_is_not_read(hearer, text, secret):
    said = " ".join(hearer.read("|" + text))
    assert "Good" in said
    hearer.field.select(text.index(secret) + 1, text.index(secret) + 2)
    hearer.reading.toggle()
    assert " ".join(hearer.listen()) == said
    assert secret not in said


@pytest.mark.parametrize("echo", ["words", "sentences"])
@pytest.mark.parametrize(("text", "secret"), SECRETS)
def test_a_secret_is_not_echoed(hearer, text, secret, echo):
    hearer.prefer(echo=echo)
    said = " ".join(hearer.type_slowly(text))
    assert "Good" in said
    assert secret not in said


@pytest.mark.parametrize(
    ("echo", "said"),
    [
        ("", []),
        ("words", ["We", "left", "it", "rained.", "So", "did"]),
        ("sentences", ["We left becuase it rained.", "So did Aoife"]),
    ],
)
def test_the_echo_says_each_thing_once(hearer, echo, said):
    hearer.prefer(echo=echo)
    assert hearer.type_slowly("We left becuase it rained. So did Aoife\n\n") == said


def test_a_taken_word_is_echoed_and_pasted_text_is_not(hearer):
    hearer.prefer(echo="words")
    hearer.session.editing.insert("Thank you very ")
    assert hearer.type_slowly("mu\t.") == ["much"]


def test_a_suggestion_is_said_unless_it_would_be_a_secret(hearer):
    hearer.open("I like the tul|")
    hearer.narrator.say_suggestion("tulip")
    assert hearer.listen() == ["tulip"]
    hearer.narrator.say_suggestion("flat, door code: 4821")
    assert hearer.listen()[1:] == ["flat, door code:"]
    hearer.open("My password is tul|")
    hearer.narrator.say_suggestion("tulip")
    assert hearer.listen()[2:] == []
