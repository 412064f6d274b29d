"""Hands native code's tasks to Dask. That code asks for room, submits and collects in a loop."""
from __future__ import annotations

import contextlib
import logging
import os
import tempfile
import threading
import time
import warnings
from typing import Any

from . import _worker
from .errors import AirlightWarning, ClusterError, InputError

_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.2
_CENSUS_SECONDS = 3
# Each worker draws on every core, so more of them would only use more memory.
_MOST_RENDERING_WORKERS = 4


def _import_dask() -> Any:
    try:
        import distributed
    except ImportError as error:
        raise ClusterError(
            f"a cluster needs Dask ({error})",
            remedy="Install python3-distributed, or pip install distributed",
        ) from error
    return distributed


def _check_address(dask: Any, address: str) -> None:
    """Dask's client, given one that is malformed, hangs on exit."""
    try:
        host, port = dask.comm.get_address_host_port(address)
    except (ValueError, AssertionError, NotImplementedError):
        host, port = "", 0
    if not host or not 0 < port < 65536:
        raise InputError(f'"{address}" is not an address such as tcp://HOST:8786', key="scheduler")


class Pool:
    """Starts or joins its cluster only when there is a task, and leaves it on exit."""

    def __init__(self, job: str, scheduler: str | None, workers: int | None) -> None:
        if scheduler is not None and workers is not None:
            raise InputError("give a scheduler or a number of workers to start, not both")
        if workers is not None and workers < 1:
            raise InputError(f"a cluster needs at least one worker, but got {workers}")
        self._dask = _import_dask()
        if scheduler is not None:
            _check_address(self._dask, scheduler)
        self._job = job
        self._scheduler = scheduler
        self._workers = workers
        self._resources = contextlib.ExitStack()
        self._client: Any = None
        self._name = os.urandom(16).hex()
        self._pending: dict[int, Any] = {}
        self._changed = threading.Event()
        self._threads = 0
        self._next_census = 0.0
        self._said_idle = False

    def __enter__(self) -> Pool:
        return self

    def __exit__(self, *error: object) -> None:
        self._pending.clear()
        self._resources.close()

    def room(self) -> int:
        """How many more tasks to submit. The window bounds the memory that answers wait in."""
        if self._client is None:
            self._client = self._resources.enter_context(self._connect())
            if self._scheduler is None:
                self._client.run(_worker.ignore_interrupts)
        if time.monotonic() >= self._next_census:
            self._count_threads()
        return max(3 * max(self._threads, 1) - len(self._pending), 0)

    def submit(self, index: int, task: bytes) -> None:
        key = f"airlight_{self._job}-{self._name}{index:x}"
        with warnings.catch_warnings():
            # A task is sent once, so scattering it ahead would gain nothing.
            warnings.filterwarnings("ignore", "Large object|Sending large graph")
            future = self._client.submit(_worker.answer, self._job, task, key=key, priority=-index)
        future.add_done_callback(lambda _: self._changed.set())
        self._pending[index] = future

    def collect(self) -> tuple[int, bytes] | None:
        """An answer, or None after a short wait. Dask itself redoes a lost worker's tasks."""
        self._changed.clear()
        if self._client.status != "running":
            raise self._lost_scheduler()
        for index, future in self._pending.items():
            if future.status in ("finished", "error", "cancelled"):
                return index, self._answer_of(self._pending.pop(index))
        self._changed.wait(_POLL_SECONDS)
        return None

    def _connect(self) -> Any:
        address = self._scheduler or self._start_cluster().scheduler_address
        try:
            return self._dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except OSError as error:
            raise ClusterError(
                f"no scheduler answers at {address}",
                remedy="Start one with: dask scheduler",
            ) from error

    def _start_cluster(self) -> Any:
        cores = len(os.sched_getaffinity(0))
        usual = min(cores, _MOST_RENDERING_WORKERS) if self._job == "shots" else cores
        scratch = self._resources.enter_context(tempfile.TemporaryDirectory(prefix="airlight-"))
        cluster = self._dask.LocalCluster(
            n_workers=self._workers or usual,
            threads_per_worker=1,
            host="127.0.0.1",
            # Even without a dashboard, each would serve its status on every interface.
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            memory_limit=0,
            local_directory=scratch,
            silence_logs=logging.CRITICAL,
        )
        return self._resources.enter_context(cluster)

    def _count_threads(self) -> None:
        try:
            self._threads = sum(self._client.nthreads().values())
        except (OSError, AttributeError) as error:
            raise self._lost_scheduler() from error
        self._next_census = time.monotonic() + _CENSUS_SECONDS
        if self._threads == 0 and self._scheduler and not self._said_idle:
            self._said_idle = True
            hint = f"Start one with: dask worker {self._scheduler}"
            warnings.warn(f"waiting, as the scheduler has no workers. {hint}", AirlightWarning)

    def _answer_of(self, future: Any) -> bytes:
        if future.cancelled():
            raise self._lost_scheduler()
        try:
            return bytes(future.result())
        except self._dask.KilledWorker as error:
            raise ClusterError(
                "every worker that took one of the tasks died",
                remedy="See their logs; they may have too little memory",
            ) from error
        except ImportError as error:
            raise ClusterError(
                f"a worker cannot import Airlight ({error})",
                remedy="Install the same version for the scheduler and every worker",
            ) from error
        except Exception as error:
            raise ClusterError(f"a task failed: {type(error).__name__}: {error}") from error

    def _lost_scheduler(self) -> ClusterError:
        return ClusterError(
            "the scheduler was lost, or it cancelled the work",
            remedy="What was done is kept, so the same run resumes",
        )
