"""What a Dask worker runs. Tasks and answers are bytes, and an error of the work is an answer."""
from __future__ import annotations

import signal

from . import _native
from ._process import PerProcess

# One device serves all of a worker's threads in turn.
_shot_worker = PerProcess(_native.ShotWorker)


def ignore_interrupts() -> None:
    """A terminal sends Ctrl+C to local workers too, but it is their starter that closes them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def answer(job: str, task: bytes) -> bytes:
    if job == "photos":
        return _native.answer_photo(task)
    with _shot_worker.borrow() as worker:
        return worker.answer(task)
