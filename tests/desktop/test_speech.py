"""A real speech-dispatcher, with its sound recorded."""

import sys
from dataclasses import replace
from queue import SimpleQueue

import pytest

from keyboard_app.desktop.speech.speaker import Speaker
from keyboard_app.desktop.speech.synthesizer import Utterance
from tests.desktop.screen import PATIENCE, eventually

HELLO = Utterance(("Hello", "there,", "this", "is", "1999."), "en", rate=40)


class Listener:
    def __init__(self):
        self.calls = SimpleQueue()
        self.speaker = Speaker(self.calls.put)
        self.failures = []
        self.speaker.failed.connect(self.failures.append)

    def wait(self, until):
        while not until():
            self.calls.get(timeout=PATIENCE)()

    def hear(self, utterance):
        """The numbers of the words, as they were told."""
        told = []
        self.speaker.say(utterance, on_word=told.append)
        self.wait(lambda: not self.speaker.is_busy)
        return told

    def voices(self):
        told = []
        self.speaker.list_voices(told.append, pytest.fail)
        self.wait(lambda: told)
        return told[0]


@pytest.fixture
def listener():
    listener = Listener()
    yield listener
    listener.speaker.close()


@pytest.fixture
def length(speakers, listener):
    """Of an utterance's sound, in seconds."""

    def length(utterance):
        speakers.heard.clear()
        listener.hear(utterance)
        eventually(lambda: bool(speakers.heard))
        speakers.wait_for_silence()
        return speakers.seconds_heard()

    return length


def test_it_makes_a_sound_and_tells_each_word(speakers, listener):
    assert listener.hear(HELLO) == [0, 1, 2, 3, 4]
    eventually(lambda: speakers.seconds_heard() > 0.8)
    assert listener.failures == []


def test_stopping_ends_the_sound_and_the_events(speakers, listener):
    told = []
    listener.speaker.say(Utterance(("wonderful",) * 400, "en"), on_word=told.append)
    listener.wait(lambda: told)
    eventually(lambda: bool(speakers.heard))
    listener.speaker.stop()
    speakers.wait_for_silence()  # the whole would outlast our patience
    assert listener.hear(HELLO) == [0, 1, 2, 3, 4]
    assert told == [0]


def test_speed_language_and_voice_change_the_sound(listener, length):
    number = Utterance(("1999",), "en")
    english = length(number)
    assert length(replace(number, rate=70)) < 0.7 * english
    (finnish,) = [voice for voice in listener.voices() if voice.language == "fi"]
    assert length(replace(number, language="fi")) > 1.25 * english
    assert length(replace(number, voice=finnish.key)) > 1.25 * english
    assert length(replace(number, voice="removed since")) == pytest.approx(english, rel=0.15)


@pytest.mark.parametrize(
    "markup",
    ['<prosody volume="0" rate="400%">', "</speak>\r\n.\r\nQUIT", "\x01450S", "[[", "<!--"],
)
def test_markup_in_the_text_is_only_text(listener, length, markup):
    plain = Utterance(("so", "hello", "wonderful", "world"), "en", rate=40)
    marked = replace(plain, words=("so", markup, *plain.words[1:]))
    assert length(marked) > 0.85 * length(plain)
    assert listener.failures == []


def test_a_restarted_daemon_is_found_again(speakers, listener):
    listener.speaker.say(Utterance(("wonderful",) * 400, "en"))
    eventually(lambda: bool(speakers.heard))
    speakers.stop_dispatcher()
    listener.wait(lambda: listener.failures)
    speakers.start_dispatcher()
    assert listener.hear(HELLO) == [0, 1, 2, 3, 4]
    assert listener.failures == ["speech-dispatcher has stopped answering. Try again."]


def test_the_daemon_is_started_when_first_needed(speakers, listener, monkeypatch):
    speakers.stop_dispatcher()
    monkeypatch.delenv("SPEECHD_ADDRESS")
    assert listener.hear(HELLO) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("part", ["with_voices", "with_sound"])
def test_a_daemon_that_cannot_speak_gets_the_message(speakers, listener, part):
    speakers.stop_dispatcher()
    speakers.start_dispatcher(**{part: False})
    listener.hear(Utterance(("Hi",), "en"))
    assert "speech-dispatcher-espeak-ng" in listener.failures[0]
    assert speakers.heard == []


@pytest.mark.skipif(sys.platform != "linux", reason="speech-dispatcher is Linux's")
def test_without_the_daemon_the_message_names_the_packages(listener, monkeypatch, tmp_path):
    monkeypatch.delenv("SPEECHD_ADDRESS")
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    listener.hear(HELLO)
    assert "install the packages speech-dispatcher and" in listener.failures[0]


@pytest.mark.skipif(sys.platform == "linux", reason="for SAPI and say")
def test_the_systems_own_voice_speaks_or_the_message_says_how_to_add_one(listener):
    told = listener.hear(HELLO)
    if listener.failures:
        assert "To hear your text, add" in listener.failures[0]
    else:
        assert listener.voices()
        assert told or sys.platform == "darwin"
