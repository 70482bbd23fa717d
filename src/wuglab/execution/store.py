"""Keeps each finished fit in a file named by its data, its settings and its code."""

import hashlib
import io
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from wuglab.data.io.atomic import replacing
from wuglab.errors import WuglabError
from wuglab.execution.code import code_version, modules_of

FORMAT = 1


def keys(calls: Sequence[partial[Any]]) -> list[str]:
    """A key for each call. A table counts by its content, and any other argument by its `repr`."""
    tables: dict[int, str] = {}  # The folds of a language share one table.

    def describe(value: object) -> str:
        if not isinstance(value, pl.DataFrame):
            if "shape: (" in repr(value):  # The repr of a table shows only its ends.
                raise TypeError("A stored call must get each table as an argument of its own.")
            return repr(value)
        if id(value) not in tables:
            flat = value.with_columns(pl.col(pl.List(pl.String)).list.join("\n"))
            tables[id(value)] = _hash(flat.write_csv(quote_style="non_numeric"))
        return tables[id(value)]

    def key(call: partial[Any]) -> str:
        arguments = [*map(describe, call.args), *(f"{k}={describe(v)}" for k, v in call.keywords.items())]
        return _hash(repr([FORMAT, code_version(modules_of(call)), call.func.__qualname__, arguments]))[:32]

    return [key(call) for call in calls]


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class Store:
    """A folder of tables. A file is whole or absent, however a run ends."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get(self, key: str) -> pl.DataFrame | None:
        try:
            return pl.read_parquet(self._path(key).read_bytes())
        except (FileNotFoundError, pl.exceptions.PolarsError):  # A damaged file is fitted again.
            return None

    def put(self, key: str, table: pl.DataFrame) -> None:
        content = io.BytesIO()
        table.write_parquet(content)
        try:
            with replacing(self._path(key)) as draft:
                draft.write_bytes(content.getvalue())
        except WuglabError as error:
            raise WuglabError(f"{error} It goes on from the fits that are finished.") from None
        except OSError as error:
            raise WuglabError(
                f"Cannot keep a finished fit in {self.folder}: {error.strerror}. "
                "Mend that and run the same command: it goes on from the fits that are there."
            ) from None

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}.parquet"
