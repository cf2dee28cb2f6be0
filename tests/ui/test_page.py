"""The toolbar, spacing, tints, zoom, printing, and following the system."""

import sys
from itertools import pairwise

import pypdfium2
import pytest
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QScrollArea,
    QStackedWidget,
    QWidget,
)

from keyboard_app.session.preferences import LINE_SPACINGS
from keyboard_app.ui.app import follow_profile
from keyboard_app.ui.files import printing
from keyboard_app.ui.menus import Menus
from keyboard_app.ui.widgets import theme

PROSE = "The quick brown fox jumps over the lazy dog, again and again. " * 4


@pytest.fixture(autouse=True)
def usual_theme(qapp):
    yield
    theme.apply_theme("system")


def click(writer, label):
    toolbar = writer.window.toolbar
    (action,) = [action for action in toolbar.actions() if action.text() == label]
    QTest.mouseClick(toolbar.widgetForAction(action), Qt.MouseButton.LeftButton)
    return action


def test_the_toolbar_does_the_main_things_and_leaves_the_focus(writer):
    writer.open("|A wierd day")
    click(writer, "Next error")
    assert writer.offers[0] == "weird"
    click(writer, "Copy all")
    assert QApplication.clipboard().text() == "A wierd day"
    button = click(writer, "Keyboard")
    assert writer.window.keyboard.isVisible()
    assert writer.editor.hasFocus()
    writer.press("Ctrl+K")
    assert not button.isChecked()


def line_tops(editor):
    return [editor.cursorRect(editor.cursor_over(at, at)).top() for at in range(editor.length())]


@pytest.mark.parametrize("percent", LINE_SPACINGS[1:])
def test_lines_are_evenly_spaced_and_the_letters_stay_the_same(writer, percent):
    editor = writer.editor
    writer.open(f"{PROSE}\n\nПривет 123\nend")
    widths = [round(line.dx()) for line in editor.baselines(0, 40)]
    writer.pane.settings.change(line_spacing=percent)
    tops = sorted(set(line_tops(editor)))
    pitch = editor.fontInfo().pixelSize() * percent / 100
    assert len(tops) > 5
    assert [b - a for a, b in pairwise(tops)] == pytest.approx([pitch] * (len(tops) - 1), abs=2)
    assert [round(line.dx()) for line in editor.baselines(0, 40)] == widths


def test_a_spaced_page_follows_a_change_of_font(writer):
    for family in [name for name in QFontDatabase.families() if "Spacing" not in name][:4]:
        writer.open("Hamburgefonstiv")
        writer.pane.settings.change(font=family, line_spacing=0)
        usual = writer.editor.fontMetrics().horizontalAdvance("Hamburgefonstiv")
        writer.pane.settings.change(line_spacing=210)
        assert writer.editor.fontMetrics().horizontalAdvance("Hamburgefonstiv") == usual


def test_spacing_and_tint_leave_the_document_alone(writer):
    writer.type("Hello there")
    document = writer.editor.document()
    document.setModified(False)
    steps, caret = document.availableUndoSteps(), writer.editor.cursorRect()
    width = next(writer.editor.baselines(0, 11)).dx()
    writer.pane.settings.change(line_spacing=210, letter_spacing=12, tint="cream")
    assert next(writer.editor.baselines(0, 11)).dx() > 1.2 * width
    assert writer.editor.cursorRect().height() > caret.height()
    QApplication.processEvents()
    assert writer.editor.grab().toImage().pixelColor(3, 3).name() == "#fbf3d9"
    assert (document.isModified(), document.availableUndoSteps()) == (False, steps)


@pytest.mark.parametrize("name", ["light", "contrast"])
def test_zoom_enlarges_the_panel_and_the_keys_and_goes_back(writer, qtbot, name):
    window = writer.window
    writer.pane.settings.change(theme=name)
    window.resize(1600, 1000)
    writer.press("Ctrl+K")
    qtbot.waitUntil(lambda: 0 in window.panel.built)

    def sizes():
        qtbot.wait(20)
        return window.panel.built[0].list.sizeHintForRow(0), window.keyboard.keys.height()

    usual = sizes()
    writer.press(*["Ctrl+="] * 10)
    assert sizes() == pytest.approx([1.7 * size for size in usual], rel=0.2)
    writer.press("Ctrl+0")
    assert sizes() == pytest.approx(usual, abs=2)


@pytest.mark.parametrize("name", ["light", "contrast"])
def test_a_tab_first_opened_after_zooming_is_enlarged_too(writer, qtbot, name):
    panel = writer.window.panel
    writer.pane.settings.change(theme=name)
    writer.window.resize(1600, 1000)
    qtbot.wait(20)
    writer.press(*["Ctrl+="] * 10)
    for number in range(panel.tabs.count()):
        panel.tabs.setCurrentIndex(number)
        qtbot.waitUntil(lambda number=number: number in panel.built)
        parts = [part for part in panel.built[number].findChildren(QWidget) if part.isVisible()]
        assert min(part.font().pointSizeF() for part in parts) > writer.window.font().pointSizeF()


