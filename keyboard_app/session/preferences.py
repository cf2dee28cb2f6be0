"""The window's settings, as they are kept in the profile."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from keyboard_app.session.layouts import LAYOUTS

MOST_SUGGESTIONS = 9
DWELL_MS = (0, 400, 600, 800, 1000, 1500, 2000, 3000)
TREMOR_MS = (0, 200, 400, 700, 1000)
FONT_SIZES = range(8, 73)
THEMES = ("system", "light", "dark", "contrast")
NUMBER_KEYS = tuple(f"Ctrl+{number}" for number in range(1, MOST_SUGGESTIONS + 1))
FUNCTION_KEYS = tuple(f"F{number}" for number in range(1, MOST_SUGGESTIONS + 1))


@dataclass(frozen=True)
class Preferences:
    font: str = ""  # the system's
    font_size: int = 14
    theme: str = "system"
    suggestions: int = 5
    strip_at_caret: bool = False
    grey_text: bool = True
    auto_space: bool = True
    announce: bool = False
    first_key: str = "Tab"
    phrase_key: str = "Ctrl+Return"
    choice_keys: tuple[str, ...] = NUMBER_KEYS
    layout: str = ""  # of the on-screen keyboard; empty for the language's own
    dwell_ms: int = 0  # resting on a key for this long clicks it; 0 for never
    tremor_ms: int = 0  # a second click on a key within this time is ignored

    def stored(self) -> dict[str, Any]:
        return {**asdict(self), "choice_keys": list(self.choice_keys)}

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
            and self.layout in ("", *LAYOUTS)
            and self.dwell_ms in DWELL_MS
            and self.tremor_ms in TREMOR_MS
            and 1 <= self.suggestions <= MOST_SUGGESTIONS
            and len(self.choice_keys) == MOST_SUGGESTIONS
        )
