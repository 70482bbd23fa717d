"""Tables to search and sort, packed so that a page opens quickly however many rows it holds."""

import base64
import zlib
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any
from urllib.parse import quote

import polars as pl

_CHUNK_ROWS = 20_000
_ROW = "__row"


@dataclass(frozen=True)
class Details:
    """What a row of a table opens: the rows of `frame` that agree with it in the columns `on`.

    They are shaded by the column `shade`: blue below zero and vermilion above it.
    """

    frame: pl.DataFrame
    on: Sequence[str]
    shade: str | None = None
    labels: Mapping[str, str] = field(default_factory=dict)
    percent: Sequence[str] = ()
    caption: str = ""


@dataclass(frozen=True)
class Table:
    """`labels` gives headers other than the column names; `percent` names the columns that hold shares.

    `links` makes the first field of a row a link to a file, by its path relative to the page.
    """

    frame: pl.DataFrame
    labels: Mapping[str, str] = field(default_factory=dict)
    percent: Sequence[str] = ()
    details: Details | None = None
    links: Mapping[int, str] = field(default_factory=dict)

    def pack(self) -> dict[str, Any]:
        """What `tables.js` reads."""
        return {
            "columns": _columns(self.frame, self.labels, self.percent),
            "values": [column.to_list() for column in _rounded(self.frame)],
            "links": {row: f"./{quote(path)}" for row, path in self.links.items()},
            "details": self.details and _pack_details(self.frame, self.details),
        }


def _pack_details(table: pl.DataFrame, details: Details) -> dict[str, Any]:
    """Details come in compressed chunks. The browser unpacks one only when a row of it is opened."""
    on = list(details.on)
    owners = table.select(on).with_row_index(_ROW)
    rows = details.frame.join(owners, on=on, nulls_equal=True, maintain_order="left").drop(on)
    rows = _rounded(rows.sort(_ROW, maintain_order=True))
    columns = _columns(rows.drop(_ROW), details.labels, details.percent)
    for column in columns:
        values = rows[column["name"]]
        if values.dtype == pl.String and values.head(_CHUNK_ROWS).n_unique() * 10 < min(
            len(values), _CHUNK_ROWS
        ):
            column["levels"] = values.drop_nulls().unique().sort().to_list()
            rows = rows.with_columns(values.cast(pl.Enum(column["levels"])).to_physical())

    per_chunk = max(1, _CHUNK_ROWS * table.height // max(rows.height, 1))
    starts = rows[_ROW].search_sorted(pl.Series(range(0, table.height + per_chunk, per_chunk))).to_list()
    with ThreadPoolExecutor() as threads:
        chunks = list(threads.map(_compress, (rows[start:end] for start, end in pairwise(starts))))
    return {
        "on": on,
        "columns": columns,
        "caption": details.caption,
        "shade": details.shade,
        "extent": details.shade and [rows[details.shade].min(), rows[details.shade].max()],
        "owner": _ROW,
        "perChunk": per_chunk,
        "chunks": chunks,
    }


def _compress(rows: pl.DataFrame) -> str:
    columns = rows.select(pl.all().implode()).write_ndjson().encode()
    return base64.b64encode(zlib.compress(columns, level=1)).decode()


def _rounded(frame: pl.DataFrame) -> pl.DataFrame:
    """Figures keep the digits that the page shows and one more, which sorting needs."""
    floats = [pl.col(name).cast(pl.Float64) for name, kind in frame.schema.items() if kind.is_float()]
    return frame.with_columns(
        pl.when(x.abs() < 1000).then(x.round_sig_figs(4)).when(x.is_finite()).then(x.round()) for x in floats
    )


def _columns(frame: pl.DataFrame, labels: Mapping[str, str], percent: Sequence[str]) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "label": labels.get(name, name.replace("_", " ")),
            "kind": "percent" if name in percent else "number" if kind.is_numeric() else "text",
            "whole": kind.is_integer() or (kind.is_float() and (frame[name] % 1 == 0).all()),
        }
        for name, kind in frame.schema.items()
    ]
