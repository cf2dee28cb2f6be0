"""Hearing the page and its suggestions, through a real speech-dispatcher."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog

from keyboard_app.desktop.speech.speaker import Speaker
from keyboard_app.ui.widgets.theme import colours
from tests.desktop.screen import PATIENCE

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="others always have a voice")


@pytest.fixture
def said(monkeypatch):
    """What the speaker is given, on its way."""
    said, say = [], Speaker.say

    def note(speaker, utterance, *listeners):
        said.append(" ".join(utterance.words))
        say(speaker, utterance, *listeners)

    monkeypatch.setattr(Speaker, "say", note)
    return said


@pytest.fixture
def wait(qtbot):
    return lambda until: qtbot.waitUntil(lambda: bool(until()), timeout=1000 * PATIENCE)


def is_marked(editor, span):
    line = next(editor.baselines(*span))
    picture = editor.viewport().grab().toImage()
    row = range(round(line.x1()), round(line.x2()))
    return any(picture.pixelColor(x, round(line.y1()) - 3) == colours().spoken for x in row)


def test_one_key_reads_with_each_word_marked_and_stops(speakers, writer, wait):
    writer.open("|" + "Hello there, wonderful world. " * 50)
    reading, editor, marked = writer.pane.speech.reading, writer.editor, []
    reading.progressed.connect(
        lambda: (
            reading.word
            and marked.append((editor.read(*reading.word), is_marked(editor, reading.word)))
        )
    )
    writer.press("F9")
    assert writer.window.toolbar.actions()[0].text() == "Stop"
    wait(lambda: len(marked) >= 5 and speakers.heard)
    assert marked[:5] == [(w, True) for w in ("Hello", "there", "wonderful", "world", "Hello")]
    writer.press("F9")
    speakers.wait_for_silence()
    assert editor.selection()[0] >= 30
    assert not writer.window.toolbar.actions()[0].isChecked()
    assert (editor.document().isModified(), editor.document().isUndoAvailable()) == (False, False)


@pytest.mark.parametrize("gap", ["\n" * 300, ""], ids=["paragraphs", "one paragraph"])
def test_the_word_is_kept_in_view(speakers, writer, wait, gap):
    text = "One." + gap if "\n" in gap else "and so on " * 2000
    writer.open(f"{text}Far wonderful world, and so on for ever.")
    editor, reading = writer.editor, writer.pane.speech.reading
    editor.select(0 if "\n" in gap else len(text), editor.length())
    editor.verticalScrollBar().setValue(0)
    writer.press("Ctrl+R")
    wait(lambda: reading.word and reading.word[0] >= len(text))
    low, high = editor.in_view()
    assert 0 < low <= len(text) <= high
    writer.press("Esc")
    assert not reading.is_on


def test_stepping_says_a_correction_and_takes_it_only_with_tab(speakers, writer, said, wait):
    writer.open("|It is a bll day.")
    writer.press("F7", "F8", "Alt+Down", "F8", "Alt+Up")
    first, second, third = writer.offers[:3]
    assert said == [first, second, third, second]
    assert [slot.highlighted for slot in writer.pane.strip.slots[:3]] == [False, True, False]
    assert writer.editor.text() == "It is a bll day."
    wait(lambda: speakers.heard)
    writer.press("Tab")
    assert writer.editor.text() == f"It is a {second} day."


def test_pointing_says_a_word_once_asked_to(speakers, writer, said, wait):
    writer.open("It is a b|ll day.")
    wait(lambda: writer.underlined and len(writer.offers) > 1 and "ball" in writer.offers)
    slots, window = writer.pane.strip.slots, writer.window
    for slot in slots[:2]:
        QTest.mouseMove(window.windowHandle(), slot.mapTo(window, slot.rect().center()))
        writer.leave_alone()
        if slot is slots[0]:
            assert said == []
            writer.choose("Say a suggestion when it is pointed at")
    assert said == [writer.offers[1]]
    QApplication.sendEvent(
        writer.editor, QContextMenuEvent(QContextMenuEvent.Keyboard, QPoint(), QPoint())
    )
    writer.press("Down")
    writer.leave_alone()
    assert said[1:] == [QApplication.activePopupWidget().actions()[0].text()]
    wait(lambda: speakers.heard)
    writer.choose("Ignore")
    writer.leave_alone()
    writer.press("F6", "Right")
    writer.leave_alone()
    assert said[2:] == [writer.offers[1]]
    assert writer.editor.text() == "It is a bll day."


def test_the_voice_and_the_echo_are_chosen_in_preferences(speakers, writer, said, wait):
    writer.choose("Voice, speed and echo")
    dialog = writer.window.findChild(QDialog)
    boxes = {box.accessibleName(): box for box in dialog.findChildren(QComboBox)}
    wait(lambda: boxes["English voice"].count() > 1)
    boxes["English voice"].setCurrentText("English (Scotland)")
    boxes["As I type, say"].setCurrentText("Each word")
    dialog.close()
    writer.window.activateWindow()
    wait(writer.editor.hasFocus)
    assert writer.pane.settings.current.voice_for("en") == "espeak-ng English (Scotland)"
    writer.type("Hello ")  # while the voice is still being tried
    wait(lambda: said[1:] == ["Hello"] and speakers.heard)


@linux_only
def test_without_a_voice_one_message_says_what_to_install(writer, wait):
    notices = writer.pane.notices
    writer.open("Hello there. Again.")
    for _ in range(2):
        writer.press("F9", "F8")
        wait(notices.isVisible)
        wait(lambda: not writer.pane.speech.narrator.speaker.is_busy)
        assert notices.label.text().count("speech-dispatcher-espeak-ng") == 1
        assert not writer.window.menus.read.isChecked()
        notices.hide()


def test_neither_speech_nor_printing_is_loaded_at_the_start(tmp_path):
    script = f"""
import sys
from pathlib import Path
from keyboard_app.ui.app import open_windows, started
with started(Path({str(tmp_path)!r})) as engine:
    open_windows(engine, None)[0].pane.session.type_text("Hello there. ")
    print([name for name in sys.modules if "desktop.speech" in name or "Print" in name])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
