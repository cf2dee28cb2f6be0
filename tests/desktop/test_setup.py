"""The page of Preferences, and what its one button leaves on disk."""

import shlex
import subprocess
from pathlib import Path

import pytest

from keyboard_app.desktop.learning import learning_programs
from keyboard_app.ui.dialogs.other_programs import OtherProgramsPage
from tests.desktop.screen import PATIENCE, SYSTEM_PYTHON, eventually


@pytest.fixture
def page(qtbot, engine):
    page = OtherProgramsPage(engine)
    qtbot.addWidget(page)
    page.show()
    return page


def files_at_home():
    return sorted(path.name for path in Path.home().rglob("keyboard-app*") if path.is_file())


def test_programs_are_named_and_withdrawn(page, engine):
    for name in (" Thunderbird.exe", "gedit", "gedit", "Konsole"):
        page.name.setText(name)
        page.add.click()
    assert learning_programs(engine.profile) == ["gedit", "thunderbird"]
    assert "terminal" in page.problem.text()
    page.programs.setCurrentRow(0)
    page.remove.click()
    assert learning_programs(engine.profile) == ["thunderbird"]


def test_the_button_says_what_is_missing(screen, page, monkeypatch):
    page.ibus.button.click()
    assert "IBus is not running" in page.ibus.status.text()
    screen.start_ibus()
    monkeypatch.setenv("XMODIFIERS", "@im=fcitx")
    page.ibus.button.click()
    assert "not set to use IBus" in page.ibus.status.text()
    monkeypatch.delenv("IBUS_ADDRESS")
    monkeypatch.setenv("PATH", "")
    page.ibus.button.click()
    assert "not installed" in page.ibus.status.text()
    assert files_at_home() == []


def test_the_button_switches_it_on_and_off(screen, page, qtbot, monkeypatch):
    screen.start_ibus()
    screen.run("ibus", "engine", "xkb:us::eng", check=False)
    monkeypatch.setenv("XMODIFIERS", "@im=ibus")
    page.ibus.button.click()
    qtbot.waitUntil(lambda: page.ibus.status.text() == "They are on.", timeout=PATIENCE * 1000)
    assert files_at_home() == ["keyboard-app-ibus.desktop"]
    page.ibus.button.click()
    assert (page.ibus.status.text(), files_at_home()) == ("They are off.", [])
    eventually(lambda: screen.run("ibus", "engine", check=False), "xkb:us::eng")


def test_a_desktop_reads_the_command_back_whatever_the_folder_is_called(tools, tmp_path):
    from keyboard_app.desktop.ibus.setup import _autostart_entry

    command = ["/bin/echo", '/a b/"c"/$d/`e`/f\\g/é']
    (tmp_path / "entry").write_text(_autostart_entry(command))
    script = (
        "import shlex, sys; from gi.repository import GLib; file = GLib.KeyFile();"
        "file.load_from_file(sys.argv[1], 0);"
        "print(shlex.join(GLib.shell_parse_argv(file.get_string('Desktop Entry', 'Exec'))[1]))"
    )
    read = subprocess.check_output([SYSTEM_PYTHON, "-c", script, tmp_path / "entry"], text=True)
    assert shlex.split(read) == command


def test_on_gnome_ibus_itself_starts_it_after_the_next_login(screen, engine, monkeypatch):
    from keyboard_app.desktop.ibus import setup
    from tests.desktop.ibus_client import Field

    def sources(*change):
        verb = "set" if change else "get"
        return screen.run("gsettings", verb, "org.gnome.desktop.input-sources", "sources", *change)

    screen.env["GSETTINGS_BACKEND"] = "keyfile"
    monkeypatch.delenv("XDG_DATA_HOME")
    for name in ("HOME", "GSETTINGS_BACKEND"):
        monkeypatch.setenv(name, screen.env[name])
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "ubuntu:GNOME")
    sources("[('xkb', 'fr+oss')]")
    daemon = screen.start_ibus()
    assert "Log out" in setup.switch_on(engine.profile.folder)
    eventually(setup.is_running)
    assert sources() == "[('ibus', 'keyboard-app'), ('xkb', 'fr+oss')]"

    screen.stop(daemon)
    (screen.home / "ibus").unlink(missing_ok=True)
    setting = (screen.home / ".config/environment.d/keyboard-app-ibus.conf").read_text()
    screen.env |= dict([setting.strip().split("=")])
    screen.start_ibus()
    screen.run("ibus", "engine", "keyboard-app", check=False)
    assert "layout:     fr" in screen.run("setxkbmap", "-query")
    with Field(screen) as field:
        eventually(lambda: field.type(" a wonderf") or field.rows()[:1], [("Tab", "wonderful")])

    setup.switch_off()
    assert (sources(), files_at_home()) == ("[('xkb', 'fr+oss')]", [])
