"""The engine on a real IBus, seen from a field that speaks the protocol."""

import os
import signal
import subprocess
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

pytest.importorskip("jeepney", reason="IBus needs Linux")

from keyboard_app import Engine
from keyboard_app.desktop.ibus.presence import Presence
from keyboard_app.desktop.learning import learning_programs, set_learning
from keyboard_app.session.preferences import FUNCTION_KEYS, Preferences
from tests.assist import tiny_model
from tests.desktop.ibus_client import Field
from tests.desktop.screen import KEYBOARD_APP, eventually


def current_engine(screen):
    return screen.run("ibus", "engine", check=False)


def first_row_after(field, keys):
    field.type(keys)
    time.sleep(0.5)  # keys are answered first, and the popup follows
    return field.rows()[:1]


@pytest.mark.parametrize("reports", [True, False])
def test_the_popup_and_its_keys(screen, service, reports):
    with Field(screen, reports=reports) as field:
        field.type("It was wonderf")
        field.expect_first("Tab", "wonderful")
        assert field.press("Tab")
        eventually(lambda: [key for key, _ in field.rows()], [f"Ctrl+{n}" for n in range(1, 6)])
        assert not field.press("Ctrl+9")  # there is no ninth candidate
        field.type("on wednesd")
        assert field.press("Ctrl+1")
        field.type(".")
        assert field.text == "It was wonderful on Wednesday."

        field.type(" Absolut")
        assert field.press("Esc")
        eventually(field.rows, [])
        assert not field.press("Esc")


def test_a_field_that_was_only_entered_keeps_all_its_keys(screen, service):
    with Field(screen) as field:
        for key in ("Tab", "Ctrl+1", "Esc", "Ctrl+Return"):
            field.text += " It was wonderf"
            field.report()
            assert not field.press(key)
        assert field.rows() == []
        field.type("u")
        field.expect_first("Tab", "wonderful")


def test_the_users_own_keys_apply(screen, service, engine):
    chosen = replace(Preferences(), first_key="Right", choice_keys=FUNCTION_KEYS, auto_space=False)
    engine.profile.set_setting("preferences", chosen.stored())
    with Field(screen) as field:
        field.type("A wonderf")
        field.expect_first("Right", "wonderful")
        assert field.press("Right")
        field.type(" wednesd")
        assert field.press("F1")
        assert not field.press("Tab")
        assert field.text == "A wonderful Wednesday"


def test_nothing_is_deleted_once_the_program_has_changed_its_text(screen, service):
    with Field(screen) as field:
        field.type("wonderf")
        field.press("Tab")
        field.text = "Something else "
        field.report()
        field.type(".")
        assert field.text == "Something else ."


def test_silence_in_secret_places_and_at_the_private_key(screen, service):
    places = [{"purpose": 8}, {"purpose": 10}, {"hints": 1 << 12}, {"name": "gtk3-im:keepassxc"}]
    for place in places:
        with Field(screen, **place) as field:
            field.type("wonderf")
            assert (field.press("Tab"), field.rows()) == (False, [])
    with Field(screen) as field:
        assert field.press("Ctrl+Alt+P")
        eventually(field.note, "Private: suggestions are off")
        field.type("wonderf")
        assert (field.press("Tab"), field.rows()) == (False, [])
        assert field.press("Ctrl+Alt+P")
        field.type(" wonderf")
        assert field.press("Tab")


def test_the_floating_keyboard_on_x11_hears_of_a_flag_from_the_engine(screen, service, desktop):
    with Field(screen, purpose=8):
        eventually(lambda: desktop.look().secret, "password")
    eventually(lambda: desktop.look().secret, "")


def test_only_a_named_program_is_learned_from_and_nothing_is_logged(screen, service, engine):
    set_learning(engine.profile, "mail", True)
    for program, sentence in (("bank", "Kippers came first. "), ("mail", "Marmalade came last. ")):
        with Field(screen, f"gtk4-im:{program}") as field:
            field.type(sentence)
            field.press("Esc")
    eventually(lambda: engine.sync() and engine.words.times_typed("marmalade"), 1)
    screen.stop(service)
    files = [*engine.profile.folder.rglob("*"), *screen.home.rglob("*")]
    assert not any(b"ippers" in path.read_bytes() for path in files if path.is_file())


