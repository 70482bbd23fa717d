"""A lexicon as the user sees it: a numbered row for each lexeme, and a column for each cell."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from wuglab.data.grammar.names import cell_names, pos_name
from wuglab.data.lexicon.lexemes import HOMONYM_TYPE, LEXEME, with_homonym
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.web.store.edits import Cell

CELL = pl.Schema({"lemma": pl.String(), "pos": pl.String(), "homonym": HOMONYM_TYPE(), "tags": pl.String()})
_DESCRIPTIONS = 2


@dataclass(frozen=True)
class Given:
    """What the user's file has in one cell."""

    forms: tuple[str, ...]
    defective: bool
    line: int | None
    column: int | None


class Sheet:
    """The rows are in the order of the user's file, and all words are as the user writes them."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.is_list = lexicon.origin is None or lexicon.origin.shape == "long"
        first = lexicon.entries.group_by(LEXEME).agg(pl.col("line", "column").min())
        self._properties = lexicon.lexemes.drop(*LEXEME, "identifier", "label").columns
        others = _places(lexicon, self._properties[:_DESCRIPTIONS])
        about = pl.concat_str(pl.lit(None), *map(pl.nth, others), separator=", ", ignore_nulls=True)
        lexemes = lexicon.lexemes.select(*LEXEME, about=about).join(first, on=LEXEME)
        lexemes = lexemes.sort("line", "column", *LEXEME).drop("line", "column").with_row_index("row")
        entries = lexicon.entries.join(lexemes, on=LEXEME).select(
            "row", "tags", "form", "state", "line", "column"
        )
        self._entries = lexicon.spelling.decode(entries.sort("row", "line", "form"), ["form"])
        self.lexemes = lexicon.spelling.decode(lexemes, ["lemma"])

    @cached_property
    def columns(self) -> dict[str, dict[str, str]]:
        """Each part of speech, largest first, with its cells and their names. A wide table sets the order."""
        sizes = self.lexemes.group_by("pos").len().sort("len", "pos", descending=[True, False])
        found = {}
        for pos in sizes["pos"]:
            cells = self.lexicon.cells.filter(pos=pos)["tags"].to_list()
            names = cell_names(cells, short=True)
            found[pos] = names if self.is_list else {tags: names[tags] for tags in cells}
        return found

    @cached_property
    def choices(self) -> dict[str, dict[str, str]]:
        """The values that the options of these names can have in this lexicon, each in words."""
        parts = {pos: pos_name(pos) for pos in self.columns if pos} if len(self.columns) > 1 else {}
        own = dict(self.lexicon.cells.select("tags", "name").rows())
        tags = {
            tags: f"{parts[pos]}: {name}" if pos in parts else name
            for pos, names in self.columns.items()
            for tags, name in names.items()
        }
        cells = {own[one].replace(",", ";"): name for one, name in tags.items()}
        return {
            "pos": parts,
            "tags": tags,
            "cells": cells,
            "known": {name: name for name in self._properties},
        }

    def cell_name(self, pos: str, tags: str) -> str:
        """As in the grid's heading."""
        return self.columns[pos].get(tags, tags)

    def given(self, rows: Iterable[int]) -> dict[tuple[int, str], Given]:
        found: dict[tuple[int, str], Given] = {}
        for row, tags, form, state, line, column in in_rows(self._entries, rows).iter_rows():
            before = found.get((row, tags))
            forms = (before.forms if before else ()) + ((form,) if form else ())
            found[row, tags] = Given(forms, state == "defective", line, column)
        return found

    def matching(self, text: str) -> pl.Series:
        """The rows with this text in the lemma, the gloss or a form. Case and accents do not count."""
        wanted = pl.select(_folded(pl.lit(text))).item()
        return self._searched.filter(pl.col("text").str.contains(wanted, literal=True))["row"]

    @cached_property
    def _searched(self) -> pl.DataFrame:
        forms = self._entries.group_by("row").agg(pl.col("form").str.join("\n"))
        words = pl.concat_str("lemma", "about", "form", separator="\n", ignore_nulls=True)
        return self.lexemes.join(forms, on="row").select("row", text=_folded(words))

    def numbered(self, table: pl.DataFrame) -> pl.DataFrame:
        """A result's table with the `row` of each lexeme. Lexemes that the lexicon lacks are left out."""
        return with_homonym(table).join(self.lexemes.select("row", *LEXEME), on=LEXEME, maintain_order="left")

    def rows_of(self, cells: Iterable[Cell]) -> dict[Cell, int]:
        """The row of each cell that this lexicon has."""
        found = self.numbered(pl.DataFrame(list(cells), CELL, orient="row")).iter_rows()
        return {
            (lemma, pos, homonym, tags): row
            for lemma, pos, homonym, tags, row in found
            if tags in self.columns[pos]
        }

    def lexeme(self, row: int) -> dict[str, Any]:
        return self.lexemes.row(row, named=True)


def in_rows(table: pl.DataFrame, rows: Iterable[int]) -> pl.DataFrame:
    return table.filter(pl.col("row").is_in(list(rows)))


def _places(lexicon: Lexicon, names: list[str]) -> list[int]:
    """A heading of the user's could look like a pattern to Polars, so columns are taken by their places."""
    return [lexicon.lexemes.get_column_index(name) for name in names]


def _folded(text: pl.Expr) -> pl.Expr:
    return text.str.to_lowercase().str.normalize("NFD").str.replace_all("[\u0300-\u036f]", "")
