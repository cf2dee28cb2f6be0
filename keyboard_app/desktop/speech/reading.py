"""Reads a stretch of a field aloud, a sentence at a time, so that any length starts at once."""

from collections.abc import Callable
from dataclasses import replace

from keyboard_app.desktop.speech.script import ScriptWord, first_sentence, words_in
from keyboard_app.desktop.speech.speaker import Speaker
from keyboard_app.desktop.speech.synthesizer import Utterance
from keyboard_app.session.hook import Hook
from keyboard_app.session.session import Session
from keyboard_app.session.spans import Change, Origin

Span = tuple[int, int]

_LONGEST = 600  # characters spoken at once, where a sentence has no end


class Reading:
    """The user may go on writing meanwhile. It stops short of what is added at the end."""

    def __init__(
        self, session: Session, speaker: Speaker, voiced: Callable[[list[ScriptWord]], Utterance]
    ) -> None:
        self.switched = Hook[bool]()
        self.progressed = Hook[()]()  # `sentence` or `word` has changed
        self.remarked = Hook[str]()
        self.is_on = False
        self.is_followed = False  # the user has not turned to another place since it began
        self._field, self._agenda = session.field, session.agenda
        self._speaker, self._voiced = speaker, voiced
        self._words: list[ScriptWord] = []  # of the sentence being spoken
        self._number: int | None = None
        self._next = self._end = 0
        self._has_skipped = False
        session.editing.edited.connect(self._follow)
        session.editing.moved.connect(self.let_go)
        speaker.failed.connect(lambda _: self.stop())

    @property
    def sentence(self) -> Span | None:
        return (self._words[0].start, self._words[-1].reach) if self._words else None

    @property
    def word(self) -> Span | None:
        if self._number is None:
            return None
        return self._words[self._number].start, self._words[self._number].end

    def toggle(self) -> None:
        """Stopping brings the caret to the last word heard: to mend it, or to go on from there."""
        if not self.is_on:
            self.start()
            return
        place, (start, end) = self.word or self.sentence, self._field.selection()
        self.stop()
        if place and self.is_followed and start == end:
            self._field.select(place[0], place[0])

    def start(self) -> None:
        """The selection, or on from the caret; or everything, if no word follows the caret."""
        field = self._field
        self._next, self._end = field.selection()
        if self._next == self._end:
            self._end = field.length()
            if self._end - self._next < _LONGEST and not any(
                map(str.isalnum, field.excerpt(self._next, self._end).text)
            ):
                self._next = 0
        if not self._end:
            self.remarked.emit("There is nothing to read")
        self.is_on, self.is_followed, self._has_skipped = True, True, False
        self.switched.emit(True)
        self._go_on()

    def stop(self) -> None:
        if self.is_on:
            self.is_on = False
            self._agenda.drop(self._go_on)
            self._speaker.stop()
            self._show([])
            self.switched.emit(False)

    def let_go(self) -> None:
        self.is_followed = False

    def _go_on(self) -> None:
        if self._next >= self._end:
            self.stop()
            return
        limit = min(self._next + _LONGEST, self._end)
        sentence = first_sentence(words_in(self._field, self._next, limit))
        self._next = max(sentence[-1].reach, self._next + 1) if sentence else limit
        spoken = [word for word in sentence if not word.is_secret]
        if len(spoken) < len(sentence) and not self._has_skipped:
            self._has_skipped = True
            self.remarked.emit("Skipped what may be a secret")
        self._show(spoken)
        if spoken:
            self._speaker.say(self._voiced(spoken), self._go_on, self._reach)
        else:
            self._agenda.put(self._go_on)

    def _show(self, words: list[ScriptWord]) -> None:
        self._words, self._number = words, None
        self.progressed.emit()

    def _reach(self, number: int) -> None:
        self._number = number
        self.progressed.emit()

    def _follow(self, change: Change, origin: Origin) -> None:
        def moved(position: int) -> int:
            if position <= change.position:
                return position
            return max(position + change.growth, change.position)

        if not self.is_on:
            return
        if origin is Origin.LOADED:
            self.stop()
            return
        self._next, self._end = moved(self._next), moved(self._end)
        if self._words and change.position < self._words[-1].reach:
            self._words = [
                replace(word, start=moved(word.start), end=moved(word.end), reach=moved(word.reach))
                for word in self._words
            ]
            self.progressed.emit()
