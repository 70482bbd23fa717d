"""Tables to search, filter, sort and open, packed so that a page opens quickly however many rows it holds."""

import base64
import zlib
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field, replace
from itertools import pairwise
from typing import Any
from urllib.parse import quote

import polars as pl

from wuglab.data.grammar.grid import paradigm_grid
from wuglab.data.grammar.names import cell_names, pos_name
from wuglab.data.tags import part_of_speech

_CHUNK_ROWS = 20_000
_ROW, _ALL = "__row", "__all"
_WORDS = ("lemma", "form")
_FILTERS = ("pos", "frequency", "family")
_LABELS = {"pos": "part of speech", "tags": "cell", "irregularity": "irregularity (ι)"}
_DECIMALS = {"irregularity": 2}


@dataclass(frozen=True)
class Grid:
    """Lays details out as a grammar prints a paradigm. Each field names a column.

    Beside a form stands its figure in the column that shades it, and under it `expected`, if that differs,
    and any `remark`.
    """

    cell: str = "tags"
    form: str = "form"
    expected: str | None = None
    remark: str | None = None


@dataclass(frozen=True)
class Details:
    """What a row of a table opens: the rows of `frame` that agree with it in the columns `on`.

    They are shaded by the column `shade`: shares in blue, and other figures blue below zero and orange above.
    A single column is shown as a list of words.
    `labels`, `percent`, `decimals`, `cells` and `search` are as in `Table`.

    With an empty `on`, they can stand in a section by themselves.
    """

    frame: pl.DataFrame
    on: Sequence[str]
    shade: str | None = None
    labels: Mapping[str, str] = field(default_factory=dict)
    percent: Sequence[str] = ()
    caption: str = ""
    heading: str = ""
    grid: Grid | None = None
    decimals: Mapping[str, int] = field(default_factory=dict)
    cells: Sequence[str] = ("tags",)
    search: Sequence[str] | None = None

    def pack(self) -> dict[str, Any]:
        whole = replace(self, frame=self.frame.with_columns(pl.lit(True).alias(_ALL)), on=[_ALL])
        return _pack_details(pl.DataFrame({_ALL: [True]}), whole)


@dataclass(frozen=True)
class Table:
    """The columns `pos` and `tags` are shown in words, and a download keeps every value as it is."""

    frame: pl.DataFrame
    labels: Mapping[str, str] = field(default_factory=dict)
    """Headers other than the column names."""
    percent: Sequence[str] = ()
    """The columns that hold shares."""
    details: Details | Sequence[Details] | None = None
    """What a row opens. Several parts must have the same `on`."""
    links: Mapping[int, str] = field(default_factory=dict)
    """Makes the first field of a row a link to a file, by its path relative to the page."""
    notes: Mapping[str, str] = field(default_factory=dict)
    """What columns mean."""
    decimals: Mapping[str, int] = field(default_factory=dict)
    """Other figures are shown to three significant digits."""
    cells: Sequence[str] = ("tags",)
    """The columns that hold tags."""
    search: Sequence[str] | None = None
    """The only columns to search. Otherwise all text is searched, and `lemma` and `form` come first."""
    filters: Sequence[str] = _FILTERS
    """A column of figures gets a range, and one of text a choice."""
    hidden: Sequence[str] = ()
    """Columns that are filtered, searched and downloaded, but not shown."""
    facts: Sequence[str] = ()
    """The columns that are repeated above a row's details."""
    holds: str = "this table"
    """Ends the sentence “swum” is not in …"""

    def pack(self) -> dict[str, Any]:
        """What `tables.js` reads."""
        parts = [self.details] if isinstance(self.details, Details) else self.details or []
        columns = _columns(self.frame, self)
        for column in columns:
            name = column["name"]
            column["hidden"], column["fact"] = name in self.hidden, name in self.facts
            column["filter"] = name in self.filters and self.frame[name].n_unique() > 1
        return {
            "columns": columns,
            "values": [column.to_list() for column in _finite(self.frame)],
            "links": {row: f"./{quote(path)}" for row, path in self.links.items()},
            "details": [_pack_details(self.frame, part) for part in parts],
            "holds": self.holds,
        }

    def legend(self) -> dict[str, str]:
        """The notes, by header."""
        named = (name for name in self.frame.columns if name in self.notes)
        return {_label(name, self.labels): self.notes[name] for name in named}


def _pack_details(table: pl.DataFrame, details: Details) -> dict[str, Any]:
    """Details come in compressed chunks. The browser unpacks them only to open a row or to search."""
    on = list(details.on)
    owners = table.select(on).with_row_index(_ROW)
    rows = details.frame.join(owners, on=on, nulls_equal=True, maintain_order="left").drop(on)
    rows = _finite(rows.sort(_ROW, maintain_order=True))
    rows = rows.with_columns(
        _shortened(pl.col(name)) for name, kind in rows.schema.items() if kind.is_float()
    )
    columns = _columns(rows.drop(_ROW), details)
    grid = details.grid and asdict(details.grid) | {"blocks": _blocks(rows[details.grid.cell])}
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
        "heading": details.heading,
        "caption": details.caption,
        "shade": details.shade,
        "extent": details.shade and [rows[details.shade].min(), rows[details.shade].max()],
        "grid": grid,
        "owner": _ROW,
        "perChunk": per_chunk,
        "chunks": chunks,
    }


def _blocks(cells: pl.Series) -> list[dict[str, Any]]:
    """The grid of each part of speech. The page leaves out whatever a lexeme lacks."""
    by_pos: dict[str, list[str]] = {}
    for cell in cells.drop_nulls().unique().sort():
        by_pos.setdefault(part_of_speech(cell), []).append(cell)
    return [vars(block) for own in by_pos.values() for block in paradigm_grid(own)]


def _compress(rows: pl.DataFrame) -> str:
    columns = rows.select(pl.all().implode()).write_ndjson().encode()
    return base64.b64encode(zlib.compress(columns, level=1)).decode()


def _finite(frame: pl.DataFrame) -> pl.DataFrame:
    floats = [pl.col(name).cast(pl.Float64) for name, kind in frame.schema.items() if kind.is_float()]
    return frame.with_columns(pl.when(x.is_finite()).then(x) for x in floats)


def _shortened(x: pl.Expr) -> pl.Expr:
    """Enough digits that rounding them again for the page gives the same figure."""
    return pl.when(x.abs() < 1000).then(x.round_sig_figs(7)).otherwise(x.round(3))


def _label(name: str, labels: Mapping[str, str]) -> str:
    return labels.get(name, _LABELS.get(name, name.replace("_", " ")))


def _columns(frame: pl.DataFrame, look: Table | Details) -> list[dict[str, Any]]:
    columns = []
    for name, kind in frame.schema.items():
        whole = kind.is_integer() or (kind.is_float() and (frame[name] % 1 == 0).all())
        word = kind == pl.String and name in (_WORDS if look.search is None else look.search)
        column: dict[str, Any] = {
            "name": name,
            "label": _label(name, look.labels),
            "kind": "percent" if name in look.percent else "number" if kind.is_numeric() else "text",
            "decimals": look.decimals.get(name, _DECIMALS.get(name, 0 if whole else None)),
            "word": word,
            "searched": word or (look.search is None and not kind.is_numeric()),
        }
        if kind == pl.String and (name in look.cells or name == "pos"):
            values = frame[name].drop_nulls().unique().sort().to_list()
            names = (
                {pos: pos_name(pos) for pos in values} if name == "pos" else cell_names(filter(None, values))
            )
            column["names"] = list(names.items())
        columns.append(column)
    return columns
