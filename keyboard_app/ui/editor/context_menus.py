"""What right-clicking and hovering show, on the page and on a suggestion."""

from functools import partial
from html import escape

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QContextMenuEvent, QHelpEvent
from PySide6.QtWidgets import QMenu, QToolTip

from keyboard_app.session.proofreader import Mark
from keyboard_app.session.view import Candidate, CandidateKind
from keyboard_app.ui.editor.editor import Editor
from keyboard_app.ui.profile.word_actions import WordActions
from keyboard_app.ui.widgets.access import literal

_MOST_CORRECTIONS = 6


class ContextMenus(QObject):
    pointed = Signal(str, object)  # a correction, if any, and the span that it is for

    def __init__(self, editor: Editor, words: WordActions) -> None:
        super().__init__(editor)
        self.editing_actions: list[QAction] = []
        self._editor = editor
        self._proofreader = editor.session.proofreader
        self._words = words
        self._pointed: QAction | None = None
        editor.installEventFilter(self)
        editor.viewport().installEventFilter(self)

    def show_for_candidate(self, candidate: Candidate, where: QPoint) -> None:
        if candidate.kind is not CandidateKind.ABBREVIATION:
            menu, word = self._menu(), candidate.text
            menu.addAction(f"&Forget “{literal(word)}”", partial(self._words.forget, word))
            menu.addAction(f"&Block “{literal(word)}”", partial(self._words.block, word))
            menu.popup(where)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QContextMenuEvent):
            self._show_for_page(event)
            return True
        if isinstance(event, QHelpEvent):
            self._explain(event.globalPos())
            return True
        return False

    def _explain(self, where: QPoint) -> None:
        if mark := self._mark_under(where):
            QToolTip.showText(where, f"<p>{escape(mark.misspelling.reason)}</p>", self._editor)
        else:
            QToolTip.hideText()

    def _show_for_page(self, event: QContextMenuEvent) -> None:
        editor, menu = self._editor, self._menu()
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            mark = self._proofreader.mark_at(editor.textCursor().position())
            where = editor.viewport().mapToGlobal(editor.cursorRect().bottomLeft())
        else:
            mark, where = self._mark_under(event.globalPos()), event.globalPos()
        if mark:
            self._add_corrections(menu, mark)
        menu.addActions(self.editing_actions)
        menu.popup(where)

    def _add_corrections(self, menu: QMenu, mark: Mark) -> None:
        word, corrections = mark.misspelling.word, mark.misspelling.corrections
        for correction in corrections[:_MOST_CORRECTIONS]:
            action = menu.addAction(literal(correction), partial(self._correct, mark, correction))
            action.setData(correction)
        menu.hovered.connect(partial(self._point, mark))
        if not corrections:
            menu.addAction("No corrections").setEnabled(False)
        menu.addSeparator()
        menu.addAction("&Ignore", partial(self._words.ignore, word))
        if not mark.misspelling.misplaced and " " not in word:
            menu.addAction("Add to &dictionary", partial(self._words.add, word))
        menu.addSeparator()

    def _point(self, mark: Mark, action: QAction) -> None:
        if action is not self._pointed:  # Qt tells again at each move within an entry
            self._pointed = action
            self.pointed.emit(action.data() or "", (mark.start, mark.end))

    def _correct(self, mark: Mark, correction: str) -> None:
        self._editor.session.editing.correct(mark.start, mark.end, correction)

    def _mark_under(self, where: QPoint) -> Mark | None:
        point = self._editor.viewport().mapFromGlobal(where)
        cursor = self._editor.cursorForPosition(point)
        nearest = self._editor.cursorRect(cursor)
        reach = nearest.height() // 2  # the nearest position may be far off, past a line's end
        if not nearest.adjusted(-reach, 0, reach, 0).contains(point):
            return None
        return self._proofreader.mark_at(cursor.position())

    def _menu(self) -> QMenu:
        menu = QMenu(self._editor)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu
