"""Tables and summaries as TSV, xlsx and JSON. Words stay as they are, and a missing figure is never NaN."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

SHEET_ROWS = 1_048_576 - 1  # Excel's limit, less the header.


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
    from xlsxwriter import Workbook

    with Workbook(path, {"constant_memory": True, "use_zip64": True}) as book:
        bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        for name, table in tables.items():
            for number, start in enumerate(range(0, max(table.height, 1), SHEET_ROWS), 1):
                sheet = book.add_worksheet(name if number == 1 else f"{name} {number}")
                sheet.freeze_panes(1, 0)
                sheet.set_column(0, table.width, 14)
                for column, label in enumerate(table.columns):
                    _write_cell(sheet, 0, column, label, bold)
                for row, values in enumerate(_finite(table.slice(start, SHEET_ROWS)).iter_rows(), 1):
                    for column, value in enumerate(values):
                        _write_cell(sheet, row, column, value, text)


def _write_cell(sheet: Any, row: int, column: int, value: object, text_style: object) -> None:
    if type(value) in (float, int):
        sheet.write_number(row, column, value)
    elif not isinstance(value, str):
        sheet.write(row, column, value)
    elif value.startswith("<r>"):  # XlsxWriter would pass this on as XML, unless it comes in pieces.
        sheet.write_rich_string(row, column, "<", "r", value[2:], text_style)
    elif value:
        sheet.write_string(row, column, value, text_style)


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
