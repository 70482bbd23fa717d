"""One pool of workers for all the independent calls of a command."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from wuglab.errors import WuglabError
from wuglab.execution.backends import Backend, Processes, ThisProcess
from wuglab.notes import Notes
from wuglab.progress import progress

log = Notes(__name__)
T = TypeVar("T")
Item = TypeVar("Item")


def cores() -> int:
    """The cores that this process may use, within any limit of a container or a batch system."""
    from loky import cpu_count

    return int(cpu_count())


class Pool:
    """Runs picklable calls, each on one thread. Use it in a `with` block, which leaves no worker behind.

    There are `jobs` local processes (default: one a core) but never more than `tasks`, or else the workers
    of a Dask `scheduler`. They start at once and import `preload`, so make the pool before preparing data.
    With `tasks=1` and nothing to preload, the call runs in this process.
    """

    def __init__(
        self,
        jobs: int | None = None,
        *,
        scheduler: str | None = None,
        tasks: int | None = None,
        preload: tuple[str, ...] = (),
    ) -> None:
        if jobs is not None and jobs < 1:
            raise WuglabError(f"--jobs must be at least 1, not {jobs}.")
        self._start: Callable[[], Backend]
        if scheduler is not None:
            from wuglab.execution.cluster import Cluster

            self._start = partial(Cluster, scheduler)
        elif tasks == 1 and not preload:
            self._start = ThisProcess
        else:
            jobs = jobs or cores()
            self._start = partial(Processes, min(jobs, tasks or jobs), preload)
        self._backend: Backend = self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._backend.close()

    def map(self, function: Callable[[Item], T], items: Iterable[Item]) -> Iterator[T]:
        """The results in the order that they finish. Only a few items are read ahead."""
        for _, outcome in self._outcomes(enumerate(partial(function, item) for item in items)):
            if isinstance(outcome, Exception):
                raise outcome
            yield outcome

    def run(
        self,
        calls: Sequence[partial[T]],
        description: str,
        store: Path | None = None,
        costs: Sequence[float] | None = None,
    ) -> list[T]:
        """The results in order, behind a progress bar. The first failure is raised.

        With a `store` folder, the results must be data frames. Each is kept there as it finishes, and a
        call that was finished before is not made again.
        """
        results: dict[int, T] = {}
        for index, outcome in self.finished(calls, description, store, costs):
            if isinstance(outcome, Exception):
                raise outcome
            results[index] = outcome
        return [results[index] for index in range(len(calls))]

    def finished(
        self,
        calls: Sequence[partial[T]],
        description: str,
        store: Path | None = None,
        costs: Sequence[float] | None = None,
    ) -> Iterator[tuple[int, T | Exception]]:
        """Like `run`, but yields each call's position with its result or its failure, as they come.

        `costs` are the relative times that the calls should take. The dearest start first.
        """
        from wuglab.execution.store import Store, keys

        cost = costs or [1.0] * len(calls)
        kept, key = (Store(store), keys(calls)) if store else (None, [])
        waiting = []
        for index in range(len(calls)):
            table: Any = kept.get(key[index]) if kept else None
            if table is None:
                waiting.append(index)
            else:
                yield index, table
        if len(waiting) < len(calls):
            log.info("Reusing %d of %d fits from %s.", len(calls) - len(waiting), len(calls), store)
        waiting.sort(key=lambda index: -cost[index])
        try:
            with progress(description, sum(cost[index] for index in waiting)) as advance:
                for index, outcome in self._outcomes((index, calls[index]) for index in waiting):
                    if kept and not isinstance(outcome, Exception):
                        kept.put(key[index], outcome)
                    advance(cost[index])
                    yield index, outcome
        except KeyboardInterrupt:
            if kept:
                log.warning("Stopped. The finished fits are kept, and the same command goes on from them.")
            raise

    def _outcomes(self, calls: Iterator[tuple[int, Callable[[], Any]]]) -> Iterator[tuple[int, Any]]:
        running: dict[Future[Any], tuple[int, Callable[[], Any]]] = {}
        while True:
            width = self._backend.width()
            while len(running) < width and (entry := next(calls, None)):
                running[self._submit(entry[1])] = entry
            if not running:
                return
            # With no timeout, Windows would not see Ctrl-C.
            while not (done := wait(running, timeout=1, return_when=FIRST_COMPLETED).done):
                pass
            if any(isinstance(future.exception(), BrokenExecutor) for future in done):
                log.warning("A worker was killed, perhaps for lack of memory. Retrying one task at a time.")
                wait(running)
                self._restart()
                for future, (index, call) in running.items():
                    broken = isinstance(future.exception(), BrokenExecutor)
                    yield index, self._alone(call) if broken else _outcome(future)
                running.clear()
            else:
                yield from ((running.pop(future)[0], _outcome(future)) for future in done)

    def _submit(self, call: Callable[[], Any]) -> Future[Any]:
        try:
            return self._backend.submit(call)
        except BrokenExecutor as error:
            future: Future[Any] = Future()
            future.set_exception(error)
            return future

    def _alone(self, call: Callable[[], Any]) -> Any:
        outcome = _outcome(self._submit(call))
        if not isinstance(outcome, BrokenExecutor):
            return outcome
        self._restart()
        return WuglabError("A worker was killed twice on the same task. It may need more memory.")

    def _restart(self) -> None:
        self._backend.close()
        self._backend = self._start()


def _outcome(future: Future[Any]) -> Any:
    try:
        return future.result()
    except Exception as error:
        return error
