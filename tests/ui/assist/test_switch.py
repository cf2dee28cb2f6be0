"""The real window and worker process, with a tiny model from a folder or a stand-in hub."""

import pytest
from PySide6.QtWidgets import QFileDialog

from keyboard_app.assist.download import LARGE, STANDARD, WEIGHTS, converted_folder
from keyboard_app.session.assist import AssistState
from keyboard_app.ui.assist.controller import controller_for
from keyboard_app.ui.assist.launch import start_or_offer
from keyboard_app.ui.assist.offer import AssistOffer
from keyboard_app.ui.assist.switch import AssistSwitch

PATIENCE = 60_000
ENGLISH = "We went down to the river this morning and watched the boats go by. " * 2
GERMAN = "Wir sind heute Morgen zum Fluss gegangen und haben den Booten zugesehen. " * 4


@pytest.fixture
def driver(writer, hub):
    driver = controller_for(writer.pane).driver
    yield driver
    driver.close()


@pytest.fixture
def switch(qtbot, writer, driver):
    qtbot.addWidget(switch := AssistSwitch(controller_for(writer.pane)))
    return switch


@pytest.fixture
def reach(qtbot, driver):
    return lambda state: qtbot.waitUntil(lambda: driver.state is state, timeout=PATIENCE)


def offers_after(writer, text):
    writer.editor.session.type_text(text)
    writer.pane.session.learner.learn_everything()
    return writer.pane.findChildren(AssistOffer)


def test_it_is_downloaded_once_and_again_only_if_damaged(switch, driver, hub, reach):
    assert "271 MB" in switch.sizes[STANDARD].about.text()
    assert "Download" in switch.button.text()
    assert not hub.requests
    switch.button.click()
    reach(AssistState.ON)
    assert driver.engine.profile.setting("assist") is True
    driver.close()
    hub.requests.clear()
    driver.resume()
    reach(AssistState.ON)
    assert not hub.requests
    switch.button.click()
    assert driver.engine.profile.setting("assist") is False
    assert "Download" not in switch.button.text()

    next(hub.cache.rglob(WEIGHTS)).write_bytes(b"damaged")
    switch.button.click()
    reach(AssistState.ON)
    assert hub.requests


def test_the_large_size_is_pinned_and_remove_frees_all_of_it(switch, driver, hub, reach):
    large = switch.sizes[LARGE]
    large.radio.click()
    switch.button.click()
    reach(AssistState.ON)
    assert all(f"360M/resolve/{LARGE.revision}/" in path for path in hub.requests)
    assert converted_folder(LARGE.folder).exists()
    assert large.remove.isVisibleTo(switch)
    assert not switch.sizes[STANDARD].remove.isVisibleTo(switch)
    large.remove.click()
    assert driver.state is AssistState.OFF
    assert driver.engine.profile.setting("assist") is False
    assert not converted_folder(LARGE.folder).exists()
    assert sum(path.stat().st_size for path in hub.cache.rglob("*") if path.is_file()) < 500
    assert not large.remove.isVisibleTo(switch)


def test_showing_the_page_recommends_one_size_without_a_request(qtbot, switch, driver, hub):
    switch.show()
    qtbot.waitUntil(lambda: driver.recommended is not None, timeout=PATIENCE)
    marked = [size for size, each in switch.sizes.items() if "recommended" in each.radio.text()]
    assert marked == [driver.recommended]
    assert not hub.requests


def test_cancelling_leaves_no_partial_file(qtbot, writer, switch, driver, hub, reach):
    hub.flowing.clear()
    switch.button.click()
    reach(AssistState.DOWNLOADING)
    qtbot.waitUntil(lambda: sum(WEIGHTS in path for path in hub.requests) == 2, timeout=PATIENCE)
    assert switch.progress.isVisibleTo(switch)
    assert list(hub.cache.rglob("*.incomplete"))
    switch.button.click()
    assert driver.state is AssistState.OFF
    assert not list(hub.cache.rglob("*.incomplete"))
    assert writer.pane.notices.isHidden()


def test_a_launch_never_downloads(writer, hub, reach):
    start_or_offer(writer.pane, for_this_run=True)
    reach(AssistState.OFF)
    assert "download it in Preferences" in writer.pane.notices.label.text()
    assert not hub.requests


def test_a_folder_without_a_model_is_named(switch, reach, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    switch.own.radio.click()
    switch.button.click()
    reach(AssistState.OFF)
    assert f"{tmp_path} does not hold a model" in switch.status.text()


def test_a_dead_worker_gives_one_message(writer, driver, hub, reach):
    driver.choose(hub.folder)
    driver.switch_on()
    reach(AssistState.ON)
    driver.worker.process.kill()
    writer.type("How ")
    reach(AssistState.OFF)
    writer.type("are ")
    assert writer.pane.notices.label.text().count("stopped before its end") == 1
    assert "you" in writer.offers


def test_it_is_offered_after_a_few_sentences_and_downloaded_only_when_asked(writer, hub, reach):
    start_or_offer(writer.pane, for_this_run=False)
    assert not offers_after(writer, ENGLISH)
    [offer] = offers_after(writer, ENGLISH)
    assert "271 MB" in offer.text.text()
    assert writer.editor.hasFocus()
    assert not hub.requests
    offer.accept.click()
    reach(AssistState.ON)
    assert "is on" in offer.text.text()
    offer.decline.click()
    assert offer.isHidden()
    assert writer.engine.profile.setting("assist") is True


def test_it_is_offered_only_once_and_only_in_english(open_window, hub):
    first, second = open_window(), open_window()
    for writer in first, second:
        start_or_offer(writer.pane, for_this_run=False)
    assert not offers_after(first, GERMAN)
    [offer] = offers_after(first, "\n" + ENGLISH * 3)
    offer.decline.click()
    assert offers_after(first, ENGLISH) == [offer]
    assert not offers_after(second, ENGLISH)
    assert not hub.requests


def test_windows_on_one_engine_share_a_controller(open_window):
    first, second = open_window(), open_window()
    assert controller_for(second.pane) is controller_for(first.pane)
