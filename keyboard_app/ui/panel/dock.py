"""The dock, which keeps the visible tab in step with the caret and leaves the others alone."""

from typing import Protocol, cast

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import QDockWidget, QFrame, QScrollArea, QTabWidget, QWidget

from keyboard_app.ui.editor.pane import EditorPane
from keyboard_app.ui.widgets.access import named

_TITLES = ("Predictions", "N-grams", "Sentence")
# The panel is painted after the page, and once for a burst of keys. This is longer than the
# gap between a quick typist's keys, and shorter than a glance across.
_PAUSE_MS = 130


class Tab(Protocol):
    def refresh(self) -> None: ...


class SidePanel(QDockWidget):
    def __init__(self, pane: EditorPane) -> None:
        super().__init__("Side panel")
        self.setObjectName("side panel")
        self._engine, self._pane = pane.engine, pane
        self.built: dict[int, QWidget] = {}
        self.timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.timer.timeout.connect(self._refresh)
        self.tabs = named(_Tabs(documentMode=True, usesScrollButtons=False), "Side panel")
        self.tabs.tabBar().setExpanding(True)
        named(self.tabs.tabBar(), "Side panel tabs")
        for title in _TITLES:
            page = QScrollArea(widgetResizable=True)  # for a low window
            page.setFrameShape(QFrame.Shape.NoFrame)
            page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.tabs.addTab(page, title)
        self.setWidget(self.tabs)
        self.setAllowedAreas(
            Qt.DockWidgetArea.LeftDockWidgetArea | Qt.DockWidgetArea.RightDockWidgetArea
        )
        self.toggleViewAction().setText("&Side panel")
        self.toggleViewAction().setShortcut("Ctrl+B")
        self.tabs.currentChanged.connect(self._refresh)
        self.visibilityChanged.connect(self._follow)
        pane.session.editing.moved.connect(self._follow)  # a key puts it off, list or no list
        pane.session.view_changed.connect(self._follow)
        pane.session.learner.learned.connect(self._follow)

    def finish(self) -> None:
        """For when the window closes. A hidden tab lets go of what it holds."""
        self.timer.stop()
        for tab in self.built.values():
            tab.close()

    def set_font(self, font: QFont) -> None:
        for part in self.tabs, *self.built.values():
            part.setFont(font)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._pane.editor.activateWindow()
            self._pane.editor.setFocus()
        else:
            super().keyPressEvent(event)

    def _follow(self) -> None:
        if self.isVisible():
            self.timer.start()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        number = self.tabs.currentIndex()
        if number not in self.built:
            self.built[number] = self._build(number)
            self.built[number].setFont(self.tabs.font())  # one that joins late does not inherit it
            cast(QScrollArea, self.tabs.currentWidget()).setWidget(self.built[number])
        cast(Tab, self.built[number]).refresh()

    def _build(self, number: int) -> QWidget:
        if number == 0:
            from keyboard_app.ui.panel.predictions import PredictionsTab

            return PredictionsTab(self._engine, self._pane.editor, self._pane.word_actions)
        if number == 1:
            from keyboard_app.ui.panel.ngrams import NgramsTab

            return NgramsTab(self._engine, self._pane.editor, self._pane.word_actions)
        from keyboard_app.ui.panel.sentence import SentenceTab

        return SentenceTab(self._engine, self._pane.editor)


class _Tabs(QTabWidget):
    """Its size does not depend on which tabs have been built, so the page never jumps."""

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().height() * 18, 400)

    def minimumSizeHint(self) -> QSize:
        return QSize(self.tabBar().sizeHint().width(), 60)
