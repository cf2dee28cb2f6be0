"""The page of Preferences for the voice, its speed, and what it says unasked."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from shiboken6 import isValid

from keyboard_app.desktop.speech.synthesizer import Voice, primary
from keyboard_app.session.preferences import ECHOES, SPEECH_RATES
from keyboard_app.ui.dialogs.form import Form
from keyboard_app.ui.editor.pane import EditorPane
from keyboard_app.ui.widgets.labels import button, caption, row

_SPEEDS = ("Very slow", "Slow", "A little slow", "Usual", "A little fast", "Fast", "Very fast")
_ECHOES = ("Nothing", "Each word", "Each sentence", "Each word and sentence")
_SAMPLE = "1, 2, 3, 4, 5."  # which every voice can say in its own language
_ABOUT = (
    "The voice follows the language that you write in. Passwords, addresses and codes are left out."
)


class SpeechPage(Form):
    def __init__(self, pane: EditorPane) -> None:
        super().__init__(pane.settings)
        self._pane = pane
        self._language = pane.engine.languages.at(pane.session.caret().before)
        self.voice = self.add_choice(
            f"{self._language.name} &voice", {"": "The system’s choice"}, "", self._keep_voice
        )
        self.add_preference("&Speed", "speech_rate", dict(zip(SPEECH_RATES, _SPEEDS, strict=True)))
        self.rows.addRow("", row(button("&Try the voice", self._try), None))
        self.add_preference("As I type, sa&y", "echo", dict(zip(ECHOES, _ECHOES, strict=True)))
        self.add_switch("Say a suggestion when it is &pointed at", "say_pointed")
        self.note = caption(_ABOUT)
        self.rows.addRow(self.note)

    def showEvent(self, event: QShowEvent) -> None:
        """Only now, since asking for the voices starts the system's speech service."""
        if self.voice.count() == 1:
            self._pane.speech.narrator.speaker.list_voices(self._show_voices, self._show_problem)

    def _show_voices(self, voices: list[Voice]) -> None:
        if not isValid(self) or self.voice.count() > 1:
            return
        code, name = self._language.code, self._language.name
        with QSignalBlocker(self.voice):
            for voice in voices:
                if primary(voice.language) == code:
                    self.voice.addItem(voice.name, voice.key)
            chosen = self.voice.findData(self.settings.current.voice_for(code))
            self.voice.setCurrentIndex(max(chosen, 0))
        if self.voice.count() == 1:
            self._show_problem(f"No {name} voice is installed, so another one will read {name}.")

    def _show_problem(self, problem: str) -> None:
        if isValid(self):
            self.note.setText(problem)

    def _keep_voice(self, key: str) -> None:
        code, voices = self._language.code, self.settings.current.voices
        others = tuple(entry for entry in voices if not entry.startswith(f"{code} "))
        self.settings.change(voices=(*others, f"{code} {key}") if key else others)
        self._try()

    def _try(self) -> None:
        self._pane.speech.narrator.say_sample(_SAMPLE, self._language.code)
