"""What a local worker process does when it starts. It imports little, so that it starts at once."""

import os
import signal
import threading
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection

_ONE_THREAD = dict.fromkeys(
    [
        "OMP_NUM_THREADS",
        "MKL_NUM_THREADS",
        "OPENBLAS_NUM_THREADS",
        "VECLIB_MAXIMUM_THREADS",
        "POLARS_MAX_THREADS",
    ],
    "1",
)
# Loky would take a large language after a small one for a memory leak, and restart the worker.
ENVIRONMENT = _ONE_THREAD | {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}


def start(lifeline: Connection, preload: tuple[str, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends the workers.
    threading.Thread(target=_end_with_parent, args=(lifeline,), daemon=True).start()
    for module in preload:
        import_module(module)


def _end_with_parent(lifeline: Connection) -> None:
    """Nothing is ever sent: the pipe closes when the parent dies, even by a kill that it cannot catch."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(1)
