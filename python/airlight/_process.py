"""Native objects that hold a device, which neither a second thread nor a fork may share."""
from __future__ import annotations

import contextlib
import os
import threading
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from .errors import InputError

Held = TypeVar("Held")


class _Slot(Generic[Held]):
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.busy = False
        self.value: Held | None = None


class PerProcess(Generic[Held]):
    """Makes its value when a process first asks, and lends it to one thread at a time."""

    def __init__(self, make: Callable[..., Held], *arguments: Any) -> None:
        self._make = make
        self._arguments = arguments
        self._slots: dict[int, _Slot[Held]] = {}

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_slots": {}}

    @contextlib.contextmanager
    def _own_slot(self) -> Iterator[_Slot[Held]]:
        slot = self._slots.setdefault(os.getpid(), _Slot())
        with slot.lock:
            if slot.busy:
                raise InputError("a renderer cannot be used from its own progress callback")
            slot.busy = True
            try:
                yield slot
            finally:
                slot.busy = False

    @contextlib.contextmanager
    def borrow(self) -> Iterator[Held]:
        with self._own_slot() as slot:
            if slot.value is None:
                slot.value = self._make(*self._arguments)
            yield slot.value

    def release(self) -> None:
        with self._own_slot() as slot:
            slot.value = None
