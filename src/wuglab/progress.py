"""Progress bars on standard error. They show in terminals, and in notebooks that have ipywidgets."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.util import find_spec

Watcher = Callable[[str, float | None], None]
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Show no bars in this block. Tell the `watcher` what is being done, and what share is finished."""
    before = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(before)


@contextmanager
def progress(description: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Show a bar with the time remaining; yield the function that advances it."""
    if watcher := _watcher.get():
        done = 0.0

        def advance(amount: float) -> None:
            nonlocal done
            done += amount
            watcher(description, min(done / total, 1) if total else None)

        advance(0)
        yield advance
        return

    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress, TimeElapsedColumn

    console = Console(stderr=True)
    shown = find_spec("ipywidgets") is not None if console.is_jupyter else console.is_terminal
    with Progress(
        *Progress.get_default_columns(),
        TimeElapsedColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        speed_estimate_period=24 * 3600,  # A fit may take longer than Rich's 30-second window.
        disable=not shown,
    ) as bar:
        task = bar.add_task(escape(description), total=total)
        yield lambda amount: bar.advance(task, amount)
