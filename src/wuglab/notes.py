"""What wuglab tells the user on the way. A note is logged at once, and kept for the result to carry."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from wuglab.errors import WuglabError
from wuglab.messages import Mention, Message, Wording, in_python, on_command_line


@dataclass(frozen=True)
class Note:
    """`text` is worded for the caller. A `warning` may change how the result should be read."""

    text: str
    warning: bool
    message: Message

    @property
    def options(self) -> tuple[Mention, ...]:
        return self.message.options

    def __str__(self) -> str:
        return self.text


_wording: ContextVar[Wording | None] = ContextVar("wording", default=None)
_listeners: ContextVar[tuple[list[Note], ...]] = ContextVar("listeners", default=())


class Notes:
    """A module's source of notes: `log = Notes(__name__)`, used like a logger."""

    def __init__(self, module: str) -> None:
        self._logger = logging.getLogger(module)

    def info(self, text: object, *values: object) -> None:
        self._tell(logging.INFO, text, values)

    def warning(self, text: object, *values: object) -> None:
        self._tell(logging.WARNING, text, values)

    def _tell(self, level: int, text: object, values: tuple[object, ...]) -> None:
        text = text.message.text if isinstance(text, WuglabError) else str(text)
        message = Message(text % values if values else text)
        note = Note(message.worded(_wording.get() or on_command_line), level == logging.WARNING, message)
        for kept in _listeners.get():
            kept.append(note)
        self._logger.log(level, "%s", note.text, stacklevel=3)


def for_caller(text: str) -> str:
    """Text that a result gives back, with its options worded for the caller, who by default is in Python."""
    message = Message(text)
    return message.worded(_wording.get() or in_python({option.name: str for option in message.options}))


@contextmanager
def listening(wording: Wording) -> Iterator[list[Note]]:
    """Collect the notes of this block, and word them and its errors. An outer block's wording wins."""
    kept: list[Note] = []
    wording = _wording.get() or wording
    before = _wording.set(wording), _listeners.set((*_listeners.get(), kept))
    try:
        yield kept
    except WuglabError as error:
        error.wording = wording
        raise
    finally:
        _wording.reset(before[0])
        _listeners.reset(before[1])
