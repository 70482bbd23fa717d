"""The places where calls can run, behind the standard `Executor` interface."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol

from wuglab.execution import worker


class Backend(Protocol):
    def submit(self, call: Callable[[], Any]) -> Future[Any]: ...

    def width(self) -> int:
        """How many calls to hand over before waiting for one."""

    def close(self) -> None:
        """Stop at once, dropping whatever is unfinished."""


class ThisProcess:
    """Runs each call on the spot: for work that takes less time than starting a process."""

    def submit(self, call: Callable[[], Any]) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)
        return future

    def width(self) -> int:
        return 1

    def close(self) -> None:
        pass


class Processes:
    """Local processes. Loky never imports `__main__` again, so notebooks and unguarded scripts work."""

    def __init__(self, jobs: int, preload: tuple[str, ...]) -> None:
        from loky import ProcessPoolExecutor

        self._jobs = jobs
        self._lifeline = multiprocessing.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(
            jobs, initializer=worker.start, initargs=(self._lifeline[0], preload), env=worker.ENVIRONMENT
        )
        self._pool.submit(int)  # The first call starts the processes.

    def submit(self, call: Callable[[], Any]) -> Future[Any]:
        future: Future[Any] = self._pool.submit(call)
        return future

    def width(self) -> int:
        return self._jobs + 1

    def close(self) -> None:
        self._pool.shutdown(kill_workers=True)
        for end in self._lifeline:
            end.close()
