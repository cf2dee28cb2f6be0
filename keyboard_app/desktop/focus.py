"""Where typing would go now, and whether that is a place for secrets."""

import re
from dataclasses import dataclass

OWN_PROGRAM = "keyboard-app"
# Each is matched against a window class, an executable or an application id, in lower case.
_TERMINAL = re.compile(
    r"terminal|term$|termius|rxvt|tty$|(^|\.)(konsole|console|kgx|ptyxis|tilix|terminator"
    r"|terminology|termite|guake|yakuake|tilda|sakura|foot|footclient|st|st-256color|hyper|tabby"
    r"|warp|rio|contour|blackbox|wezterm-gui|cmd|conhost|openconsole|powershell|powershell_ise"
    r"|pwsh|wsl|wt|conemu|conemu64|cmder|securecrt|ttermpro)$"
)
_PASSWORD_MANAGER = re.compile(
    r"keepass|password|passphrase|bitwarden|lastpass|dashlane|enpass|nordpass|proton.?pass|qtpass"
    r"|roboform|pwsafe|buttercup|keeweb|seahorse|kwallet|keyring|kleopatra|veracrypt|pinentry"
    r"|askpass|polkit|policykit|gcr-prompter|kdesu|screensaver|screenlocker|credentialuibroker"
    r"|(^|\.)(secrets|revelation|consent|logonui|keeper)$"
)


@dataclass(frozen=True)
class Focus:
    """Two are equal only if nothing but our own typing is known to have moved the caret."""

    program: str = ""  # as `program_name` gives it; empty if the system does not say
    visit: int = 0  # rises when the focus moves, and when the user clicks or types there
    flagged: str = ""  # what the field says it holds: "password", "terminal", "address", "number"
    ours: bool = False  # a window of this process
    incognito: bool = False  # the field asks that nothing be remembered

    @property
    def secret(self) -> str:
        """Why we must be silent here: a flag, "password manager", "terminal" or ""."""
        if self.flagged:
            return self.flagged
        if _PASSWORD_MANAGER.search(self.program):
            return "password manager"
        return "terminal" if _TERMINAL.search(self.program) else ""


def program_name(name: str) -> str:
    """One spelling for a window class or an executable: "Thunderbird.EXE" is "thunderbird"."""
    return name.strip().lower().removesuffix(".exe")