def test_everything_fits_a_small_screen(writer, qtbot):
    window = writer.window
    window.resize(632, 444)
    qtbot.wait(20)
    writer.press("Ctrl+K")
    writer.pane.settings.change(font_size=20)
    qtbot.wait(20)
    assert window.size() == QSize(632, 444)
    assert all(window.toolbar.widgetForAction(a).isVisible() for a in window.toolbar.actions())
    writer.choose("Preferences")
    dialog = window.findChild(QDialog)
    dialog.resize(632, 444)
    for number in range(dialog.titles.count()):
        dialog.titles.setCurrentRow(number)
        qtbot.wait(5)
        page = dialog.findChild(QStackedWidget).currentWidget()
        assert isinstance(page, QScrollArea)
        assert page.horizontalScrollBar().maximum() == 0, dialog.titles.currentItem().text()
    assert dialog.width() == 632


def test_getting_started_names_the_users_own_key(writer):
    writer.pane.settings.change(first_key="F2")
    writer.choose("Getting started")
    assert "Press F2 to take" in writer.window.findChild(QDialog).text.toPlainText()


def test_the_systems_high_contrast_is_followed_unless_a_theme_is_chosen(writer, monkeypatch):
    monkeypatch.setattr(theme, "_wants_contrast", lambda: True)
    monkeypatch.setattr("keyboard_app.desktop.contrast.high_contrast_paper", lambda: "black")
    follow_profile(writer.engine, [writer.window])
    QApplication.processEvents()
    assert writer.editor.palette().base().color().name() == "#000000"
    writer.pane.settings.change(theme="light")
    QApplication.processEvents()
    assert writer.editor.palette().base().color().lightness() > 240


@pytest.mark.parametrize("system", ["darwin", sys.platform])
def test_no_key_is_used_twice_or_belongs_to_macos(writer, monkeypatch, system):
    window = writer.window
    earlier = window.menuBar().findChildren(QMenu)
    monkeypatch.setattr("keyboard_app.ui.menus.sys.platform", system)
    Menus(window, writer.pane, window.files, window.profile_tools, window.panel, window.status)
    monkeypatch.undo()
    menus = [menu for menu in window.menuBar().findChildren(QMenu) if menu not in earlier]
    keys = [key.toString() for m in menus for action in m.actions() for key in action.shortcuts()]
    assert len(keys) == len(set(keys)) > 30
    assert system != "darwin" or not {"Ctrl+H", "Ctrl+Alt+H", "Ctrl+M", "Ctrl+Alt+M"} & set(keys)


def answer(operate):
    """The next modal dialog."""
    QTimer.singleShot(0, lambda: operate(QApplication.activeModalWidget()))


def save_pdf(writer, path):
    def choose(dialog):
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        dialog.findChild(QLineEdit).setText(str(path))
        dialog.accept()

    answer(choose)
    writer.choose("Save as PDF")


def pages_of(path):
    with pypdfium2.PdfDocument(path.read_bytes()) as document:
        return [page.get_textpage().get_text_bounded().split() for page in document]


@pytest.mark.parametrize("spacing", [0, 250])
def test_a_pdf_holds_every_word_as_text_on_numbered_pages(writer, tmp_path, spacing):
    text = "<b>Café</b> &amp; “tea”\n" + "".join(f"{n} {PROSE}\n\n" for n in range(20))
    writer.pane.settings.change(theme="dark", line_spacing=spacing)
    writer.open(text)
    save_pdf(writer, tmp_path / "letter")
    pages = pages_of(tmp_path / "letter.pdf")
    assert [page[-1] for page in pages] == [str(n) for n in range(1, len(pages) + 1)]
    assert [word for page in pages for word in page[:-1]] == text.split()
    assert len(pages) >= (5 if spacing else 2)
    with pypdfium2.PdfDocument((tmp_path / "letter.pdf").read_bytes()) as document:
        pixels = document[0].render(scale=2, grayscale=True).to_numpy()
    assert pixels.min() < 30 < 230 < pixels.mean()
    assert not writer.editor.document().isModified()


def test_letters_are_spaced_on_paper_as_on_the_screen(writer, tmp_path):
    writer.open("Hello to the world")
    widths = []
    for spacing in (0, 20):
        writer.pane.settings.change(letter_spacing=spacing)
        save_pdf(writer, path := tmp_path / f"{spacing}.pdf")
        with pypdfium2.PdfDocument(path.read_bytes()) as document:
            pixels = document[0].render(grayscale=True).to_numpy()[:200]
        inked = (pixels.min(axis=0).ravel() < 128).nonzero()[0]
        widths.append(
            (inked[-1] - inked[0]) / sum(ln.dx() for ln in writer.editor.baselines(0, 18))
        )
    assert widths[1] == pytest.approx(widths[0], rel=0.08)


def test_a_pdf_never_replaces_a_text(writer, write, monkeypatch):
    told = []
    monkeypatch.setattr(printing.questions, "tell", lambda _, *words: told.append(words))
    letter = write("letter.txt", "My words")
    writer.open("Hello")
    save_pdf(writer, letter)
    assert letter.read_text() == "My words"
    assert "not a PDF" in told[0][1]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog is the system's own")
def test_printing_takes_the_chosen_pages(writer, tmp_path):
    def choose(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        dialog.printer().setFromTo(2, 3)
        dialog.done(1)

    writer.open(f"{PROSE}\n" * 50)
    answer(choose)
    writer.press("Ctrl+P")
    assert [page[-1] for page in pages_of(tmp_path / "printed.pdf")] == ["2", "3"]
