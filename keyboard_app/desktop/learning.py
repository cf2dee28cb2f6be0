"""The programs in which the user has allowed learning. At first there is none."""

from keyboard_app.api.profile import Profile
from keyboard_app.desktop.focus import program_name

_SETTING = "learning_programs"


def learning_programs(profile: Profile) -> list[str]:
    stored = profile.setting(_SETTING, [])
    return [name for name in stored if isinstance(name, str)] if isinstance(stored, list) else []


def set_learning(profile: Profile, program: str, allowed: bool) -> None:
    name, names = program_name(program), set(learning_programs(profile))
    profile.set_setting(_SETTING, sorted(names | {name} if allowed else names - {name}))
