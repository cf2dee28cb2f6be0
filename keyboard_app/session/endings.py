"""Tells when the user has finished a word or a sentence, after the key's paint."""

import re

from keyboard_app.session.agenda import Agenda
from keyboard_app.session.editing import Editing
from keyboard_app.session.field import TextField
from keyboard_app.session.hook import Hook
from keyboard_app.session.spans import Change, Origin
from keyboard_app.text.chunks import MAX_CHUNK
from keyboard_app.text.sentences import is_finished, sentence_spans

_AFTER_PAINT_SECONDS = 0.02
_PAUSE_SECONDS = 1.2  # a full stop with no space after it may still be part of an address
_LONGEST_SENTENCE = 1000
_CHUNK = re.compile(r"\S+")


class Endings:
    """Each event gives a start and an end. The word of a phrase that was taken is the phrase."""

    def __init__(self, field: TextField, editing: Editing, agenda: Agenda) -> None:
        self.word_finished = Hook[int, int]()
        self.sentence_finished = Hook[int, int]()
        self._field, self._agenda = field, agenda
        self._typed = Change(0, 0, 0)
        self._word_told = self._sentence_told = -1  # their starts, so that each is told once
        editing.edited.connect(self._follow)

    def _follow(self, change: Change, origin: Origin) -> None:
        self._agenda.drop(self._tell_after_pause)
        if origin is not Origin.TYPED or not change.added:
            self._agenda.drop(self._tell)
            self._word_told = self._sentence_told = -1
            return
        last = self._field.excerpt(change.new_end - 1, change.new_end).text
        if last.isspace():
            self._typed = change
            self._agenda.put(self._tell, _AFTER_PAINT_SECONDS)
        elif not last.isalnum():
            self._typed = change
            self._agenda.put(self._tell_after_pause, _PAUSE_SECONDS)

    def _tell_after_pause(self) -> None:
        end = self._typed.new_end
        if is_finished(self._field.excerpt(end - MAX_CHUNK, end).text):
            self._tell()

    def _tell(self) -> None:
        typed = self._typed
        excerpt = self._field.excerpt(typed.new_end - _LONGEST_SENTENCE, typed.new_end)
        text, touched = excerpt.text, excerpt.index(typed.position)
        written = text.rstrip()
        end = excerpt.position(len(written))
        words = [chunk for chunk in _CHUNK.finditer(text) if chunk.end() >= touched]
        if words and (start := excerpt.position(words[0].start())) != self._word_told:
            self._word_told = start
            self.word_finished.emit(start, end)
        if written and text.count("\n", len(written)) < 2 and is_finished(text):
            start = excerpt.position(sentence_spans(written)[-1][0])
            if start != self._sentence_told:
                self._sentence_told = start
                self.sentence_finished.emit(start, end)
