"""One field's typing session. Keys and the clock go in; edits and a view come out.

No key predicts by itself. It books that on the agenda, and reading `view` does it at once.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from keyboard_app.engine import Engine
from keyboard_app.session.accepting import context, grey_text, tab_indents
from keyboard_app.session.agenda import Agenda
from keyboard_app.session.clicking import Clicking, wants_capital
from keyboard_app.session.editing import Editing
from keyboard_app.session.field import Caret, Edit, TextField
from keyboard_app.session.hook import Hook
from keyboard_app.session.learner import Learner
from keyboard_app.session.preferences import Preferences
from keyboard_app.session.proofreader import Mark, Proofreader
from keyboard_app.session.spacing import type_text
from keyboard_app.session.spans import Origin
from keyboard_app.session.view import Candidate, CandidateKind, View, candidates_at, phrase_at
from keyboard_app.text.caret import word_before

_PHRASE_SECONDS = 0.01  # a phrase costs several predictions, so it follows the key's paint


class Session:
    def __init__(self, engine: Engine, field: TextField, preferences: Preferences) -> None:
        self.engine, self.field, self.preferences = engine, field, preferences
        self.agenda = Agenda()
        self.editing = editing = Editing(field)
        self.learner = Learner(engine, field, self.agenda)
        self.proofreader = Proofreader(engine, field, self.agenda)
        self._clicking = Clicking(field, self._spacing)
        self.view_changed = Hook[()]()
        self._view = View()
        self._dismissed: Caret | None = None
        self._stepped_to: Candidate | None = None
        self._mark: Mark | None = None  # whose corrections are offered
        self._looking_back_from: Caret | None = None
        editing.edited.connect(self.learner.follow)
        editing.edited.connect(self.proofreader.follow)
        editing.edited.connect(self._clicking.follow)
        editing.moved.connect(self._follow_move)
        self.learner.learned.connect(self.proofreader.recheck)
        self.proofreader.checked.connect(self._follow_marks)
        self.proofreader.searched.connect(lambda _: self.catch_up())
        self.agenda.put(self.refresh)

    @property
    def view(self) -> View:
        self.catch_up()
        return self._view

    def caret(self) -> Caret:
        return self.editing.caret()

    def type_text(self, text: str) -> None:
        self.editing.type_text(text, self._spacing)

    def click_text(self, text: str) -> None:
        """From the on-screen keyboard, where a space after punctuation comes by itself."""
        if self.field.traits.silent or not self.preferences.auto_space:
            self.type_text(text)
        else:
            self._clicking.note(self.editing.type_text(text, self._clicking.edit_for), text)

    def wants_capital(self) -> bool:
        return not self.field.traits.silent and wants_capital(self.caret())

    def layout(self) -> str:
        """It changes only between words."""
        before = self.caret().before.removesuffix(word_before(self.caret().before))
        return self.preferences.layout or self.engine.languages.pack(before).layout

    def accept(self, text: str, origin: Origin = Origin.TYPED) -> None:
        """Put a word or phrase in place of the word at the caret."""
        self.editing.accept(text, self.preferences.auto_space, origin)

    def take(self, number: int) -> None:
        for candidate in self.view.candidates[number : number + 1]:
            if candidate.kind is CandidateKind.CORRECTION and self._mark:
                self.editing.correct(self._mark.start, self._mark.end, candidate.text)
            else:  # an abbreviation's text is not learned: it is often an address
                is_word = candidate.kind is CandidateKind.PREDICTION
                self.accept(candidate.text, Origin.TYPED if is_word else Origin.OTHER)

    def take_phrase(self) -> None:
        if self.view.phrase:
            self.accept(self.view.phrase)
        elif self.view.grey:
            self.take(self.view.highlighted)

    def step(self, forward: bool) -> Candidate | None:
        """Highlight the next candidate or the one before, for the first key to take."""
        view = self.view
        if not view.candidates:
            return None
        is_first_step = self._stepped_to not in view.candidates
        place = view.highlighted + ((not is_first_step) if forward else -1)
        self._stepped_to = view.candidates[place % len(view.candidates)]
        self.refresh()
        return self._stepped_to

    def look_back(self) -> None:
        """Offer corrections for each earlier misspelling in turn, in a field that shows none."""
        end = self._mark.start if self._mark else self.field.selection()[0] + 1
        self._mark = self.proofreader.last_mark_before(end)
        self._looking_back_from = self.caret()
        self.refresh()

    def dismiss(self) -> None:
        """Offer nothing until the text or the caret changes."""
        self._dismissed = self.caret()
        self.refresh()

    def command_for(self, names: Iterable[str], types_text: bool) -> Callable[[], None] | None:
        """What a key does here, given its names, such as "Ctrl+1". None leaves it to the field."""
        view, preferences = self.view, self.preferences
        if self.field.traits.silent or (types_text and not view.candidates):
            return None  # so a bound digit can still be typed, after Esc
        choices = preferences.choice_keys[: preferences.suggestions]
        for name in filter(None, names):
            if name == preferences.first_key and view.first_key_takes:
                return partial(self.take, view.highlighted)
            if name in choices:
                return partial(self.take, choices.index(name))
            if name == preferences.phrase_key:
                return self.take_phrase
            if name == "Esc" and view.candidates:
                return self.dismiss
        return None

    def catch_up(self) -> None:
        """Bring the view up to date now, so that it is painted with the key that changed it."""
        if self.refresh in self.agenda:
            self.refresh()

    def refresh(self) -> None:
        """Also for when the words or the preferences have changed under the same text."""
        self.agenda.drop(self.refresh)
        caret = self.caret()
        if caret != self._dismissed:
            self._dismissed = None
        if caret is not self._looking_back_from:
            self._mark = self.proofreader.mark_to_correct()
        candidates = tuple(self._candidates(caret)[: self.preferences.suggestions])
        stepped = [at for at, each in enumerate(candidates) if each == self._stepped_to]
        place = stepped[0] if stepped else 0
        takes = bool(stepped) or (bool(candidates) and not self._wants_tab(caret))
        # An empty page shows its hint there.
        greys = takes and self.preferences.grey_text and caret.at_line_end and bool(caret.before)
        misspelt = self._mark.misspelling.word if self._mark else ""
        # The last phrase stays while it still fits, so that the grey text does not flicker.
        stays = greys and not place and candidates[:1] == self._view.candidates[:1]
        view = View(candidates, takes, greys, misspelt=misspelt, highlighted=place)
        self._show(view, self._view.phrase if stays else "")
        self.agenda.put(self._look_ahead, _PHRASE_SECONDS)

    def _spacing(self, caret: Caret, text: str) -> Edit:
        rules = self.engine.languages.pack(caret.before).writing if caret.spaced else None
        return type_text(caret, text, rules.space_before if rules else "")

    def _candidates(self, caret: Caret) -> list[Candidate]:
        if self._dismissed or self.field.traits.silent:
            return []
        if self._mark and (corrections := self._mark.misspelling.corrections):
            return [Candidate(word, CandidateKind.CORRECTION) for word in corrections]
        return candidates_at(self.engine, caret, self.preferences.suggestions)

    def _wants_tab(self, caret: Caret) -> bool:
        if self.preferences.first_key != "Tab" or caret.selected:
            return False
        return not word_before(caret.before) if self.field.traits.needs_tab else tab_indents(caret)

    def _show(self, view: View, phrase: str) -> None:
        grey = ""
        if view.greys:
            grey = grey_text(self.caret(), phrase or view.candidates[view.highlighted].label)
        self._view = replace(view, grey=grey, phrase=phrase)
        self.view_changed.emit()

    def _look_ahead(self) -> None:
        view, caret = self.view, self.caret()
        if view.greys and not view.highlighted:
            found = phrase_at(self.engine, caret, view.candidates[0], self.field.traits.takes_lines)
            if found != view.phrase:
                self._show(view, found)
        if caret.at_line_end and not self.field.traits.silent:  # the space is the costliest key
            self.engine.prepare(context(caret), caret.after)

    def _follow_move(self) -> None:
        self._stepped_to = None
        self.agenda.put(self.refresh)
        self.learner.wind_up()
        self.proofreader.start_afresh()

    def _follow_marks(self) -> None:
        if self.proofreader.mark_to_correct() != self._mark:
            self.refresh()
