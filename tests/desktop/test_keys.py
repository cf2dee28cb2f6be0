from ctypes import c_void_p, sizeof

import pytest

from keyboard_app.desktop.focus import Focus, program_name
from keyboard_app.desktop.keys import Chord, typeable
from keyboard_app.desktop.windows import api, strokes
from keyboard_app.desktop.windows.strokes import EXTENDED, KEY_UP, UNICODE


@pytest.mark.parametrize(
    ("name", "chord"),
    [
        ("Left", Chord("Left")),
        ("Ctrl+Shift+Z", Chord("z", ("Ctrl", "Shift"))),
        ("Ctrl++", Chord("+", ("Ctrl",))),
        ("+", Chord("+")),
    ],
)
def test_chords(name, chord):
    assert Chord.parse(name) == chord


@pytest.mark.parametrize("name", ["", "Ctrl+", "Hyper+A", "Sideways"])
def test_a_name_that_is_no_key(name):
    with pytest.raises(ValueError, match="names no key"):
        Chord.parse(name)


def test_control_codes_are_never_typed():
    assert typeable("a\r\nb\u2029c\x1b[0m\x08\t\xa0é\n") == "a\nb\nc[0m\t\xa0é\n"


@pytest.mark.parametrize(
    ("secret", "names"),
    [
        (
            "terminal",
            "XTerm URxvt Gnome-terminal org.kde.konsole kitty Alacritty cmd.exe PuTTY.EXE",
        ),
        ("terminal", "WindowsTerminal.exe org.gnome.Console org.wezfurlong.wezterm st-256color"),
        ("password manager", "KeePassXC 1Password.exe Bitwarden org.gnome.World.Secrets"),
        ("password manager", "Pinentry-gtk-2 Gcr-prompter ksshaskpass"),
        ("", "firefox Thunderbird WINWORD.EXE libreoffice-writer Mattermost Slack Compass Ghost"),
    ],
)
def test_programs_that_hold_secrets(secret, names):
    assert {Focus(program_name(name)).secret for name in names.split()} == {secret}


def test_windows_gets_characters_as_utf16_and_line_breaks_as_enter():
    pressed = [stroke for stroke in strokes.for_text("é😀\n") if not stroke.flags & KEY_UP]
    assert pressed == [(0, UNICODE, 0xE9), (0, UNICODE, 0xD83D), (0, UNICODE, 0xDE00), (13, 0, 0)]


def test_windows_chords_unwind_and_mark_the_arrow_keys():
    assert [stroke[:2] for stroke in strokes.for_chord([0xA2, 0x25])] == [
        (0xA2, 0),
        (0x25, EXTENDED),
        (0x25, EXTENDED | KEY_UP),
        (0xA2, KEY_UP),
    ]


def test_the_structures_have_the_sizes_that_windows_demands():
    assert (sizeof(api.Input), sizeof(api.ThreadInfo)) == {8: (40, 72), 4: (28, 48)}[
        sizeof(c_void_p)
    ]
