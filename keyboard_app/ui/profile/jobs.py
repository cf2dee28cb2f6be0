"""What a worker does to the profile. It imports no Qt, so that the worker starts quickly."""

import time
from collections.abc import Sequence
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keyboard_app.engine import Engine
from keyboard_app.worker import Parent

if TYPE_CHECKING:
    from keyboard_app.corpus.gathering import Progress

Call = tuple[Any, ...]  # a method of the engine and its arguments: ("corpora.remove", "mail")
_SECONDS_BETWEEN_STEPS = 0.05


def change(profile: Path, calls: Sequence[Call], _: Parent) -> None:
    with Engine(profile) as engine:
        for method, *arguments in calls:
            attrgetter(method)(engine)(*arguments)


def read_corpus(profile: Path, method: str, source: object, parent: Parent) -> object:
    last = 0.0

    def tell(step: "Progress") -> None:
        nonlocal last
        if time.monotonic() - last > _SECONDS_BETWEEN_STEPS or "Reading" not in step.activity:
            parent.send((step.fraction, step.activity))
            last = time.monotonic()

    with Engine(profile) as engine:
        return getattr(engine.corpora, method)(source, tell)
