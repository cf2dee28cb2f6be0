"""What the on-screen keyboard shows now, and what a click on each key does."""

from collections.abc import Callable
from typing import Protocol

from keyboard_app.session import layouts
from keyboard_app.session.field import Caret
from keyboard_app.session.layouts import ACCENTS, ALT, CTRL, SHIFT, SYMBOLS, KeyCap
from keyboard_app.session.session import Session

OFF, ONCE, LOCKED = range(3)
_TINTED = 5


class KeyTarget(Protocol):
    """Our own window, or another program."""

    session: Session

    def wants_capital(self) -> bool: ...
    def click_text(self, text: str) -> None: ...
    def press(self, key: str) -> None: ...
    def undo(self) -> object: ...
    def delete_word(self) -> None: ...
    def take_phrase(self) -> object: ...
    def next_misspelling(self) -> None: ...


class ScreenKeys:
    def __init__(self, target: KeyTarget) -> None:
        self._target = target
        self._latches = dict.fromkeys(layouts.LATCHES, OFF)
        self._capital_refused: Caret | None = None
        self._commands: dict[KeyCap, Callable[[], object]] = {
            layouts.UNDO: target.undo,
            layouts.DELETE_WORD: target.delete_word,
            layouts.PHRASE: target.take_phrase,
            layouts.NEXT_ERROR: target.next_misspelling,
        }

    def latch(self, cap: KeyCap) -> int:
        """Shift also shows as held where a capital comes by itself."""
        return self._latches.get(cap, OFF) or (ONCE if cap is SHIFT and self._capital() else OFF)

    def rows(self) -> list[list[KeyCap]]:
        """The same keys are in the same places whatever they show."""
        page = next(
            (layouts.PAGES[cap.name] for cap in (SYMBOLS, ACCENTS) if self._latches[cap]), None
        )
        page = page or (layouts.DIGITS, *layouts.LAYOUTS[self._target.session.layout()])
        shifted, capital = self._latches[SHIFT], self._capital()
        rows: list[list[KeyCap]] = [[] for _ in layouts.ROWS]
        for row, entries in zip(rows, layouts.ROWS, strict=True):
            for entry in entries:
                if isinstance(entry, KeyCap):
                    row.append(entry)
                    continue
                for plain in page[entry]:
                    upper = layouts.SHIFTED.get(plain) or plain.upper()
                    text = upper if shifted or (capital and plain.isalpha()) else plain
                    row.append(KeyCap(text, key=plain, text=text))
        return rows

    def likely(self) -> dict[str, float]:
        """The likeliest next letters, each with its chance beside that of the likeliest of all."""
        session = self._target.session
        if not session.view.candidates:
            return {}
        chances = session.engine.inspect.next_letters(session.caret().before)
        letters = sorted(filter(str.isalpha, chances), key=chances.__getitem__, reverse=True)
        return {letter: chances[letter] / max(chances.values()) for letter in letters[:_TINTED]}

    def click(self, cap: KeyCap) -> None:
        if cap in self._latches:
            self._turn(cap)
            return
        held = [each.label for each in (CTRL, ALT, SHIFT) if self._latches[each]]
        if cap in self._commands:
            self._commands[cap]()
        elif cap.text and held in ([], ["Shift"]) and (cap.key != "Return" or not held):
            self._target.click_text(cap.text)
        else:
            # A locked Shift is Caps Lock, which selects with the arrows but is in no shortcut.
            held = held[:-1] if cap.text and self._latches[SHIFT] == LOCKED else held
            self._target.press("+".join([*held, cap.key]))
        self._latches = {key: OFF if on == ONCE else on for key, on in self._latches.items()}

    def _turn(self, cap: KeyCap) -> None:
        """One click holds for a key, a second locks and a third lets go."""
        if cap is SHIFT and not self._latches[SHIFT] and self._capital():
            self._capital_refused = self._target.session.caret()
            return
        if cap in (SYMBOLS, ACCENTS):
            self._latches[ACCENTS if cap is SYMBOLS else SYMBOLS] = OFF
        self._latches[cap] = (self._latches[cap] + 1) % 3

    def _capital(self) -> bool:
        return (
            self._target.wants_capital()
            and self._target.session.caret() is not self._capital_refused
        )
