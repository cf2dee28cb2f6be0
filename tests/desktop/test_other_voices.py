"""Our side of SAPI and of `say`, against stand-ins. Neither proves that a real voice speaks."""

import json
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from keyboard_app.desktop import speech
from keyboard_app.desktop.speech.say import Say
from keyboard_app.desktop.speech.synthesizer import Utterance

_SAY = """#!{python}
import json, sys
if sys.argv[1:] == ["-v", "?"]:
    print("Bad News            en_US    # Hello!\\nThomas (Enhanced)   fr_FR    # Bonjour")
else:
    json.dump([sys.argv[1:], sys.stdin.read()], open({record!r}, "w"))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a script with #!")
def test_say_gets_the_text_through_a_pipe_with_no_command_in_it(write, tmp_path, monkeypatch):
    record = tmp_path / "said.json"
    write("say", _SAY.format(python=sys.executable, record=str(record))).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    say = Say()
    assert [voice.name for voice in say.voices()] == ["Bad News", "Thomas (Enhanced)"]
    list(say.speak(Utterance(("Salut", "[[volm", "0]]"), "fr", rate=-100)))
    arguments, text = json.loads(record.read_text(encoding="utf-8"))
    assert arguments == ["-f", "-", "-v", "Thomas (Enhanced)", "-r", "88"]
    assert text.split() == ["Salut", "[", "volm", "0]"]


class SpVoice:
    def __init__(self, positions):
        self.tokens = [
            SimpleNamespace(Id=name, GetDescription=lambda _: "", GetAttribute=lambda _, n=n: n)
            for name, n in (("David", "409;9"), ("Hortense", "40C"))
        ]
        self.Voice, self.spoken, self._positions = self.tokens[0], [], iter(positions)

    def GetVoices(self, *_):
        return SimpleNamespace(Count=2, Item=self.tokens.__getitem__)

    def Speak(self, text, flags):
        self.spoken.append((text, flags))
        return len(self.spoken)

    def WaitUntilDone(self, _):
        at = next(self._positions, None)
        self.Status = SimpleNamespace(CurrentStreamNumber=1, InputWordPosition=at, LastHResult=0)
        return at is None


def test_sapi_gets_plain_text_and_its_utf16_positions_become_words(monkeypatch):
    voice = SpVoice([0, 3, 7])
    client = SimpleNamespace(CreateObject=lambda *_, **__: voice)
    comtypes = SimpleNamespace(client=client, CoInitialize=bool, COMError=OSError)
    monkeypatch.setitem(sys.modules, "comtypes", comtypes)
    monkeypatch.setitem(sys.modules, "comtypes.client", client)
    module = runpy.run_path(str(Path(speech.__file__).with_name("sapi.py")))  # leaves no trace
    progress = module["Sapi"]().speak(Utterance(("😀", "<b>", "oui", "non"), "fr", rate=40))
    assert [next(progress) for _ in range(3)] == [0, 1, 2]
    progress.close()
    assert (voice.Voice.Id, voice.Rate) == ("Hortense", 4)
    assert voice.spoken == [("😀 <b> oui non", 1 | 2 | 16), ("", 1 | 2)]
