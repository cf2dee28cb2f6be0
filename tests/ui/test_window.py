"""The usual things: finding, zooming, counting, remembering, and surviving an error."""

import gc
import sys

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QMessageBox

from keyboard_app.ui.app import ErrorReporter
from keyboard_app.ui.widgets.labels import draw_whole


def test_the_first_start_says_how_to_take_a_suggestion(writer):
    assert "Tab" in writer.editor.placeholderText()
    assert len(writer.offers) == 5


def test_words_are_counted(writer, qtbot):
    words = writer.window.status.words
    writer.open("One two — three.\n" * 4_000)
    qtbot.waitUntil(lambda: words.text() == "12,000 words")
    writer.type("four")
    qtbot.waitUntil(lambda: words.text() == "12,001 words")
    writer.press("Ctrl+A", "Del")
    qtbot.waitUntil(lambda: words.text() == "0 words")


@pytest.mark.parametrize(("then", "saved"), [([], 4), (["."], 3), (["Space"], 3), (["Ctrl+Z"], 0)])
def test_keys_saved_are_characters_less_presses(writer, open_window, then, saved):
    writer.type("Tomo\t")
    writer.press(*then)
    writer.paste("pasted text saves nothing")
    writer.close()
    assert open_window().window.status.keys_saved.text().endswith(f"{saved} today, {saved} in all")


def test_finding_goes_round_and_escape_returns_to_the_text(writer):
    writer.open("Cat and 😀 cat| and dog")
    writer.press("Ctrl+F")
    writer.type("cat")
    assert writer.editor.session.caret().selected == "Cat"
    writer.press("Return")
    assert writer.editor.session.caret().selected == "cat"
    writer.type("s")
    assert writer.pane.find_bar.outcome.text() == "Not found"
    writer.press("Esc")
    assert writer.editor.hasFocus()


def test_replacing_one_then_all_which_is_one_undo_step(writer):
    writer.open("|a.b 😀 A.B axb\na.b")
    writer.press("Ctrl+H")
    writer.type("a.b\t\\1&\n")
    assert writer.editor.text() == "\\1& 😀 A.B axb\na.b"
    writer.pane.find_bar.replace_all()
    assert writer.editor.text() == "\\1& 😀 \\1& axb\n\\1&"
    writer.press("Esc", "Ctrl+Z")
    assert writer.editor.text() == "\\1& 😀 A.B axb\na.b"


def test_zoom(writer):
    usual = writer.editor.font().pointSize()
    writer.press("Ctrl+=", "Ctrl+=", "Ctrl+-")
    assert writer.editor.font().pointSize() == usual + 1
    writer.press("Ctrl+0")
    assert writer.editor.font().pointSize() == usual


def test_the_layout_is_remembered(writer, open_window):
    writer.press("Ctrl+K")
    writer.window.resize(780, 640)
    writer.close()
    again = open_window().window
    assert again.size() == writer.window.size()
    assert again.keyboard.isVisible()
    assert again.menus.keyboard.isChecked()


def test_everything_fits_a_small_screen(writer):
    writer.press("Ctrl+K", "Ctrl+F")
    QApplication.processEvents()
    least = writer.window.minimumSizeHint()
    assert least.width() <= 800
    assert least.height() <= 570


def test_no_two_commands_share_a_key(writer):
    menus = writer.window.menuBar().findChildren(QMenu)
    actions = {action for menu in menus for action in menu.actions()}
    keys = [key.toString() for action in actions for key in action.shortcuts()]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize(
    ("entry", "mention"), [("Keys", "Ctrl+Shift+C"), ("About", "Data credits")]
)
def test_help(writer, entry, mention):
    writer.choose(entry)
    assert mention in writer.window.findChild(QDialog).text.toPlainText()
    gc.collect()
    writer.choose("Select all")  # the menus are still there


def test_the_list_of_keys_names_enter_once(writer):
    writer.choose("Keys")
    assert writer.window.findChild(QDialog).text.toPlainText().count("Ctrl+Shift+Enter") == 1


def test_an_unexpected_error_is_shown_once_and_the_text_is_kept(writer, qtbot):
    writer.type("An hour of work")
    report = ErrorReporter([writer.window])
    for _ in range(2):
        try:
            raise ValueError("<b>odd</b>")
        except ValueError:
            report(*sys.exc_info())
    (box,) = writer.window.findChildren(QMessageBox)
    qtbot.waitUntil(box.isVisible)
    assert "<b>odd</b>" in box.text()
    copies = (writer.engine.profile.folder / "recovery").rglob("*")
    assert any(b"An hour of work" in path.read_bytes() for path in copies if path.is_file())
    box.close()


@pytest.mark.parametrize("between", ["\n", " "])
@pytest.mark.parametrize("keys", [["Ctrl+K"], ["Ctrl+F"], ["Ctrl+="] * 4])
@pytest.mark.parametrize("scrolled_away", [False, True])
@pytest.mark.parametrize("size", [11, 14, 19])
def test_less_room_keeps_the_caret_in_view_if_it_was(writer, size, between, keys, scrolled_away):
    editor = writer.editor
    writer.pane.settings.change(font_size=size)
    writer.open("|" + between.join(["We sent the letter that you asked for."] * 120))
    QApplication.processEvents()
    writer.press("Ctrl+End")
    if scrolled_away:
        editor.verticalScrollBar().setValue(0)
    writer.press(*keys)
    for _ in range(3):  # a layout, the scroll bar, and a layout again
        QApplication.processEvents()
    caret = editor.cursorRect().adjusted(0, 1, 0, -1)  # Qt rounds a line's height
    assert editor.viewport().rect().contains(caret) != scrolled_away


@pytest.mark.parametrize("width", [40, 90, 400])
def test_a_long_word_is_drawn_whole_in_smaller_type(qapp, width):
    class Recorder(QPainter):
        def drawText(self, box, alignment, text):
            self.drawn = text, self.fontMetrics().horizontalAdvance(text)

    with Recorder(picture := QPixmap(500, 50)) as painter:
        painter.setFont(QFont(qapp.font().family(), 28))
        draw_whole(painter, QRect(0, 0, width, 50), Qt.AlignmentFlag.AlignLeft, "unconventional")
        assert painter.drawn[0] == "unconventional"
        assert width / 2 < painter.drawn[1] <= width < picture.width()
        assert painter.font().pointSize() == 28