def test_no_key_waits_for_a_frozen_or_dead_predictor(screen, engine):
    screen.start_ibus()
    service = screen.start_engine(engine.profile.folder, "--patience", 200)
    with Field(screen) as field:
        os.kill(service.pid, signal.SIGSTOP)
        field.type("wonderf")
        assert not field.press("Tab")
        field.type(" and so on" * 60)  # far more than the line between the two holds
        assert field.text == "wonderf" + " and so on" * 60

        os.kill(service.pid, signal.SIGCONT)
        eventually(lambda: first_row_after(field, " wonderf"), [("Tab", "wonderful")])

        service.kill()
        service.wait()
        field.text = ""
        eventually(lambda: current_engine(screen) != "keyboard-app")
        field.type("wonderf")
        assert (field.press("Tab"), field.text) == (False, "wonderf")


def test_on_wayland_our_own_window_makes_itself_known(screen, engine):
    screen.env["WAYLAND_DISPLAY"] = "none"
    screen.start_ibus()
    screen.start_engine(engine.profile.folder)
    with Field(screen, "gnome-shell") as field, closing(Presence()) as window:
        for active in (True, False):
            window.set_active(active)
            field.type(" a wonderf")
            assert field.press("Tab") != active


def test_the_assist_refines_the_popup(screen, engine, tmp_path, monkeypatch):
    def words(source):
        return [suggestion.text for suggestion in source.suggest("We went to the s")]

    def popup():
        with Field(screen) as field:
            field.type("We went to the ")
            time.sleep(0.5)
            field.type("s")
            time.sleep(0.5)
            return [word for _, word in field.rows()]

    monkeypatch.setenv("XDG_CACHE_HOME", str(screen.home / ".cache"))
    folder = tiny_model.build(tmp_path / "model")
    with Engine(tmp_path / "other", assist=folder) as assisted:
        expected = words(assisted)
    assert expected != words(engine)
    engine.profile.set_setting("assist_folder", str(folder))
    engine.profile.set_setting("assist", True)
    screen.start_ibus()
    screen.start_engine(engine.profile.folder)
    eventually(popup, expected)


def test_keys_go_on_when_the_relay_dies(screen, service):
    children = Path(f"/proc/{service.pid}/task").glob("*/children")
    (relay,) = " ".join(path.read_text() for path in children).split()
    with Field(screen) as field:
        os.kill(int(relay), signal.SIGKILL)
        assert service.wait(60) == 2
        field.type("wonderf")
        assert (field.press("Tab"), field.text) == (False, "wonderf")


def test_the_menu_allows_learning_in_the_focused_program(screen, service, engine):
    with Field(screen, "gtk4-im:mail") as field:
        field.call("PropertyActivate", "su", "learn", 1)
        eventually(lambda: engine.sync() and learning_programs(engine.profile), ["mail"])


def test_stopping_brings_the_former_engine_back(screen, service):
    service.terminate()
    assert service.wait(60) == 0
    assert current_engine(screen) == "xkb:us::eng"


def test_without_ibus_the_command_says_so(screen):
    command = screen.start(*KEYBOARD_APP, "ibus", stderr=subprocess.PIPE)
    assert b"IBus is not running" in command.communicate()[1]
    assert command.returncode == 2


def test_the_wayland_back_end_brings_its_own_relay(screen, monkeypatch):
    from keyboard_app.desktop.system import connect
    from keyboard_app.errors import KeyboardError

    screen.start_ibus()
    screen.run("ibus", "engine", "xkb:us::eng", check=False)
    monkeypatch.setenv("WAYLAND_DISPLAY", "none")
    desktop = connect()
    with pytest.raises(KeyboardError, match="No text field"):
        desktop.type("lost")
    with Field(screen, purpose=8) as field:
        eventually(lambda: desktop.look().secret, "password")
        desktop.type("café 😀")
        eventually(lambda: field.listen() or field.text, "café 😀")
        assert desktop.return_focus() is None  # the focus has not left
    with Field(screen, "gtk4-im:chat"):
        assert desktop.return_focus().program == "chat"
    desktop.close()
    assert current_engine(screen) == "xkb:us::eng"
