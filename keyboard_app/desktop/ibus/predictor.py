"""The part of the engine that thinks: it turns the relay's events into a typing session's."""

from collections.abc import Callable
from dataclasses import replace
from typing import assert_never

from keyboard_app.desktop.focus import OWN_PROGRAM, Focus
from keyboard_app.desktop.ibus import messages
from keyboard_app.desktop.ibus.messages import KeyEvent, Popup, Response
from keyboard_app.desktop.ibus.reports import Reports
from keyboard_app.desktop.other_program import OtherProgram
from keyboard_app.desktop.rewrite import Rewrite
from keyboard_app.engine import Engine
from keyboard_app.session.preferences import Preferences

PRIVATE_KEY = "Ctrl+Alt+P"
_NOTE_SECONDS = 3.0
_LONGEST_LABEL = 60
Watch = Callable[[], tuple[str, bool]]  # the focused program if known, and whether it was clicked


class Predictor:
    def __init__(self, engine: Engine, send: Callable[[object], None], window: Watch) -> None:
        self._engine, self._send, self._window = engine, send, window
        self.program = program = OtherProgram(engine, self._preferences(), needs_tab=True)
        self.session = program.session
        self._reports = Reports(program)
        self._writing = False  # so tabbing through a filled form brings no popup, and takes no key
        self._popup = Popup()
        self._note = ""
        self._announced = Focus()
        program.state_changed.connect(self._offer_switches)
        program.wiped.connect(self._stop_writing)
        self.session.view_changed.connect(self._show)

    def start(self) -> None:
        self.session.preferences = preferences = self._preferences()
        choices = preferences.choice_keys[: preferences.suggestions]
        names = {preferences.first_key, preferences.phrase_key, *choices, "Esc", PRIVATE_KEY}
        self._send(messages.Bindings(frozenset(names)))

    def answer(self, event: messages.Event) -> Response:
        settled, before = self._reports.is_settled, self.program.before
        used, rewrite = self._follow(event)
        caret = self.session.caret()
        hold = "all" if caret.attached else "marks" if caret.spaced else ""
        line = before[-20:].rpartition("\n")[2] if rewrite else ""
        return Response(used, rewrite, self._reports.are_made, settled, hold, line)

    def _follow(self, event: messages.Event) -> tuple[bool, Rewrite | None]:
        match event:
            case KeyEvent():
                return self._key(event)
            case messages.Clicked(number):
                return True, self._edit(lambda: self.session.take(number))
            case messages.Entered(focus):
                self._enter(focus)
            case messages.Reported(readings):
                self._reports.hear(readings)
            case messages.Reset():
                self._reports.reset()
            case messages.Missed():
                self.program.wipe(learn=False)
            case messages.Switched("private"):
                self._switch_private()
            case messages.Switched():
                self.program.allow_learning(not self.program.learns)
            case _:
                assert_never(event)
        return False, None

    def _enter(self, focus: Focus) -> None:
        self._popup = Popup()  # the relay has hidden it
        self._announced = focus
        self.program.enter(self._with_name(self._window()[0]))
        self._reports.start_afresh()
        self._engine.sync()
        if self.session.preferences != self._preferences():
            self.start()

    def _with_name(self, name: str) -> Focus:
        if name == OWN_PROGRAM:  # which makes its own suggestions
            return replace(self._announced, program=name, flagged="editor")
        return replace(self._announced, program=name or self._announced.program)

    def _key(self, key: KeyEvent) -> tuple[bool, Rewrite | None]:
        name, clicked = self._window()
        if (focus := self._with_name(name)) != self.program.focus:  # IBus may have been first
            self.program.enter(focus)
        elif clicked and not self._reports.are_made:
            self.program.wipe()
        if key.held_back and PRIVATE_KEY in key.names:
            self._switch_private()
            return True, None
        if key.held_back and (command := self._command_for(key)):
            return True, self._edit(command)
        if key.names[:1] == ("Backspace",):
            before = self.program.before
            if self.program.follow_backspace():
                self._reports.expect(before, Rewrite(erased=before[-1]))
                self._writing = True
        elif key.text and key.text != "\t":
            return self._type(key)
        else:
            self.program.wipe()
        return False, None

    def _command_for(self, key: KeyEvent) -> Callable[[], None] | None:
        """Programs have their own uses for these keys, so we take one only for what is shown."""
        if not self._writing:
            return None
        view, preferences = self.session.view, self.session.preferences
        idle = {*preferences.choice_keys[len(view.candidates) :]}
        idle |= set() if view.phrase else {preferences.phrase_key}
        names = [name for name in key.names if name not in idle]
        return self.session.command_for(names, bool(key.text.strip()))

    def _type(self, key: KeyEvent) -> tuple[bool, Rewrite | None]:
        rewrite = self._edit(lambda: self.session.type_text(key.text))
        if rewrite is None or rewrite == Rewrite(text=key.text):
            rewrite = None
        elif not key.held_back:  # it has gone in as it was
            self.program.wipe(learn=False)
            rewrite = None
        # The key itself passes whenever it can, since a program may act on it.
        passes = rewrite is None or rewrite.text.endswith(key.text)
        if rewrite and passes:
            rewrite = replace(rewrite, text=rewrite.text.removesuffix(key.text))
        if key.text == "\n":
            self.program.start_line()
        return not passes, rewrite

    def _edit(self, action: Callable[[], object]) -> Rewrite | None:
        before = self.program.before
        rewrite = self.program.edit(action, may_erase=self._reports.agree)
        if rewrite:
            self._reports.expect(before, rewrite)
            self._writing = True
        return rewrite

    def _stop_writing(self) -> None:
        self._writing = False

    def _switch_private(self) -> None:
        self.program.private = not self.program.private
        self._note = (
            "Private: suggestions are off" if self.program.private else "Suggestions are on"
        )
        self.session.agenda.put(self._drop_note, _NOTE_SECONDS)

    def _drop_note(self) -> None:
        self._note = ""
        self._show()

    def _show(self) -> None:
        view, preferences = self.session.view, self.session.preferences
        popup = Popup(note=self._note)
        if self._writing and view.candidates:
            keys = list(preferences.choice_keys)
            if view.first_key_takes and preferences.first_key:
                keys[0] = preferences.first_key
            labels = [_shortened(candidate.label) for candidate in view.candidates]
            phrase_key = preferences.phrase_key.replace("Return", "Enter")
            note = f"{phrase_key}  {_shortened(view.phrase)}" if view.phrase and phrase_key else ""
            popup = Popup(tuple(zip(keys, labels, strict=False)), view.first_key_takes, note)
        if popup != self._popup:
            self._popup = popup
            self._send(popup)

    def _offer_switches(self) -> None:
        program = self.program
        private = "private", f"Private ({PRIVATE_KEY})", program.private, True
        label = f"Learn from what I type in {program.focus.program or 'this program'}"
        self._send(
            messages.Switches((private, ("learn", label, program.learns, program.can_learn)))
        )

    def _preferences(self) -> Preferences:
        return Preferences.restored(self._engine.profile.setting("preferences", None))


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
