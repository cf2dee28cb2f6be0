"""Keeps the strip and the grey text up to date, and gives their keys a meaning."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent

from keyboard_app.editing.accepting import grey_text, tab_indents
from keyboard_app.editing.caret import Caret
from keyboard_app.editing.offers import Offer, Source, offers_at, phrase_at, prepare_next_word
from keyboard_app.editing.spans import Origin
from keyboard_app.engine import Engine
from keyboard_app.ui.access import announce
from keyboard_app.ui.editor import Editor
from keyboard_app.ui.grey_text import GreyText
from keyboard_app.ui.keys import names_of, shown, typed_by
from keyboard_app.ui.proofreader import Proofreader
from keyboard_app.ui.settings import Settings
from keyboard_app.ui.strip import Strip
from keyboard_app.ui.underlines import Mark

_PHRASE_MS = 10  # a phrase costs several predictions, so it follows the key's paint


class Suggester(QObject):
    refreshed = Signal()

    def __init__(
        self, engine: Engine, editor: Editor, settings: Settings, proofreader: Proofreader
    ) -> None:
        super().__init__(editor)
        self.offers: list[Offer] = []
        self.phrase = ""
        self.strip = Strip()
        self.grey = GreyText(editor)
        self._engine = engine
        self._editor = editor
        self._settings = settings
        self._proofreader = proofreader
        self._dismissed: Caret | None = None
        self._mark: Mark | None = None  # whose corrections are offered
        self._first_key_takes = self._greys = False
        self._held_key: int | None = None
        self._phrase_timer = QTimer(self, singleShot=True, interval=_PHRASE_MS)
        self._phrase_timer.timeout.connect(self._find_phrase)
        self.strip.chosen.connect(self.take)
        editor.caret_changed.connect(self.refresh)
        proofreader.checked.connect(self._follow_underlines)
        editor.installEventFilter(self)

    def refresh(self) -> None:
        caret, preferences = self._editor.caret(), self._settings.current
        if caret != self._dismissed:
            self._dismissed = None
        self._mark = self._proofreader.mark_to_correct()
        previous, self.offers = self.offers, self._offers(caret)[: preferences.suggestions]
        wants_tab = preferences.first_key == "Tab" and not caret.selected and tab_indents(caret)
        self._first_key_takes = bool(self.offers) and not wants_tab
        self._greys = self._first_key_takes and preferences.grey_text and caret.at_line_end
        # The last phrase stays while it still fits, so that the grey text does not flicker.
        self._show_grey(self.phrase if self.offers[:1] == previous[:1] and self._greys else "")
        self._phrase_timer.start()
        keys = [shown(key) for key in preferences.choice_keys[: preferences.suggestions]]
        if self._first_key_takes and preferences.first_key:
            keys[0] = " · ".join(filter(None, (shown(preferences.first_key), keys[0])))
        self.strip.show_offers(self.offers, keys)
        if preferences.announce and self.offers and self.offers[:1] != previous[:1]:
            announce(self._editor, self.offers[0].label)
        self.refreshed.emit()

    def take(self, number: int) -> None:
        self._editor.announce()
        if number >= len(self.offers):
            return
        offer = self.offers[number]
        match offer.source:
            case Source.PREDICTION:
                self._editor.accept_word(offer.text)
            case Source.CORRECTION if self._mark:
                self._editor.correct(self._mark.start, self._mark.end, offer.text)
            case Source.ABBREVIATION:  # not learned: it is often an address
                self._editor.accept_word(offer.text, Origin.OTHER)
        self._editor.activateWindow()  # the strip may be in a floating dock
        self._editor.setFocus()

    def take_phrase(self) -> None:
        if self.phrase:
            self._editor.accept_word(self.phrase)
        elif self.grey.text:
            self.take(0)

    def dismiss(self) -> None:
        """Show nothing until the text or the caret changes."""
        self._dismissed = self._editor.caret()
        self.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in (QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride):
            return False
        assert isinstance(event, QKeyEvent)
        self._editor.announce()
        command = None if self._editor.composing else self._command_for(event)
        if kind == QEvent.Type.KeyPress and not event.isAutoRepeat():
            self._held_key = event.key() if command else None
            if command:
                command()
        # A held key that has taken a word takes no more, and does not go on to type tabs.
        is_ours = command is not None or (event.isAutoRepeat() and event.key() == self._held_key)
        if is_ours:
            event.accept()  # a bound key wins over a menu's shortcut
        return is_ours

    def _follow_underlines(self) -> None:
        if self._proofreader.mark_to_correct() != self._mark:
            self.refresh()

    def _find_phrase(self) -> None:
        self._editor.announce()
        self._phrase_timer.stop()
        if self._greys:
            phrase = phrase_at(self._engine, self._editor.caret(), self.offers[0])
            if phrase != self.phrase:
                self._show_grey(phrase)
        if self.offers:
            prepare_next_word(self._engine, self._editor.caret())

    def _show_grey(self, phrase: str) -> None:
        self.phrase = phrase
        text = (
            grey_text(self._editor.caret(), phrase or self.offers[0].label) if self._greys else ""
        )
        self.grey.show(text, shown(self._settings.current.phrase_key) if phrase else "")

    def _offers(self, caret: Caret) -> list[Offer]:
        if self._dismissed or self._editor.composing:
            return []
        if self._mark and (corrections := self._mark.misspelling.corrections):
            return [Offer(word, Source.CORRECTION) for word in corrections]
        return offers_at(self._engine, caret, self._settings.current.suggestions)

    def _command_for(self, event: QKeyEvent) -> Callable[[], None] | None:
        if not self.offers and typed_by(event):
            return None  # so a bound digit can still be typed, after Esc
        preferences = self._settings.current
        choices = preferences.choice_keys[: preferences.suggestions]
        for name in filter(None, names_of(event)):
            if name == preferences.first_key and self._first_key_takes:
                return partial(self.take, 0)
            if name in choices:
                return partial(self.take, choices.index(name))
            if name == preferences.phrase_key:
                return self.take_phrase
        return self.dismiss if event.key() == Qt.Key.Key_Escape and self.offers else None
