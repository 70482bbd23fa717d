"""Runs calls on a Dask cluster. Data and results travel with each call, so no disk need be shared."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from wuglab.errors import WuglabError
from wuglab.execution.code import modules_of, source_version
from wuglab.notes import Notes

log = Notes(__name__)
_CLIENT_LOG = logging.getLogger("distributed.client")

# PyTorch's number of threads belongs to the process and each fit sets it, so a worker runs one at a time.
_ONE_AT_A_TIME = threading.Lock()
# Enough waiting calls to make an adaptive cluster grow, and too few to fill the scheduler's memory.
_BACKLOG = 32
_LOST = "The Dask scheduler went away. With the same --out, another run goes on from the finished fits."


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise WuglabError("--scheduler needs Dask: pip install 'wuglab[dask]'.") from None
        try:
            self._client = Client(address, set_as_default=False)
        except (OSError, ValueError) as error:
            raise WuglabError(
                f"No Dask scheduler answers at {address} ({error}). "
                "Give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786."
            ) from None
        self._executor = self._client.get_executor(pure=False)
        _CLIENT_LOG.addFilter(_without_traceback)
        threads = self._client.nthreads().values()
        if not threads:
            log.info("The cluster has no workers yet. Waiting for them.")
        elif max(threads) > 1:
            log.warning("A worker runs one fit at a time. To use every core, start them with --nthreads 1.")

    def submit(self, call: Callable[[], Any]) -> Future[Any]:
        modules = modules_of(call)
        outcome: Future[Any] = Future()
        remote = self._executor.submit(partial(_run, call, modules, source_version(modules)))
        remote.add_done_callback(partial(_pass_on, outcome))
        return outcome

    def width(self) -> int:
        if self._client.status != "running":
            raise WuglabError(_LOST)
        return len(self._client.nthreads()) + _BACKLOG

    def close(self) -> None:
        self._client.close()  # The scheduler then drops this client's calls. The cluster stays up.
        _CLIENT_LOG.removeFilter(_without_traceback)


def _without_traceback(record: logging.LogRecord) -> bool:
    """Dask logs pages of its own internals when it loses the scheduler."""
    return not record.exc_info


def _pass_on(outcome: Future[Any], remote: Future[Any]) -> None:
    """Dask has already retried a call whose worker died. What it gives up on gets a plain message."""
    from distributed import KilledWorker

    if remote.cancelled():
        outcome.set_exception(WuglabError(_LOST))
    elif isinstance(error := remote.exception(), KilledWorker):
        outcome.set_exception(
            WuglabError("Several Dask workers died on one fit. Give them more memory or time.")
        )
    elif error:
        outcome.set_exception(error)
    else:
        outcome.set_result(remote.result())


def _run(call: Callable[[], Any], modules: frozenset[str], version: str) -> Any:
    if source_version(modules) != version:
        raise WuglabError("A Dask worker has another version of wuglab. Install the same one everywhere.")
    with _ONE_AT_A_TIME:
        return call()
