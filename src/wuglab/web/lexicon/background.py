"""Work that follows the user's edits without holding up the page."""

import logging
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from wuglab.errors import WuglabError

log = logging.getLogger(__name__)
T = TypeVar("T")


class Background(Generic[T]):
    """`result` is the latest that is finished, and `stamp` says for which state of the lexicon.

    Edits that arrive during a run are taken up together by the next one.
    """

    def __init__(self, work: Callable[[], T]) -> None:
        self._work, self._changed = work, threading.Condition()
        self._wanted = self.stamp = -1
        self.result: T | None = None
        self.error: str | None = None
        self.busy = False

    def want(self, stamp: int) -> None:
        with self._changed:
            self._wanted = max(stamp, self._wanted)
            if self.stamp < self._wanted and not self.busy:
                self.busy = True
                threading.Thread(target=self._catch_up, daemon=True).start()

    def wait(self, stamp: int, seconds: float | None = None) -> None:
        self.want(stamp)
        with self._changed:
            self._changed.wait_for(lambda: self.stamp >= stamp, seconds)

    def _catch_up(self) -> None:
        while True:
            stamp, result, error = self._wanted, None, None
            try:
                result = self._work()
            except WuglabError as mistake:
                error = mistake.message.text
            except BaseException as fault:  # A panic in Polars is no `Exception`.
                log.exception("The workbench could not finish a calculation.")
                error = f"Something went wrong inside wuglab: {fault!r}"
            with self._changed:
                self.result, self.error, self.stamp = result, error, stamp
                self.busy = stamp < self._wanted
                self._changed.notify_all()
                if not self.busy:
                    return
