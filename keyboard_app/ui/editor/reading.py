"""The page's speech: reading it aloud with the sentence and the word marked, and the echo."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPen

from keyboard_app.ui.editor.editor import Editor
from keyboard_app.ui.widgets.notices import Notices
from keyboard_app.ui.widgets.speech import Speech
from keyboard_app.ui.widgets.strip import Strip
from keyboard_app.ui.widgets.theme import blend, colours

if TYPE_CHECKING:
    from keyboard_app.desktop.speech.echo import Echo
    from keyboard_app.desktop.speech.reading import Reading, Span


class PageSpeech(Speech):
    reading_switched = Signal(bool)
    remarked = Signal(str)

    def __init__(self, editor: Editor, strip: Strip, notices: Notices) -> None:
        super().__init__(editor.session, strip, notices)
        self._editor = editor
        self._echo: Echo | None = None
        self._marked: tuple[Span | None, Span | None] = (None, None)  # the sentence and the word

    @cached_property
    def reading(self) -> "Reading":
        reading = self.narrator.reading
        reading.switched.connect(self._follow_switch)
        reading.progressed.connect(self._follow_progress)
        reading.remarked.connect(self.remarked.emit)
        self._editor.verticalScrollBar().actionTriggered.connect(lambda: reading.let_go())
        return reading

    def toggle_reading(self) -> None:
        self._notices.withdraw(self._problem)  # so that a dismissed message comes again
        self.reading.toggle()

    def follow_preferences(self) -> None:
        if self._session.preferences.echo and self._echo is None:
            from keyboard_app.desktop.speech.echo import Echo

            self._echo = Echo(self._session, self.narrator)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            self.reading.toggle()
            return True
        return False

    def _follow_switch(self, on: bool) -> None:
        if on:
            self._editor.underlays.append(self._paint_sentence)
            self._editor.overlays.append(self._paint_word)
            self._editor.installEventFilter(self)
        else:
            self._editor.underlays.remove(self._paint_sentence)
            self._editor.overlays.remove(self._paint_word)
            self._editor.removeEventFilter(self)
        self.reading_switched.emit(on)

    def _follow_progress(self) -> None:
        reading = self.reading
        if reading.is_followed and (span := reading.word or reading.sentence):
            self._editor.bring_into_view(span[0])
        (sentence, word), self._marked = self._marked, (reading.sentence, reading.word)
        viewport = self._editor.viewport()
        if sentence != reading.sentence:
            viewport.update()
            return
        for span in (word, reading.word):  # only these, or a key might wait for the whole page
            for box in self._boxes(span, viewport.rect()):
                viewport.update(box.toAlignedRect().adjusted(-2, -2, 2, 2))

    def _paint_sentence(self, painter: QPainter, region: QRect) -> None:
        theme = colours()
        if self._editor.textCursor().hasSelection():
            return
        for box in self._boxes(self.reading.sentence, region):
            painter.fillRect(box, blend(theme.page, theme.tint, 0.7))
        for box in self._boxes(self.reading.word, region):
            painter.fillRect(box, theme.spoken)

    def _paint_word(self, painter: QPainter, region: QRect) -> None:
        """An outline too, for those who cannot tell the colours. In a selection, a negative."""
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colours().accent, 2))
        if self._editor.textCursor().hasSelection():
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Difference)
            painter.setBrush(Qt.GlobalColor.white)
            painter.setPen(Qt.PenStyle.NoPen)
        for box in self._boxes(self.reading.word, region):
            painter.drawRoundedRect(box, 3, 3)
        painter.restore()

    def _boxes(self, span: "Span | None", region: QRect) -> list[QRectF]:
        if span is None:
            return []
        low, high = self._editor.range_in(region)
        em = self._editor.fontInfo().pixelSize()
        return [
            QRectF(line.x1() - 2, line.y1() - 0.92 * em, line.dx() + 4, 1.2 * em)
            for line in self._editor.baselines(max(span[0], low), min(span[1], high))
        ]
