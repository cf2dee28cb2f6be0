"""Says each finished word or sentence. Not for other programs, where any field may be secret.

A secret's label may be typed after it, so the echo leaves out more than reading does.
"""

from difflib import get_close_matches

from keyboard_app.desktop.speech.narrator import Narrator
from keyboard_app.desktop.speech.script import AROUND, ScriptWord, words_in
from keyboard_app.session.endings import Endings
from keyboard_app.session.session import Session
from keyboard_app.text.possessives import without_possessive
from keyboard_app.text.tokens import Kind, fold, scan

_HARMLESS_NUMBER = 2  # digits
_LIKENESS = 0.65  # of a misspelling to its correction: the share of letters in common


class Echo:
    def __init__(self, session: Session, narrator: Narrator) -> None:
        self._session, self._narrator = session, narrator
        endings = Endings(session.field, session.editing, session.agenda)
        endings.word_finished.connect(self._echo_word)
        endings.sentence_finished.connect(self._echo_sentence)

    def _echo_word(self, start: int, end: int) -> None:
        if "words" in self._session.preferences.echo:
            self._say([word for word in self._words(start, end) if self._is_ordinary(word)])

    def _echo_sentence(self, start: int, end: int) -> None:
        if "sentences" in self._session.preferences.echo:
            words = self._words(start, end)
            is_prose = len(words) > 1
            self._say(
                [w for w in words if self._is_ordinary(w) or (is_prose and self._is_explained(w))]
            )

    def _words(self, start: int, end: int) -> list[ScriptWord]:
        if self._narrator.reading.is_on:
            return []
        return [word for word in words_in(self._session.field, start, end) if not word.is_secret]

    def _say(self, words: list[ScriptWord]) -> None:
        if words:
            self._narrator.speaker.say_next(self._narrator.voiced(words))

    def _is_ordinary(self, word: ScriptWord) -> bool:
        """In the language's dictionary or the user's, or a small number."""
        before = self._session.field.excerpt(word.start - AROUND, word.reach).text + " "
        model = self._session.engine.languages.suggester(before).model

        def is_listed(form: str) -> bool:
            number = model.vocabulary.find(form)
            is_shipped = number is not None and number in model.lexicon
            return is_shipped or form in model.user.lists.dictionary

        return all(
            len(token.text) <= _HARMLESS_NUMBER
            if token.kind is Kind.NUMBER
            else is_listed(fold(token.text)) or is_listed(without_possessive(fold(token.text)))
            for token in scan(word.text)
            if token.kind in (Kind.WORD, Kind.NUMBER)
        )

    def _is_explained(self, word: ScriptWord) -> bool:
        """A number, a name, or a slip of the pen, which is what the writer most needs to hear."""
        session = self._session
        text = session.field.excerpt(word.start, word.end).text
        if text[0].isdigit() or (text.istitle() and not word.opens_sentence):
            return True
        mark = session.proofreader.mark_at(word.end)
        if mark is None:
            return session.engine.words.times_typed(text) > 0
        corrections = list(map(fold, mark.misspelling.corrections))
        return bool(get_close_matches(fold(text), corrections, 1, _LIKENESS))
