"""Devices, threads and seeds, arranged so that a result does not depend on the number of cores."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import torch

from wuglab.errors import WuglabError

T = TypeVar("T")
R = TypeVar("R")

_SEEDING = threading.Lock()


def find_device(name: str) -> torch.device:
    try:
        return torch.zeros(1, dtype=torch.float64, device=name).device
    except (RuntimeError, AssertionError, TypeError, ImportError) as error:
        reason = str(error).splitlines()[0]
        raise WuglabError(f"PyTorch cannot use the device {name!r} ({reason}). Try `--device cpu`.") from None


def seeded(build: Callable[[], T], seed: int) -> T:
    """Build a network with its first weights drawn from the seed, leaving PyTorch's own seed as it was."""
    with _SEEDING, torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        return build()


@contextmanager
def one_thread() -> Iterator[int]:
    """Keep each operation on one thread, and yield how many there were.

    Several threads add in another order, and on tensors this small they gain little.
    """
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield threads
    finally:
        torch.set_num_threads(threads)


def infer(work: Callable[[T], R], batches: Sequence[T]) -> list[R]:
    """Do the work on each batch without gradients, one batch a core."""
    work = torch.inference_mode()(work)
    with one_thread() as threads:
        if min(threads, len(batches)) < 2:
            return list(map(work, batches))
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(work, batches))
