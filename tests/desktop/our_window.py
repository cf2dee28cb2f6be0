"""keyboard-app in a process of its own, seen and clicked as a user would."""

import json
import sys
import time
from contextlib import suppress

from tests.desktop.screen import PROGRAMS, eventually


class OurWindow:
    def __init__(self, screen, engine, *arguments, env=None):
        self.screen, self._report = screen, screen.home / "ours.json"
        self._report.unlink(missing_ok=True)
        command = [PROGRAMS / "our_program.py", self._report, "--profile", engine.profile.folder]
        self.process = screen.start(sys.executable, *command, *arguments, env=env)
        eventually(self._report.exists)

    def state(self):
        for _ in range(1000):
            with suppress(PermissionError):  # on Windows, while it is being replaced
                return json.loads(self._report.read_text())
            time.sleep(0.01)
        raise AssertionError("the report cannot be read")

    def click(self, *names):
        """Each button as soon as it shows, by its accessible name. [Words] are in brackets."""
        for name in names:
            eventually(lambda name=name: name in self.state()["buttons"])
            state = self.state()
            self.screen.click(*state["buttons"][name])
            if name != "Close":
                eventually(lambda: self.state()["clicks"], state["clicks"] + 1)

    def close(self):
        self.click("Close")
        assert self.process.wait(60) == 0
