"""The window's settings, as they are kept in the profile."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from keyboard_app.session.layouts import LAYOUTS

MOST_SUGGESTIONS = 9
DWELL_MS = (0, 400, 600, 800, 1000, 1500, 2000, 3000)
TREMOR_MS = (0, 200, 400, 700, 1000)
FONT_SIZES = range(8, 73)
THEMES = ("system", "light", "dark", "contrast", "white contrast")
TINTS = ("", "cream", "peach", "green", "blue", "lilac", "grey")
LINE_SPACINGS = (0, 175, 210, 250)  # percent of the type's size; 0 for the font's own
LETTER_SPACINGS = (0, 6, 12, 20)  # percent of the type's size, added
ECHOES = ("", "words", "sentences", "words and sentences")
SPEECH_RATES = (-60, -40, -20, 0, 20, 40, 70)
NUMBER_KEYS = tuple(f"Ctrl+{number}" for number in range(1, MOST_SUGGESTIONS + 1))
FUNCTION_KEYS = tuple(f"F{number}" for number in range(1, MOST_SUGGESTIONS + 1))
_MOST_ZOOM = 2


@dataclass(frozen=True)
class Preferences:
    font: str = ""  # the system's
    font_size: int = 14
    theme: str = "system"
    tint: str = ""
    line_spacing: int = 0
    letter_spacing: int = 0
    suggestions: int = 5
    strip_at_caret: bool = False
    grey_text: bool = True
    auto_space: bool = True
    announce: bool = False
    say_pointed: bool = False
    echo: str = ""
    speech_rate: int = 0
    voices: tuple[str, ...] = ()  # each a language's code, a space, and its voice's key
    first_key: str = "Tab"
    phrase_key: str = "Ctrl+Return"
    choice_keys: tuple[str, ...] = NUMBER_KEYS
    layout: str = ""  # of the on-screen keyboard; empty for the language's own
    screen_suggestions: int = 7  # the keys are wide, and any word is one click
    dwell_ms: int = 0  # resting on a key for this long clicks it; 0 for never
    tremor_ms: int = 0  # a second click on a key within this time is ignored

    @property
    def zoom(self) -> float:
        """For the parts around the page, which never shrink, and grow only so far."""
        return min(max(self.font_size / Preferences.font_size, 1), _MOST_ZOOM)

    def for_pointer(self) -> "Preferences":
        """As they hold while the on-screen keyboard shows."""
        return replace(self, suggestions=self.screen_suggestions)

    def stored(self) -> dict[str, Any]:
        return {**asdict(self), "choice_keys": list(self.choice_keys), "voices": list(self.voices)}

    def voice_for(self, code: str) -> str:
        return dict(entry.partition(" ")[::2] for entry in self.voices).get(code, "")

    @classmethod
    def restored(cls, stored: object) -> "Preferences":
        """A missing or unusable value gives way to its default, so that the window opens."""
        preferences = cls()
        values = stored if isinstance(stored, dict) else {}
        for field in fields(cls):
            value: Any = values.get(field.name)
            value = tuple(map(str, value)) if isinstance(value, list) else value
            if type(value) is type(field.default):
                changed = replace(preferences, **dict[str, Any]({field.name: value}))
                preferences = changed if changed._is_usable() else preferences
        return preferences

    def _is_usable(self) -> bool:
        return (
            self.font_size in FONT_SIZES
            and self.theme in THEMES
            and self.tint in TINTS
            and self.line_spacing in LINE_SPACINGS
            and self.letter_spacing in LETTER_SPACINGS
            and self.layout in ("", *LAYOUTS)
            and self.dwell_ms in DWELL_MS
            and self.tremor_ms in TREMOR_MS
            and 1 <= self.suggestions <= MOST_SUGGESTIONS
            and 1 <= self.screen_suggestions <= MOST_SUGGESTIONS
            and self.echo in ECHOES
            and self.speech_rate in SPEECH_RATES
            and len(self.choice_keys) == MOST_SUGGESTIONS
        )
