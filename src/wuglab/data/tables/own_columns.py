"""A user's table as it is given back, with new columns after the user's own."""

from collections.abc import Collection, Sequence

import polars as pl

from wuglab.data.tables.table import field
from wuglab.notes import Notes

log = Notes(__name__)


def named_columns(rows: pl.DataFrame, header: Sequence[str], skip: Collection[int] = ()) -> pl.DataFrame:
    """The `fields` of these rows as columns of text. A column with neither name nor content is left out."""
    width = max([len(header), *rows["fields"].list.len().unique()])
    texts = rows.select(field(place).alias(str(place)) for place in range(width))
    columns: dict[str, pl.Series] = {}
    for place, column in enumerate(texts):
        name = header[place] if place < len(header) else ""
        if place not in skip and (name or (column != "").any()):
            columns[_unused(name or f"column_{place + 1}", columns)] = column
    return pl.DataFrame(columns)


def typed(table: pl.DataFrame, words: Collection[str]) -> pl.DataFrame:
    """Columns become numbers only if that changes no field, so 007 stays. `words` are always text."""
    return pl.DataFrame([column if column.name in words else _numbers(column) for column in table])


def beside(own: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    """Both tables side by side. A user's column that has the name of a new one is kept under another."""
    for name in (name for name in new.columns if name in own):
        other = _unused(f"{name}_given", [*own.columns, *new.columns])
        log.info("The table has a column %s already. It is now called %s.", name, other)
        own = own.rename({name: other})
    return own.hstack(new)


def _numbers(texts: pl.Series) -> pl.Series:
    filled = texts.replace("", None)
    for kind in (pl.Int64, pl.Float64):
        numbers = filled.cast(kind, strict=False)
        if numbers.count() and numbers.is_finite().all() and numbers.cast(pl.String).equals(filled):
            return numbers
    return texts


def _unused(name: str, taken: Collection[str]) -> str:
    names = (name, *(f"{name}_{number}" for number in range(2, len(taken) + 2)))
    return next(free for free in names if free not in taken)
