"""Tables and summaries as TSV, xlsx and JSON. Words stay as they are, and a missing figure is never NaN."""

import io
import json
import math
import os
import re
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import asdict, is_dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from wuglab.errors import WuglabError

if TYPE_CHECKING:
    from xlsxturbo.types import SheetOptions

SHEET_ROWS = 1_048_576 - 1  # Excel's limit, less the header.
_XML_BYTES = 70  # What a cell takes in a sheet, besides its text.
_SPARE_BYTES = 1 << 16
_CELL_CHARACTERS = 32_767  # Excel's limit too. Only a list, such as all the cells of a form, can reach it.
_WIDEST = 70  # Characters in a column.


def to_tsv(table: pl.DataFrame, header: bool = True) -> str:
    """Only a field with a tab, a line break or a `"` is quoted, as `read.delim` and `read_csv` expect."""
    flags = pl.col(pl.Boolean).cast(pl.String).str.to_uppercase()  # R reads `true` as a word.
    return _finite(table).with_columns(flags).write_csv(separator="\t", include_header=header)


def write_tsv(table: pl.DataFrame, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(to_tsv(table.clear()))
        for rows in table.iter_slices(100_000):
            file.write(to_tsv(rows, header=False))


def write_xlsx(tables: Mapping[str, pl.DataFrame], path: Path) -> None:
    """A sheet a table, continued on `NAME 2` and so on past Excel's last row. A word is never a formula."""
    from xlsxturbo import dfs_to_xlsx

    words = pl.col(pl.String).str.head(_CELL_CHARACTERS)
    sheets = [
        (
            _finite(table.slice(start, SHEET_ROWS)).with_columns(words),
            name if number == 1 else f"{name} {number}",
            _columns(table),
        )
        for name, table in tables.items()
        for number, start in enumerate(range(0, max(table.height, 1), SHEET_ROWS), 1)
    ]
    _check_temporary_room(tables)
    workbook = io.BytesIO()
    try:
        dfs_to_xlsx(
            sheets, workbook, freeze_panes=True, header_format={"bold": True}, constant_memory=True,
            compression_level=3,
        )  # fmt: skip
    except BaseException as error:  # A failed write is a panic in Rust, whose exception cannot be imported.
        if code := re.search(r"Os \{ code: (\d+)", str(error)):
            raise OSError(int(code[1]), os.strerror(int(code[1]))) from None
        raise
    path.write_bytes(workbook.getbuffer())


def _check_temporary_room(tables: Mapping[str, pl.DataFrame]) -> None:
    """The sheets are built in temporary files, and a failure there would print a panic before our message."""
    sizes = [(t.height + 1) * t.width * _XML_BYTES + int(t.estimated_size()) for t in tables.values()]
    if shutil.disk_usage(folder := tempfile.gettempdir()).free < sum(sizes) + _SPARE_BYTES:
        raise WuglabError(
            f"Could not write the workbook: the disk of the temporary folder {folder} is too full. Anything "
            "saved earlier is unchanged. Free some space, and run the command again."
        )
    with tempfile.TemporaryFile() as probe:
        probe.truncate(max(sizes, default=0))


def _columns(table: pl.DataFrame) -> "SheetOptions":
    """The text format keeps a word from turning into a number or a formula when its cell is edited."""
    texts = table.head(1000).select(pl.col(pl.String).str.len_chars())
    longest = {text.name: max(text.drop_nulls(), default=0) for text in texts}
    return {
        "column_formats": {name: {"num_format": "@"} for name in texts.columns},
        "column_widths": {
            place: min(max(longest.get(name, 0), len(name), 12) + 2, _WIDEST)
            for place, name in enumerate(table.columns)
        },
    }


def to_json(value: object) -> str:
    return json.dumps(_plain(value), ensure_ascii=False, indent=2, allow_nan=False)


def _plain(value: object) -> object:
    if is_dataclass(value) and not isinstance(value, type):
        return _plain(asdict(value))
    if isinstance(value, pl.DataFrame):
        return _plain(value.to_dicts())
    if isinstance(value, np.generic | np.ndarray):
        return _plain(value.tolist())
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _finite(table: pl.DataFrame) -> pl.DataFrame:
    floats = [pl.col(name) for name, kind in table.schema.items() if kind.is_float()]
    return table.with_columns(pl.when(column.is_finite()).then(column) for column in floats)
