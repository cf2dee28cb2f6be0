import pytest

from tests.assist import stand_in_hub, tiny_model


@pytest.fixture(scope="session")
def model_folder(tmp_path_factory):
    """Fixtures that outlive a test convert it too, and must keep out of the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield tiny_model.build(tmp_path_factory.mktemp("model"))


@pytest.fixture
def hub_cache(tmp_path, monkeypatch):
    """An empty Hugging Face cache, here and in any process that the test starts."""
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    return tmp_path / "hub"


@pytest.fixture
def hub(tmp_path, hub_cache, monkeypatch):
    """A stand-in for Hugging Face, for the processes that the test starts."""
    with stand_in_hub.serving(tiny_model.build(tmp_path / "model")) as hub:
        hub.cache = hub_cache
        monkeypatch.setenv("HF_HOME", str(hub.cache))
        monkeypatch.setenv("HF_ENDPOINT", hub.address)
        monkeypatch.setenv("HF_HUB_OFFLINE", "0")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("HF_HUB_DISABLE_XET", raising=False)
        monkeypatch.delenv("HF_HUB_DISABLE_TELEMETRY", raising=False)
        yield hub
