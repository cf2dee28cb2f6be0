"""The compact form where there is no way to type into other programs, as on macOS."""

import pytest
from PySide6.QtWidgets import QApplication


@pytest.fixture(autouse=True)
def no_other_programs(monkeypatch):
    monkeypatch.setattr("keyboard_app.desktop.system.sys", type("sys", (), {"platform": "darwin"}))


def test_send_copies_and_keeps_the_text(writer):
    writer.type("Roses bloom")
    writer.press("Ctrl+Shift+Return")
    assert writer.window.menus.compact.isChecked()
    assert QApplication.clipboard().text() == ""
    writer.window.compact.button.click()
    assert QApplication.clipboard().text() == writer.editor.text() == "Roses bloom"
    assert "Linux and Windows only" in writer.window.compact.message.text()


def test_the_full_window_comes_back_and_is_what_is_remembered(writer, open_window):
    window = writer.window
    size = window.size()
    writer.press("Ctrl+Shift+K")
    assert (window.panel.isVisible(), window.height() < size.height()) == (False, True)
    writer.close()
    again = open_window().window
    assert (again.panel.isVisible(), again.size()) == (True, size)
