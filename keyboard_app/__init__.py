"""A private predictive keyboard. `Engine` is the way in, and imports no Qt."""

from typing import TYPE_CHECKING, Any

from keyboard_app.errors import KeyboardError

if TYPE_CHECKING:
    from keyboard_app.engine import Engine, ImportReport, Misspelling, Suggestion

__all__ = ["Engine", "ImportReport", "KeyboardError", "Misspelling", "Suggestion"]


def __getattr__(name: str) -> Any:
    # On first use, so that a command can set NumPy up, or do without it, before it loads.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from keyboard_app import engine

    return getattr(engine, name)
