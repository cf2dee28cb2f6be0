import pytest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLineEdit

from keyboard_app.ui.widgets.labels import percent


@pytest.fixture
def asked(engine, monkeypatch):
    """The texts that the panel has asked the engine to predict for."""
    texts, predictions = [], engine.inspect.predictions

    def spy(before, *rest):
        texts.append(before)
        return predictions(before, *rest)

    monkeypatch.setattr(engine.inspect, "predictions", spy)
    return texts


def test_it_is_open_at_first_with_one_tab_built(writer, qtbot):
    panel = writer.window.panel
    qtbot.waitUntil(lambda: list(panel.built) == [0])
    assert panel.isVisible()
    assert writer.editor.hasFocus()


def test_a_burst_of_keys_costs_one_update(writer, show_tab, asked):
    writer.type("how are ")
    assert asked == []
    show_tab("Predictions")
    assert asked == ["how are "]


def test_a_hidden_tab_costs_nothing(writer, show_tab, asked):
    show_tab("Predictions")
    show_tab("Sentence")
    asked.clear()
    writer.type("how are ")
    show_tab("Sentence")
    assert asked == []
    assert show_tab("Predictions").predictions[0].text == "you"


def test_a_closed_panel_costs_nothing_and_stays_closed(writer, open_window):
    writer.press("Ctrl+B")
    writer.close()
    writer = open_window()
    writer.type("how are ")
    panel = writer.window.panel
    assert (panel.isVisible(), panel.timer.isActive(), panel.built) == (False, False, {})
    writer.press("Ctrl+B")
    writer.qtbot.waitUntil(lambda: bool(panel.built))
    assert panel.built[0].predictions[0].text == "you"


@pytest.mark.parametrize("title", ["Predictions", "N-grams", "Sentence"])
def test_every_control_has_a_name(show_tab, title):
    tab = show_tab(title)
    controls = [
        control
        for kind in (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit)
        for control in tab.findChildren(kind)
        if control.isVisible() and not control.inherits("QHeaderView")
    ]
    assert controls
    assert [control for control in controls if not control.accessibleName()] == []


def test_percentages_keep_two_figures():
    shares = [1, 2 / 3, 0.0999, 0.0123, 0.00456, 0.000789, 1e-7, 0]
    shown = ["100%", "67%", "10%", "1.2%", "0.46%", "0.079%", "<0.01%", "0%"]
    assert list(map(percent, shares)) == shown
