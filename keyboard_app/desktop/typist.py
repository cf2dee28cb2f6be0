"""A typing session whose every edit is typed into the program that has the focus."""

from collections.abc import Callable
from functools import partial

from keyboard_app.desktop.other_program import OtherProgram
from keyboard_app.desktop.rewrite import Rewrite
from keyboard_app.desktop.system import Desktop
from keyboard_app.engine import Engine
from keyboard_app.errors import KeyboardError
from keyboard_app.session.preferences import Preferences


class Typist(OtherProgram):
    """For a keyboard on the screen, where no key reaches the program unless we send it."""

    def __init__(self, engine: Engine, preferences: Preferences, desktop: Desktop) -> None:
        super().__init__(engine, preferences)
        self._desktop = desktop
        self.look()

    def look(self) -> bool:
        """Call it every `LOOK_EVERY_MS`. False if the caret may have moved."""
        focus = self._desktop.look()
        if focus == self.focus:
            return True
        self.enter(focus)
        return False

    def type_text(self, text: str) -> None:
        self._type(text, self.session.type_text)

    def click_text(self, text: str) -> None:
        self._type(text, self.session.click_text)

    def wants_capital(self) -> bool:
        return self.session.wants_capital()

    def delete_word(self) -> None:
        if not self.run(self.session.editing.delete_word):
            self.press("Ctrl+W" if self.silence == "terminal" else "Ctrl+Backspace")

    def next_misspelling(self) -> None:
        self.session.look_back()

    def take(self, number: int) -> bool:
        return self.run(partial(self.session.take, number))

    def take_phrase(self) -> bool:
        return self.run(self.session.take_phrase)

    def undo(self) -> bool:
        """Our own last edit. False if none is known since the caret last moved."""
        return self.run(partial(self.session.editing.travel, False))

    def run(self, action: Callable[[], object]) -> bool:
        """Make a call on the session, unless the text that it was meant for has gone."""
        rewrite = self.edit(action) if self.look() else None
        if rewrite:
            self._send(rewrite)
        return rewrite is not None

    def press(self, key: str) -> None:
        """A key or a chord by its name. Most may move the caret, and so wipe the buffer."""
        if key in ("Return", "Space"):
            self.type_text("\n" if key == "Return" else " ")
            return
        self.look()
        self._desktop.press(key)
        if key == "Backspace":
            self.follow_backspace()
        else:
            self.wipe()

    def close(self) -> None:
        self.wipe()
        self._desktop.close()

    def _type(self, text: str, enter: Callable[[str], None]) -> None:
        self.look()
        rewrite = self.edit(partial(enter, text))
        if rewrite or not self.before:  # otherwise it was a space that is already there
            self._send(rewrite or Rewrite(text=text))
        if text.endswith("\n"):
            self.start_line()
        elif "\t" in text:  # it may have led to another field
            self.wipe()

    def _send(self, rewrite: Rewrite) -> None:
        try:
            if rewrite.erased:
                self._desktop.press("Backspace", len(rewrite.erased))
            if rewrite.text:
                self._desktop.type(rewrite.text)
        except KeyboardError:
            self.wipe(learn=False)
            raise
