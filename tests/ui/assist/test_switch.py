"""The real window and worker process, with a tiny model from a folder or a stand-in hub."""

import pytest
from PySide6.QtWidgets import QFileDialog

from keyboard_app.assist.download import WEIGHTS
from keyboard_app.models.followers import Source
from keyboard_app.ui.assist import controller as controlling
from keyboard_app.ui.assist.controller import State, controller_for
from keyboard_app.ui.assist.switch import AssistSwitch

PATIENCE = 30_000


@pytest.fixture
def controller(writer, hub):
    controller = controller_for(writer.pane)
    yield controller
    controller.close()


@pytest.fixture
def switch(qtbot, controller):
    qtbot.addWidget(switch := AssistSwitch(controller))
    return switch


@pytest.fixture
def reach(qtbot, controller):
    return lambda state: qtbot.waitUntil(lambda: controller.state is state, timeout=PATIENCE)


def engine_is_refined(writer):
    predictions = writer.engine.inspect.predictions(writer.editor.session.caret().before)
    return Source.ASSIST in predictions[0].sources


def test_it_is_downloaded_once_and_again_only_if_damaged(switch, controller, hub, reach):
    assert "271 MB" in switch.from_hub.text()
    assert not hub.requests
    switch.button.click()
    reach(State.ON)
    assert controller.engine.profile.setting("assist", None) is True
    controller.close()
    hub.requests.clear()
    controller.resume()
    reach(State.ON)
    assert not hub.requests
    switch.button.click()
    assert controller.engine.profile.setting("assist", None) is False

    next(hub.cache.rglob(WEIGHTS)).write_bytes(b"damaged")
    switch.button.click()
    reach(State.ON)
    assert hub.requests


def test_cancelling_leaves_no_partial_file(qtbot, writer, switch, controller, hub, reach):
    hub.flowing.clear()
    switch.button.click()
    reach(State.DOWNLOADING)
    qtbot.waitUntil(lambda: sum(WEIGHTS in path for path in hub.requests) == 2, timeout=PATIENCE)
    assert switch.progress.isVisibleTo(switch)
    assert list(hub.cache.rglob("*.incomplete"))
    switch.button.click()
    assert controller.state is State.OFF
    controller.close()
    assert not list(hub.cache.rglob("*.incomplete"))
    assert writer.pane.notices.isHidden()


def test_a_launch_never_downloads(writer, controller, hub, reach):
    controller.resume()
    reach(State.OFF)
    assert "download it in Preferences" in writer.pane.notices.label.text()
    assert not hub.requests


def test_a_folder_without_a_model_is_named(switch, reach, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    switch.from_folder.click()
    switch.button.click()
    reach(State.OFF)
    assert f"{tmp_path} does not hold a model" in switch.status.text()


def test_a_late_list_waits_for_the_next_key(qtbot, writer, controller, hub, reach, monkeypatch):
    writer.type("It was a ")
    plain = writer.offers
    monkeypatch.setattr(controlling, "IN_TIME_MS", 0)
    controller.choose_folder(hub.folder)
    controller.switch_on()
    qtbot.waitUntil(lambda: engine_is_refined(writer), timeout=PATIENCE)
    assert writer.offers == plain
    writer.type("x\b")
    assert writer.offers != plain

    monkeypatch.setattr(controlling, "IN_TIME_MS", PATIENCE)
    with qtbot.waitSignal(controller.refined, timeout=PATIENCE):
        writer.type("good ")
        at_once = writer.offers
    assert at_once
    assert writer.offers != at_once
    assert not hub.requests


def test_a_dead_worker_gives_one_message(writer, controller, hub, reach):
    controller.choose_folder(hub.folder)
    controller.switch_on()
    reach(State.ON)
    controller.worker.process.kill()
    writer.type("How ")
    reach(State.OFF)
    writer.type("are ")
    assert writer.pane.notices.label.text().count("stopped before its end") == 1
    assert "you" in writer.offers


def test_windows_on_one_engine_share_a_controller(open_window):
    first, second = open_window(), open_window()
    assert controller_for(second.pane) is controller_for(first.pane)
