import pytest
from PySide6.QtWidgets import QApplication

from keyboard_app.documents.limits import MAX_CHARACTERS

SENTENCE = "The quick brown fox jumps over the lazy dog. "


@pytest.fixture
def window(person, writer):
    return writer.window


def test_a_failed_save_keeps_the_window_open_and_the_original_intact(
    window, person, qtbot, letter, monkeypatch
):
    def fail(*_):
        raise OSError(28, "No space left on device")

    window.files.start(letter)
    qtbot.keyClicks(window.editor, "New ")
    person.will("Save", "OK")
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", fail)
        assert not window.close()
    assert window.isVisible()
    assert "was not saved. No space left on device." in person.seen[-1]
    assert letter.read_text() == "Old text\n"
    assert window.editor.toPlainText() == "New Old text\n"


def test_a_paste_past_the_limit_is_refused(window, person, letter):
    window.files.start(letter)
    window.editor.selectAll()
    QApplication.clipboard().setText("a" * (MAX_CHARACTERS + 1))
    person.will("OK")
    window.editor.paste()
    QApplication.clipboard().clear()
    assert "too large" in person.seen[0]
    assert window.editor.toPlainText() == "Old text\n"


@pytest.mark.parametrize(
    "text", [f"{SENTENCE * 10}\n" * 2300, SENTENCE * 2300], ids=["1 MB", "a 100 KB paragraph"]
)
def test_a_large_file_takes_typing_at_once(window, qtbot, letter, text):
    letter.write_text(text)
    window.files.start(letter)
    qtbot.keyClicks(window.editor, "Hi ")
    assert window.files.save()
    assert letter.read_text() == f"Hi {text}"


def test_a_letter_is_named_after_its_first_line(writer):
    writer.type("\nDear Dr Patel,\n\nI am writing")
    assert writer.window.files.proposed_path().name == "Dear Dr Patel.txt"
