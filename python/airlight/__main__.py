"""The `airlight` command, with Dask behind --dask, --workers and --scheduler."""
from __future__ import annotations

import contextlib
import logging
import signal
import sys
import warnings

from . import _native
from ._farm import Pool


def main() -> int:
    # As in the native command: Ctrl+C ends it, but for while a progress bar listens.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Dask logs tracebacks of what the command says in a line.
    logging.disable(logging.CRITICAL)
    warnings.formatwarning = lambda message, *place, **more: f"warning: {message}\n"
    with contextlib.ExitStack() as pools:

        def open_pool(job: str, scheduler: str | None, workers: int | None) -> Pool:
            return pools.enter_context(Pool(job, scheduler, workers))

        status = _native.run_command(["airlight", *sys.argv[1:]], open_pool)
    return status


if __name__ == "__main__":
    sys.exit(main())
