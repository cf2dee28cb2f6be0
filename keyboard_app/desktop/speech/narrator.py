"""All that a session says aloud: its text and its suggestions, in the voice of their language."""

from keyboard_app.desktop.speech.reading import Reading, Span
from keyboard_app.desktop.speech.script import AROUND, ScriptWord, words_of
from keyboard_app.desktop.speech.speaker import Speaker
from keyboard_app.desktop.speech.synthesizer import Utterance, primary
from keyboard_app.session.accepting import context
from keyboard_app.session.offsets import Excerpt, units
from keyboard_app.session.session import Session
from keyboard_app.text.caret import word_after, word_before
from keyboard_app.worker import Post

_POINTING_SECONDS = 0.12  # a pointer that only passes over says nothing
_LONGEST_SUGGESTION = 300  # characters: an abbreviation may stand for pages


class Narrator:
    def __init__(self, session: Session, post: Post) -> None:
        self.speaker = Speaker(post)
        self.reading = Reading(session, self.speaker, self.voiced)
        self._session = session
        self._pointed: tuple[str, Span | None] = ("", None)

    def say_suggestion(self, text: str, span: Span | None = None) -> None:
        """As it would stand in `span`, or at the caret: after "password", it may be one."""
        field, caret = self._session.field, self._session.caret()
        if span:
            before = field.excerpt(span[0] - AROUND, span[0]).text
            after = field.excerpt(span[1], span[1] + AROUND).text
        else:
            before = context(caret)[-AROUND:].removesuffix(word_before(caret.before))
            after = caret.after[:AROUND].removeprefix(word_after(caret.after))
        start = units(before)
        end = start + units(text[:_LONGEST_SUGGESTION])
        words = words_of(Excerpt(f"{before}{text} {after}", 0), start, end)
        self.reading.stop()
        if (spoken := [word for word in words if not word.is_secret]) and not field.traits.silent:
            self.speaker.say(self._utterance(spoken, before))
        else:
            self.speaker.stop()

    def point_at(self, text: str, span: Span | None = None) -> None:
        """The suggestion under the pointer or the focus, or "" for none."""
        self._pointed = text, span
        self._session.agenda.put(self._say_pointed, _POINTING_SECONDS)

    def say_sample(self, text: str, language: str) -> None:
        self.reading.stop()
        self.speaker.say(self._in_language(tuple(text.split()), language))

    def voiced(self, words: list[ScriptWord]) -> Utterance:
        text = self._session.field.excerpt(words[0].start - AROUND, words[-1].reach).text
        return self._utterance(words, text + " ")

    def language_after(self, before: str) -> str:
        languages = self._session.engine.languages
        return languages.pack(before).voice or languages.at(before).code

    def close(self) -> None:
        self.reading.stop()
        self.speaker.close()

    def _say_pointed(self) -> None:
        if self._pointed[0] and not self.reading.is_on:
            self.say_suggestion(*self._pointed)

    def _utterance(self, words: list[ScriptWord], before: str) -> Utterance:
        return self._in_language(tuple(word.text for word in words), self.language_after(before))

    def _in_language(self, words: tuple[str, ...], language: str) -> Utterance:
        preferences = self._session.preferences
        voice = preferences.voice_for(primary(language))
        return Utterance(words, language, voice, preferences.speech_rate)
