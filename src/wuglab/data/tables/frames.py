"""The tables that Python users have: data frames, lists of rows and dicts of columns."""

from collections.abc import Iterable, Mapping
from io import IOBase
from itertools import chain, zip_longest
from numbers import Real
from os import PathLike
from typing import Any

import polars as pl

from wuglab.errors import WuglabError

# A pandas frame counts as an iterable, so that its type need not be imported.
Frame = pl.DataFrame | pl.LazyFrame | Mapping[str, Any] | Iterable[Any]

SCHEMA = pl.Schema({"line": pl.UInt32(), "fields": pl.List(pl.String)})
_KINDS = "Give a file name, a data frame, a list of tuples or of dicts, or a dict of lists."


def is_frame(value: object) -> bool:
    """Whether this is one table, as opposed to a file name or several lexicons."""
    if isinstance(value, pl.DataFrame | pl.LazyFrame) or _is_pandas(value):
        return True
    if isinstance(value, Mapping):
        return bool(value) and all(_is_column(column) and not is_frame(column) for column in value.values())
    return isinstance(value, list | tuple) and bool(value) and _is_row(value[0])


def frame_rows(source: Frame) -> pl.DataFrame:
    """The `line` and `fields` of each row. The names of the columns, if there are any, are line 0."""
    if isinstance(source, pl.LazyFrame):
        source = source.collect()
    if isinstance(source, pl.DataFrame):
        return _named(source.columns, source)
    if _is_pandas(source):
        return _from_pandas(source)
    if isinstance(source, Mapping):
        counts = bool(source) and all(isinstance(value, Real) for value in source.values())  # A Counter.
        if source and all(isinstance(cells, Mapping) for cells in source.values()):  # Each lemma's paradigm.
            return frame_rows([{"lemma": lemma, **cells} for lemma, cells in source.items()])
        return frame_rows(list(source.items())) if counts else _from_columns(source)
    if not isinstance(source, Iterable) or isinstance(source, bytes | IOBase):
        raise WuglabError(f"A value of the type {type(source).__name__} is not a table. {_KINDS}")
    rows: list[Any] = list(source)
    dicts = sum(isinstance(row, Mapping) for row in rows)
    if rows and dicts == len(rows):
        names = dict.fromkeys(chain.from_iterable(rows))
        return _from_columns({name: [row.get(name) for row in rows] for name in names})
    if dicts:
        raise WuglabError("Some rows of the table are dicts and some are not. Make them all of one kind.")
    columns = zip_longest(*(row if _is_column(row) else [row] for row in rows))
    return _named(getattr(rows[0], "_fields", ()) if rows else (), _of_columns(columns))


def numbered(frame: pl.DataFrame) -> pl.DataFrame:
    """The `line`, from 1, and the `fields` of each row of a frame, as NFC text."""
    if frame.is_empty():
        return pl.DataFrame(schema=SCHEMA)
    texts = (_text(pl.nth(place), kind) for place, kind in enumerate(frame.dtypes))
    return frame.select(fields=pl.concat_list(texts)).with_row_index("line", 1)


def _text(column: pl.Expr, kind: pl.DataType) -> pl.Expr:
    if kind == pl.List(pl.String):  # Tags, or alternative forms.
        column = column.list.join("; ")
    elif kind.is_nested() or kind.is_object():
        return pl.lit("")
    elif kind.is_float():
        column = column.fill_nan(None)
    return column.cast(pl.String).fill_null("").str.normalize("NFC")


def _named(names: Iterable[object], frame: pl.DataFrame) -> pl.DataFrame:
    header = pl.DataFrame([(0, [str(name) for name in names])], SCHEMA, orient="row")
    header = header.with_columns(pl.col("fields").list.eval(pl.element().str.normalize("NFC")))
    return pl.concat([header.filter(pl.col("fields").list.len() > 0), numbered(frame)])


def _from_columns(columns: Mapping[Any, Any]) -> pl.DataFrame:
    if not all(map(_is_column, columns.values())):
        raise WuglabError(f"A dict is a table only if each of its values is a list. {_KINDS}")
    lists = [list(column) for column in columns.values()]
    if len(set(map(len, lists))) > 1:
        sizes = ", ".join(f"{name} has {len(column)}" for name, column in zip(columns, lists, strict=True))
        raise WuglabError(f"The columns of the table differ in length: {sizes}.")
    return _named(columns, _of_columns(lists))


def _from_pandas(frame: Any) -> pl.DataFrame:
    """Polars' own conversion needs pyarrow. An index of words, as `pivot` leaves it, is a column."""
    if any(frame.index.names) or frame.index.dtype.kind == "O":
        frame = frame.reset_index(
            names=[name or "lemma" for name in frame.index.names], allow_duplicates=True
        )
    names = [";".join(filter(None, map(str, name))) if isinstance(name, tuple) else name for name in frame]
    columns = [column.astype(object).where(column.notna(), None).tolist() for _, column in frame.items()]
    return _named(() if names == list(range(len(names))) else names, _of_columns(columns))


def _of_columns(columns: Iterable[Iterable[object]]) -> pl.DataFrame:
    return pl.DataFrame(
        [pl.Series(str(place), list(map(_value, column)), pl.String) for place, column in enumerate(columns)]
    )


def _value(value: object) -> str | None:
    if isinstance(value, str) or value is None:
        return value
    if isinstance(value, list | tuple | set | frozenset):
        return "; ".join(sorted(map(str, value)) if isinstance(value, set | frozenset) else map(str, value))
    return None if isinstance(value, float) and value != value else str(value)


def _is_pandas(value: object) -> bool:
    return hasattr(value, "columns") and hasattr(value, "reset_index")


def _is_column(value: object) -> bool:
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Mapping | PathLike):
        return False
    return not isinstance(value, pl.DataFrame) and not _is_pandas(value)


def _is_row(value: object) -> bool:
    """A row holds words and numbers. A list of rows, or a dict of columns, is a table of its own."""
    if not isinstance(value, Mapping | list | tuple):
        return False
    return isinstance(next(iter(value.values() if isinstance(value, Mapping) else value), None), str | int)
