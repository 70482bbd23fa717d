"""How a lexicon's own table was laid out, for commands that give that table back."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import polars as pl

from wuglab.data.options import ReadOptions
from wuglab.data.tables.table import TableSource, read_grid

Shape = Literal["long", "wide", "across"]


@dataclass(frozen=True, eq=False)
class Origin:
    """A row of the table is a form (`long`), a lexeme (`wide`) or cells (`across`, and printed paradigms).

    `roles` says what each column holds, in the words of `--columns`. `header` is the last line of the
    header, if there is one. The names of a data frame's columns count as line 0.
    """

    source: TableSource
    shape: Shape
    roles: tuple[str, ...]
    header: int | None
    separator: str
    sheet: str | None
    encoding: str

    @property
    def path(self) -> Path | None:
        return Path(self.source).expanduser() if isinstance(self.source, str | Path) else None

    def grid(self) -> pl.DataFrame:
        """The `line` and the `fields` of the whole table, with its titles, comments and blank lines.

        An entry of the lexicon stands in `fields[column - 1]` of its `line`.
        """
        return read_grid(self.source, ReadOptions(encoding=self.encoding, sheet=self.sheet)).rows
