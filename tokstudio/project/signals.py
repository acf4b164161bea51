"""A minimal signal, so that the project's state can announce changes without importing Qt."""

from collections.abc import Callable
from typing import Generic, TypeVarTuple

Ts = TypeVarTuple("Ts")


class StateSignal(Generic[*Ts]):
    """Calls its slots in the order of connection, on the thread that emits."""

    def __init__(self) -> None:
        self._slots: dict[object, Callable[[*Ts], object]] = {}

    def connect(self, slot: Callable[[*Ts], object]) -> None:
        """As in Qt, a QObject's method is disconnected when that object is destroyed."""
        key = object()
        self._slots[key] = slot
        if destroyed := getattr(getattr(slot, "__self__", None), "destroyed", None):
            destroyed.connect(lambda: self._slots.pop(key))

    def emit(self, *values: *Ts) -> None:
        for key in list(self._slots):
            if slot := self._slots.get(key):
                slot(*values)
