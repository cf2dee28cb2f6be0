import os

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"
os.environ["HF_HUB_OFFLINE"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def user_data_dir(tmp_path_factory, monkeypatch):
    """Keeps every test, and every process that one starts, out of the real user data dir."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    monkeypatch.setenv("XDG_DATA_HOME", str(home))
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / ".cache"))
    for name in ("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_CURRENT_DESKTOP", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("IBUS_ADDRESS", f"unix:path={home}/none")  # never the user's own IBus
    monkeypatch.setenv("SPEECHD_ADDRESS", f"unix_socket:{home}/none")  # nor heard by the user
    monkeypatch.setattr("appdirs.user_data_dir", lambda name, *_, **__: str(home / name))
    return home / "keyboard-app"


@pytest.fixture
def engine(tmp_path):
    from keyboard_app import Engine

    with Engine(tmp_path / "profile") as engine:
        yield engine


@pytest.fixture
def write(tmp_path):
    """Makes a file under the test's folder."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def speakers(monkeypatch):
    """A speech-dispatcher of the test's own, which this process takes for the user's."""
    from tests.desktop.speakers import Speakers, missing

    if reason := missing():
        pytest.skip(reason)
    with Speakers() as speakers:
        for name, value in speakers.env.items():
            monkeypatch.setenv(name, value)
        yield speakers
