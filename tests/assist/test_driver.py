"""A session with no Qt, and the real worker process on a tiny model."""

import shutil
from queue import SimpleQueue

import pytest

from keyboard_app import Engine
from keyboard_app.assist import download, timing
from keyboard_app.models.followers import Source
from keyboard_app.session import assist
from keyboard_app.session.assist import AssistDriver, AssistState
from tests.typist import Typist

PATIENCE = 60


class FrontEnd(Typist):
    def __init__(self, engine):
        super().__init__(engine)
        self.calls = SimpleQueue()
        self.driver = AssistDriver(engine, self.calls.put)
        self.driver.refined.connect(self.session.refresh)

    def wait_until(self, condition):
        while not condition():
            self.calls.get(timeout=PATIENCE)()

    def engine_is_refined(self):
        predictions = self.engine.inspect.predictions(self.session.caret().before)
        return Source.ASSIST in predictions[0].sources


@pytest.fixture
def front(engine, model_folder):
    front = FrontEnd(engine)
    front.driver.choose(model_folder)
    yield front
    front.driver.close()


def test_a_late_list_waits_for_the_next_key(front, monkeypatch):
    front.type("It was a ")
    plain = front.offers
    monkeypatch.setattr(assist, "IN_TIME_SECONDS", 0)
    front.driver.switch_on()
    front.wait_until(front.engine_is_refined)
    assert front.offers == plain
    front.type("x\b")
    assert front.offers != plain

    monkeypatch.setattr(assist, "IN_TIME_SECONDS", PATIENCE)
    front.type("good ")
    at_once = front.offers
    assert at_once
    front.wait_until(front.engine_is_refined)
    assert front.offers != at_once


def test_it_follows_a_switch_made_in_another_process(front):
    front.driver.follow_settings()
    assert front.driver.worker is None
    with Engine(front.engine.profile.folder) as other:
        for wanted, state in (True, AssistState.LOADING), (False, AssistState.OFF):
            other.profile.set_setting("assist", wanted)
            front.engine.sync()
            front.driver.follow_settings()
            assert front.driver.state is state


def test_remove_leaves_a_users_own_folder_and_other_revisions(front, model_folder, hub_cache):
    front.driver.switch_on()
    front.wait_until(lambda: front.driver.state is AssistState.ON)
    front.driver.remove(model_folder)
    assert download.bytes_on_disk(model_folder) == 0
    assert not download.missing_files(model_folder)

    ours = shutil.copytree(model_folder, download.STANDARD.folder)
    theirs = shutil.copytree(model_folder, ours.with_name("0" * 40))
    front.driver.remove(download.STANDARD)
    assert not ours.exists()
    assert not download.missing_files(theirs)


@pytest.mark.parametrize(("limit", "size"), [(0, download.STANDARD), (1e3, download.LARGE)])
def test_the_large_size_is_recommended_only_where_it_keeps_up(monkeypatch, limit, size):
    monkeypatch.setattr(timing, "_QUICK_ENOUGH_SECONDS", limit)
    assert timing.recommend(None) == size
