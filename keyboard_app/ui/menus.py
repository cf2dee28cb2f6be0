"""The menu bar: every command, with its keys."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from keyboard_app.editing.offers import Source
from keyboard_app.ui.access import literal

if TYPE_CHECKING:
    from keyboard_app.ui.window import MainWindow

_Key = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._desk = window.desk
        bar = window.menuBar()
        self._fill_file(bar.addMenu("&File"))
        self._fill_edit(bar.addMenu("&Edit"))
        self._fill_words(bar.addMenu("&Words"))
        self._fill_view(bar.addMenu("&View"))
        self._fill_help(bar.addMenu("&Help"))

    def _fill_file(self, menu: QMenu) -> None:
        files = self._window.files
        menu.addActions([files.new_action, files.open_action])
        menu.addMenu(files.recent_menu)
        menu.addSeparator()
        menu.addActions([files.save_action, files.save_as_action])
        menu.addSeparator()
        imports = menu.addMenu("&Import corpus")
        _add(imports, "&Files…", self._window.profile_tools.import_files)
        _add(imports, "F&older…", self._window.profile_tools.import_folder)
        menu.addSeparator()
        _add(menu, "&Quit", self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_edit(self, menu: QMenu) -> None:
        desk, editor = self._desk, self._desk.editor
        undo = _add(menu, "&Undo", editor.undo, _Key.Undo)
        redo = _add(menu, "&Redo", editor.redo, _Key.Redo)
        menu.addSeparator()
        cut = _add(menu, "Cu&t", editor.cut, _Key.Cut)
        copy = _add(menu, "&Copy", editor.copy, _Key.Copy)
        _add(menu, "Copy a&ll", self._window.copy_all, "Ctrl+Shift+C")
        _add(menu, "&Paste", editor.paste, _Key.Paste)
        _add(menu, "Select &all", editor.selectAll, _Key.SelectAll)
        desk.context_menus.editing_actions = menu.actions()
        for action, available in (
            (undo, editor.undoAvailable),
            (redo, editor.redoAvailable),
            (cut, editor.copyAvailable),
            (copy, editor.copyAvailable),
        ):
            action.setEnabled(False)
            available.connect(action.setEnabled)
        menu.addSeparator()
        _add(menu, "&Find and replace…", lambda: desk.find_bar.open_bar(), _Key.Find, "Ctrl+H")
        _add(menu, "Find &next", lambda: desk.find_bar.find_next(), _Key.FindNext)
        _add(menu, "Find pre&vious", lambda: desk.find_bar.find_previous(), _Key.FindPrevious)
        menu.addSeparator()
        preferences = _add(menu, "Pr&eferences…", self._show_preferences, "Ctrl+,")
        preferences.setMenuRole(QAction.MenuRole.PreferencesRole)

    def _fill_words(self, menu: QMenu) -> None:
        desk, words = self._desk, self._desk.word_actions
        _add(menu, "&Next misspelling", desk.proofreader.select_next, "F7", "Ctrl+J")
        _add(menu, "&Ignore misspelling", partial(self._on_mark, words.ignore), "Ctrl+I")
        _add(menu, "Add to &dictionary", partial(self._on_mark, words.add), "Ctrl+D")
        menu.addSeparator()
        _add(menu, "Take the &whole phrase", desk.suggester.take_phrase)
        for title, change in ("&Forget", words.forget), ("&Block", words.block):
            offers = menu.addMenu(f"{title} a suggestion")
            offers.aboutToShow.connect(partial(self._list_offers, offers, change))
        menu.addSeparator()
        _add(menu, "&My words…", self._window.profile_tools.show_my_words, "Ctrl+M")
        profile = self._window.engine.profile
        pause = _add(menu, "&Pause learning", self._toggle_pause, "Ctrl+Shift+P")
        pause.setCheckable(True)
        menu.aboutToShow.connect(lambda: pause.setChecked(profile.paused))

    def _fill_view(self, menu: QMenu) -> None:
        window = self._window
        menu.addAction(window.panel.toggleViewAction())
        self.keyboard = _add(
            menu,
            "On-screen &keyboard",
            lambda: window.show_keyboard(self.keyboard.isChecked()),
            "Ctrl+K",
        )
        self.keyboard.setCheckable(True)
        menu.addSeparator()
        _add(menu, "Zoom &in", partial(window.zoom, 1), _Key.ZoomIn, "Ctrl+=")
        _add(menu, "Zoom &out", partial(window.zoom, -1), _Key.ZoomOut)
        _add(menu, "&Usual size", partial(window.zoom, None), "Ctrl+0")
        menu.addSeparator()
        _add(menu, "&Next part of the window", window.focus_next_part, "F6", "Ctrl+L")

    def _fill_help(self, menu: QMenu) -> None:
        _add(menu, "&Keys", self._show_keys, "F1", "Ctrl+/")
        _add(menu, "&About", self._show_about).setMenuRole(QAction.MenuRole.AboutRole)

    def _on_mark(self, change: Callable[[str], None]) -> None:
        if mark := self._desk.proofreader.mark_at(self._desk.editor.textCursor().position()):
            change(mark.misspelling.word)
        else:
            self._window.status.say_of_caret("There is no underlined word at the caret")

    def _list_offers(self, menu: QMenu, change: Callable[[str], None]) -> None:
        menu.clear()
        for number, offer in enumerate(self._desk.suggester.offers, 1):
            if offer.source is not Source.ABBREVIATION:
                _add(menu, f"&{number}  {literal(offer.text)}", partial(change, offer.text))
        if menu.isEmpty():
            menu.addAction("No suggestions").setEnabled(False)

    def _toggle_pause(self) -> None:
        self._desk.learner.set_paused(not self._window.engine.profile.paused)

    def _show_preferences(self) -> None:
        from keyboard_app.ui.dialogs.preferences import PreferencesDialog

        PreferencesDialog(self._window).show()

    def _show_keys(self) -> None:
        from keyboard_app.ui.dialogs.help import KeysDialog

        KeysDialog(self._window, self._desk.settings.current).show()

    def _show_about(self) -> None:
        from keyboard_app.ui.dialogs.help import AboutDialog

        AboutDialog(self._window).show()


def _add(menu: QMenu, text: str, command: Callable[[], object], *keys: str | _Key) -> QAction:
    action = menu.addAction(text)
    sequences = [
        sequence
        for key in keys
        for sequence in (
            [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        )
    ]
    action.setShortcuts(list(dict.fromkeys(sequences)))
    action.triggered.connect(lambda: command())
    return action
