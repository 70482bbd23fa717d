"""Results on standard output: aligned for a person at a terminal, TSV or JSON for a program."""

import logging
import math
import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from wuglab.data.io.atomic import lack_of_room
from wuglab.errors import WuglabError
from wuglab.options.saving import Place

if TYPE_CHECKING:
    import polars as pl

log = logging.getLogger(__name__)

# Rich lays out about a thousand rows a second; longer tables are printed as TSV even on a terminal.
_ALIGNED_ROWS = 500
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def print_text(text: str) -> None:
    """Print text as it is, except that a terminal is shown control characters instead of obeying them."""
    try:
        print(_harmless(text) if sys.stdout.isatty() else text, flush=True)
    except OSError as error:
        if not (cause := lack_of_room(error)):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python tries again as it exits.
        raise WuglabError(
            f"The output is cut off: {cause}. Free some space, and run the command again."
        ) from None


def print_json(value: object) -> None:
    from wuglab.results.writers import to_json

    print_text(to_json(value))


def print_table(
    table: "pl.DataFrame", title: str | None = None, styles: Mapping[tuple[int, str], str] | None = None
) -> None:
    """Print aligned columns under the title on a terminal, and otherwise TSV with a header.

    Figures have four significant digits.
    `styles` gives a Rich style, such as bold or dim, by row number and column.
    """
    import polars as pl

    from wuglab.results.writers import to_tsv

    if not sys.stdout.isatty() or table.height > _ALIGNED_ROWS:
        rounded = table.with_columns(
            pl.Series(column.name, [_rounded(value) for value in column], pl.String)
            for column in table
            if column.dtype.is_float()
        )
        print_text(to_tsv(rounded).removesuffix("\n"))
        return

    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    aligned = Table(title=title and Text(_harmless(title)), title_justify="left", box=box.SIMPLE_HEAD)
    for name, kind in table.schema.items():
        aligned.add_column(
            Text(_harmless(name)), justify="right" if kind.is_numeric() else "left", overflow="fold"
        )
    styles = styles or {}
    for number, row in enumerate(table.iter_rows(named=True)):
        aligned.add_row(*(Text(_harmless(_cell(row[name])), styles.get((number, name), "")) for name in row))
    Console().print(aligned)


def point_to_report(folder: Place | None) -> None:
    if folder:
        log.info("Report: %s", Path(folder, "report.html"))


def _rounded(value: float | None, thousands: str = "") -> str | None:
    if value is None or not math.isfinite(value):
        return None
    return f"{value:{thousands}.0f}" if abs(value) >= 1000 else f"{value + 0:.4g}"


def _cell(value: object) -> str:
    if isinstance(value, float):
        value = _rounded(value, ",")
    return "" if value is None else str(value)


def _harmless(text: str) -> str:
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
