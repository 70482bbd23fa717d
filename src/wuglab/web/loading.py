"""The analyses' code is loaded after the first page is up, and by one thread at a time.

Two threads that import modules of one package can each be handed a half-loaded one.
"""

from collections.abc import Callable
from threading import Lock
from typing import Any

import wuglab

_lock = Lock()


def public_function(name: str) -> Callable[..., Any]:
    with _lock:
        function: Callable[..., Any] = getattr(wuglab, name)
    return function


def warm_up() -> None:
    """Load what the grid and Try a word call. Whoever is about to call them waits here."""
    for name in ("explain", "fill", "audit"):
        public_function(name)
