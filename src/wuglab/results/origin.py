"""What a result was made from. wuglab replaces a result only with another of the same input.

A file is the same input if it lies in the same place, even after an edit, or if it has the same bytes, even
after a move. Only hashes are recorded, so a shared result shows nobody's paths.
"""

import hashlib
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from wuglab.data.io.files import digest

Marks = list[list[str]]
"""For each input, the hashes by any of which it can be recognised."""

_HASHED_BYTES = 64 << 20  # A larger file is known by its place alone, which saves reading it twice.


class Origin:
    """The inputs of one call: paths, and names such as `example`.

    A data frame has no place, so an edited one cannot be told from another. With such an input the origin is
    unknown and has no marks, and whoever would replace that result keeps it under a new name instead.
    """

    def __init__(self, inputs: Iterable[object] = ()) -> None:
        located = (_located(one) for given in inputs if given is not None for one in _each(given))
        self._inputs: list[Path | str] = []
        for one in located:
            if one is None:
                self._inputs = []
                break
            self._inputs.append(one)

    @property
    def files(self) -> list[Path]:
        return [one for one in self._inputs if isinstance(one, Path) and one.is_file()]

    def marks(self, output: Path) -> Marks:
        return [_marks(one, output.resolve().parent) for one in self._inputs]

    def includes(self, earlier: Marks, output: Path) -> bool:
        """Whether all the earlier inputs are among these. A study may thus gain a language."""
        known = {mark for marks in self.marks(output) for mark in marks}
        return bool(earlier) and all(known.intersection(marks) for marks in earlier)


def same_content(earlier: str, later: str) -> bool:
    """Whether two signatures have the same hashes of inputs."""
    first, second = (re.findall(r"\|([^|]+:[0-9a-f]{12})(?=\||$)", text) for text in (earlier, later))
    return first == second


def _each(given: object) -> list[object]:
    if isinstance(given, Mapping):
        return list(given.values())
    return list(given) if isinstance(given, list | tuple | set) else [given]


def _located(given: object) -> Path | str | None:
    """A file or folder, a name such as `example`, or None for a pipe and for data in memory."""
    if not isinstance(given, str | os.PathLike):
        return None
    with suppress(OSError, ValueError, RuntimeError):
        path = Path(given).expanduser().resolve(strict=True)
        return path if path.is_file() or path.is_dir() else None
    return None if Path(given).is_absolute() else os.fspath(given)


def _marks(given: Path | str, beside: Path) -> list[str]:
    if isinstance(given, str):
        return [_hash("name", given)]
    marks = [_hash("place", str(given))]
    with suppress(ValueError):  # On Windows, another drive has no relative path.
        marks.append(_hash("place", os.path.relpath(given, beside)))
    if given.is_file() and given.stat().st_size <= _HASHED_BYTES:
        marks.append(_hash("bytes", digest(given)))
    return marks


def _hash(kind: str, text: str) -> str:
    return hashlib.sha256(ascii([kind, text]).encode()).hexdigest()[:16]
