import pytest

from tests.desktop import paragraph
from tests.desktop.screen import AT_SPI, Screen, missing


@pytest.fixture(scope="session")
def tools():
    if reason := missing("xterm", "setxkbmap", "GTK 3", "ibus-daemon", "gsettings", AT_SPI):
        pytest.skip(reason)


@pytest.fixture
def screen(tools, monkeypatch):
    """A display of the test's own, which this process takes for the user's too."""
    with Screen() as screen:
        for name in ("DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "IBUS_ADDRESS"):
            monkeypatch.setenv(name, screen.env[name])
        monkeypatch.setenv("AT_SPI_BUS_ADDRESS", screen.env["DBUS_SESSION_BUS_ADDRESS"])
        yield screen


@pytest.fixture
def desktop(screen):
    from keyboard_app.desktop.system import connect

    desktop = connect()
    yield desktop
    desktop.close()


@pytest.fixture
def service(screen, engine):
    """`keyboard-app ibus` on the test's profile, in place of IBus's plain engine."""
    paragraph.teach(engine)
    screen.start_ibus()
    screen.run("ibus", "engine", "xkb:us::eng", check=False)
    return screen.start_engine(engine.profile.folder)
