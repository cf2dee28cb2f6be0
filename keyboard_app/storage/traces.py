"""After a removal: clearing the bytes from the disk, or saying where they remain."""

from collections.abc import Collection
from pathlib import Path

from keyboard_app.storage import repair
from keyboard_app.storage.atomic import sweep_drafts
from keyboard_app.storage.connection import ProfileError
from keyboard_app.storage.database import Database
from keyboard_app.text.tokens import fold


class Remains(ProfileError):
    """Something has been removed from the profile, but may still be read from the disk."""


def clear_traces(database: Database, stuck: Collection[Path]) -> list[str]:
    """Gives the places that could not be cleared. `stuck` are folders that would not go."""
    sweep_drafts(database.folder)
    places = [f"{folder}, which could not be deleted" for folder in stuck]
    if cause := database.scrub():
        places.append(f"{database.path}, while {cause}")
    return places


def own_up(done: str, places: list[str]) -> None:
    if places:
        raise Remains(f"{done}, but it can still be read from {'; and '.join(places)}.")


def copies_holding(folder: Path, words: Collection[str]) -> list[Path]:
    """The damaged copies in which any of the folded words can be found."""
    return [
        copy
        for copy in repair.damaged_copies(folder)
        if any(_holds(file, words) for file in repair.files_of(copy))
    ]


def _holds(file: Path, words: Collection[str]) -> bool:
    try:
        data = file.read_bytes()
    except OSError:
        return True
    # A long value runs on from page to page, each of which begins with the next one's number.
    joined = b"".join(data[at + 4 : at + 4096] for at in range(0, len(data), 4096))
    texts = (fold(each.decode(errors="ignore")) for each in (data, joined))
    return any(word in text for text in texts for word in words)
