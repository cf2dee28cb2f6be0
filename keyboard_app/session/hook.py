"""How the session tells its front end that something happened."""

from collections.abc import Callable
from typing import Generic, TypeVarTuple

_Arguments = TypeVarTuple("_Arguments")


class Hook(Generic[*_Arguments]):
    def __init__(self) -> None:
        self._listeners: list[Callable[[*_Arguments], object]] = []

    def connect(self, listener: Callable[[*_Arguments], object]) -> None:
        self._listeners.append(listener)

    def emit(self, *arguments: *_Arguments) -> None:
        for listener in self._listeners:
            listener(*arguments)
