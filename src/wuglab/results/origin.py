"""What a result was made from. wuglab replaces a result only with another of the same input.

A file is the same input if it lies in the same place, even after an edit, or if it has the same bytes, even
after a move. Only hashes are recorded, so a shared result shows nobody's paths.
"""

import hashlib
import os
import pickle
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from wuglab.data.io.files import digest

Marks = list[list[str]]
"""For each input, the hashes by any of which it can be recognised."""

_HASHED_BYTES = 64 << 20  # A larger file is known by its place alone, which saves reading it twice.


class Origin:
    """The inputs of one call: paths, names such as `example`, data frames and models."""

    def __init__(self, inputs: Iterable[object] = ()) -> None:
        self._inputs = [_located(one) for given in inputs if given is not None for one in _each(given)]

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
    """Several files or named lexicons are several inputs, but a list of rows is one."""
    if isinstance(given, Mapping):
        return list(given.values())
    if isinstance(given, list | tuple | set) and all(isinstance(one, str | os.PathLike) for one in given):
        return list(given)
    return [given]


def _located(given: object) -> object:
    if isinstance(given, str | os.PathLike):
        with suppress(OSError, ValueError, RuntimeError):
            return Path(given).expanduser().resolve(strict=True)
        return os.fspath(given) if not Path(given).is_absolute() else os.urandom(8)  # A pipe has no place.
    return given


def _marks(given: object, beside: Path) -> list[str]:
    if not isinstance(given, Path):
        return [_hash(getattr(given, "digest", given))]
    marks = [_hash(("place", str(given)))]
    with suppress(ValueError):  # On Windows, another drive has no relative path.
        marks.append(_hash(("place", os.path.relpath(given, beside))))
    if given.is_file() and given.stat().st_size <= _HASHED_BYTES:
        marks.append(_hash(("bytes", digest(given))))
    return marks


def _hash(value: object) -> str:
    try:
        content = pickle.dumps(value, protocol=5)
    except Exception:  # What cannot be compared is taken for a new input.
        content = os.urandom(8)
    return hashlib.sha256(content).hexdigest()[:16]
