"""The menu bar: every command, with its keys."""

import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QProcess
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from keyboard_app.session.view import CandidateKind
from keyboard_app.ui.editor.pane import EditorPane
from keyboard_app.ui.files.controller import FileController
from keyboard_app.ui.language import LanguageMenu
from keyboard_app.ui.panel.dock import SidePanel
from keyboard_app.ui.profile.tools import ProfileTools
from keyboard_app.ui.status import Status
from keyboard_app.ui.widgets.access import literal
from keyboard_app.worker import own_command

_Key = QKeySequence.StandardKey
# Qt's Ctrl is Cmd on macOS, which keeps Cmd+H for hiding and Cmd+M for minimising.
_ON_MACOS = {"Ctrl+H": "Ctrl+Alt+F", "Ctrl+M": "Ctrl+Shift+M"}


class Menus(QObject):
    def __init__(
        self,
        window: QMainWindow,
        pane: EditorPane,
        files: FileController,
        tools: ProfileTools,
        panel: SidePanel,
        status: Status,
    ) -> None:
        super().__init__(window)
        self._window, self._pane, self._tools, self._status = window, pane, tools, status
        bar = window.menuBar()
        self._fill_file(bar.addMenu("&File"), files)
        self._fill_edit(bar.addMenu("&Edit"))
        self._fill_words(bar.addMenu("&Words"))
        self._fill_speech(bar.addMenu("&Speech"))
        self.view = bar.addMenu("&View")
        self._fill_view(self.view, panel)
        self._fill_help(bar.addMenu("&Help"))

    def _fill_file(self, menu: QMenu, files: FileController) -> None:
        menu.addActions([files.new_action, files.open_action])
        menu.addMenu(files.recent_menu)
        menu.addSeparator()
        menu.addActions([files.save_action, files.save_as_action])
        menu.addActions([files.reopen_action, files.convert_action])
        menu.addSeparator()
        _add(menu, "Save as P&DF…", partial(self._save_pdf, files))
        _add(menu, "&Print…", partial(self._print, files), _Key.Print)
        menu.addSeparator()
        imports = menu.addMenu("&Import corpus")
        _add(imports, "&Files…", self._tools.import_files)
        _add(imports, "F&older…", self._tools.import_folder)
        menu.addSeparator()
        _add(menu, "&Quit", self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_edit(self, menu: QMenu) -> None:
        pane, editor = self._pane, self._pane.editor
        undo = _add(menu, "&Undo", editor.undo, _Key.Undo)
        redo = _add(menu, "&Redo", editor.redo, _Key.Redo)
        menu.addSeparator()
        cut = _add(menu, "Cu&t", editor.cut, _Key.Cut)
        copy = _add(menu, "&Copy", editor.copy, _Key.Copy)
        _add(menu, "&Paste", editor.paste, _Key.Paste)
        _add(menu, "Select &all", editor.selectAll, _Key.SelectAll)
        menu.addSeparator()
        self.copy_all = _add(menu, "Copy a&ll", pane.copy_all, "Ctrl+Shift+C")
        pane.context_menus.editing_actions = menu.actions()
        self.send = _add(  # Enter first, since a menu shows the first and keyboards say Enter
            menu, "&Send to another program", None, "Ctrl+Shift+Enter", "Ctrl+Shift+Return"
        )
        for action, available in (
            (undo, editor.undoAvailable),
            (redo, editor.redoAvailable),
            (cut, editor.copyAvailable),
            (copy, editor.copyAvailable),
        ):
            action.setEnabled(False)
            available.connect(action.setEnabled)
        menu.addSeparator()
        _add(menu, "&Find and replace…", lambda: pane.find_bar.open_bar(), _Key.Find, "Ctrl+H")
        _add(menu, "Find &next", lambda: pane.find_bar.find_next(), _Key.FindNext)
        _add(menu, "Find pre&vious", lambda: pane.find_bar.find_previous(), _Key.FindPrevious)
        menu.addSeparator()
        preferences = _add(menu, "Pr&eferences…", self._show_preferences, "Ctrl+,")
        preferences.setMenuRole(QAction.MenuRole.PreferencesRole)

    def _fill_words(self, menu: QMenu) -> None:
        pane, words = self._pane, self._pane.word_actions
        self.next_error = _add(
            menu, "&Next error", pane.session.proofreader.select_next, "F7", "Ctrl+J"
        )
        _add(menu, "&Ignore this error", partial(self._on_mark, words.ignore), "Ctrl+I")
        _add(menu, "Add to &dictionary", partial(self._on_mark, words.add), "Ctrl+D")
        menu.addSeparator()
        _add(menu, "Take the &whole phrase", pane.session.take_phrase)
        for title, change in ("&Forget", words.forget), ("&Block", words.block):
            candidates = menu.addMenu(f"{title} a suggestion")
            candidates.aboutToShow.connect(partial(self._list_candidates, candidates, change))
        menu.addSeparator()
        menu.addMenu(LanguageMenu(pane))
        _add(menu, "&My words…", self._tools.show_my_words, "Ctrl+M")
        profile = self._pane.engine.profile
        pause = _add(menu, "&Pause learning", self._toggle_pause, "Ctrl+Shift+P")
        pause.setCheckable(True)
        menu.aboutToShow.connect(lambda: pause.setChecked(profile.paused))

    def _fill_speech(self, menu: QMenu) -> None:
        speech, settings = self._pane.speech, self._pane.settings
        self.read = _add(menu, "&Read aloud", speech.toggle_reading, "F9", "Ctrl+R")
        self.read.setAutoRepeat(False)
        self.read.setCheckable(True)
        speech.reading_switched.connect(self.read.setChecked)
        menu.addSeparator()
        _add(menu, "Hear the &next suggestion", partial(speech.step, True), "F8", "Alt+Down")
        _add(menu, "Hear the one &before", partial(speech.step, False), "Shift+F8", "Alt+Up")
        pointed = _add(menu, "Say a suggestion when it is &pointed at", None)
        pointed.setCheckable(True)
        pointed.triggered.connect(lambda on: settings.change(say_pointed=on))
        menu.aboutToShow.connect(lambda: pointed.setChecked(settings.current.say_pointed))
        menu.addSeparator()
        _add(menu, "&Voice, speed and echo…", partial(self._show_preferences, "Speech"))

    def _fill_view(self, menu: QMenu, panel: SidePanel) -> None:
        menu.addAction(panel.toggleViewAction())
        self.keyboard = _add(menu, "On-screen &keyboard", None, "Ctrl+K")
        _add(menu, "&Floating keyboard, for other programs", self._open_floating_keyboard)
        self.compact = _add(menu, "&Compact window, for other programs", None, "Ctrl+Shift+K")
        self.keyboard.setCheckable(True)
        self.compact.setCheckable(True)
        menu.addSeparator()
        _add(menu, "Zoom &in", partial(self._pane.zoom, 1), _Key.ZoomIn, "Ctrl+=")
        _add(menu, "Zoom &out", partial(self._pane.zoom, -1), _Key.ZoomOut)
        _add(menu, "&Usual size", partial(self._pane.zoom, None), "Ctrl+0")
        menu.addSeparator()
        self.next_part = _add(menu, "&Next part of the window", None, "F6", "Ctrl+L")

    def _fill_help(self, menu: QMenu) -> None:
        _add(menu, "&Getting started", self._show_start)
        _add(menu, "&Keys", self._show_keys, "F1", "Ctrl+/")
        _add(menu, "&About", self._show_about).setMenuRole(QAction.MenuRole.AboutRole)

    def _on_mark(self, change: Callable[[str], None]) -> None:
        if mark := self._pane.session.proofreader.mark_at(
            self._pane.editor.textCursor().position()
        ):
            change(mark.misspelling.word)
        else:
            self._status.say_of_caret("There is no underlined word at the caret")

    def _list_candidates(self, menu: QMenu, change: Callable[[str], None]) -> None:
        menu.clear()
        for number, candidate in enumerate(self._pane.session.view.candidates, 1):
            if candidate.kind is not CandidateKind.ABBREVIATION:
                _add(menu, f"&{number}  {literal(candidate.text)}", partial(change, candidate.text))
        if menu.isEmpty():
            menu.addAction("No suggestions").setEnabled(False)

    def _toggle_pause(self) -> None:
        self._pane.set_paused(not self._pane.engine.profile.paused)

    def _open_floating_keyboard(self) -> None:
        """In its own process, which none of our dialogs blocks, and which outlives the window."""
        program, *arguments = own_command()
        folder = str(self._pane.engine.profile.folder)
        if not QProcess.startDetached(program, [*arguments, "--profile", folder, "float"])[0]:
            self._pane.notices.show_once("The floating keyboard could not be started.")

    def _print(self, files: FileController) -> None:
        from keyboard_app.ui.files.printing import print_page

        print_page(self._pane.editor, files.proposed_path().stem)

    def _save_pdf(self, files: FileController) -> None:
        from keyboard_app.ui.files.printing import save_pdf

        if path := save_pdf(self._pane.editor, files.proposed_path().with_suffix(".pdf")):
            self._status.say(f"Saved “{path.name}”")

    def _show_start(self) -> None:
        from keyboard_app.ui.dialogs.help import StartDialog

        StartDialog(self._window, self._pane.settings.current).show()

    def _show_preferences(self, page: str = "Writing") -> None:
        from keyboard_app.ui.dialogs.preferences import PreferencesDialog

        PreferencesDialog(self._pane, page).show()

    def _show_keys(self) -> None:
        from keyboard_app.ui.dialogs.help import KeysDialog

        KeysDialog(self._window, self._pane.settings.current).show()

    def _show_about(self) -> None:
        from keyboard_app.ui.dialogs.help import AboutDialog

        AboutDialog(self._window).show()


def _add(
    menu: QMenu, text: str, command: Callable[[], object] | None, *keys: str | _Key
) -> QAction:
    action = menu.addAction(text)
    sequences = [
        sequence
        for key in keys
        for sequence in (
            [QKeySequence(_for_this_system(key))]
            if isinstance(key, str)
            else QKeySequence.keyBindings(key)
        )
    ]
    action.setShortcuts(list(dict.fromkeys(sequences)))
    if command:
        action.triggered.connect(lambda: command())
    return action


def _for_this_system(key: str) -> str:
    return _ON_MACOS.get(key, key) if sys.platform == "darwin" else key
