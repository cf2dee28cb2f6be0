import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


@pytest.fixture
def show_tab(writer, qtbot):
    """Clicks a tab of the side panel, and returns it once it has caught up with the caret."""
    panel = writer.window.panel

    def show_tab(title):
        bar = panel.tabs.tabBar()
        number = [bar.tabText(at) for at in range(bar.count())].index(title)
        QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(number).center())
        writer.editor.session.catch_up()
        qtbot.waitUntil(lambda: not panel.timer.isActive() and number in panel.built)
        return panel.built[number]

    return show_tab
