"""A lexicon as one inflectional system for each part of speech, with its cells in the order of a grammar."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from wuglab.data.grammar.names import in_order
from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.data.tags import part_of_speech
from wuglab.models.patterns.inventory import Inventory
from wuglab.models.patterns.paradigms import Paradigms
from wuglab.models.strings.arrays import Ints

LEMMA = "lemma"  # The name of the lemma when it serves as a cell.
LEAST_LEXEMES = 2  # One lexeme cannot show any uncertainty.


@dataclass(frozen=True, eq=False)
class System:
    """The rows of `cells` and `lexemes` are those of the paradigms' cells and lexemes.

    `cells` has `tags` and `name`. `lexemes` has the columns of `Lexicon.lexemes`. Short lemmas come first,
    since they make the best examples.
    """

    pos: str
    cells: pl.DataFrame
    lexemes: pl.DataFrame
    paradigms: Paradigms

    def keep(self, cells: Ints) -> "System":
        """With these cells only, in this order."""
        number = np.full(len(self.cells), -1)
        number[cells] = np.arange(len(cells))
        old = self.paradigms
        rows = old.rows.with_columns(cell=number[old.cell]).filter(pl.col("cell") >= 0)
        paradigms = Paradigms(rows, old.words.inventory, (len(cells), old.lexemes))
        return System(self.pos, self.cells[cells], self.lexemes, paradigms)


def systems(lexicon: Lexicon, with_lemma: bool = False) -> list[System]:
    """The largest first. The lemma counts as a cell if asked, or if no two cells have lexemes in common."""
    inventory = Inventory(
        lexicon.rows["form"].append(lexicon.rows["lemma"].unique()), lexicon.spelling, lexicon.sounds
    )
    found = []
    for (pos,), rows in lexicon.rows.partition_by("pos", as_dict=True).items():
        cells = _in_order(
            lexicon, lexicon.cells.filter(pos=pos).join(rows, on="tags", how="semi", maintain_order="left")
        )
        lexemes = lexicon.lexemes.join(rows, on=LEXEME, how="semi").sort(
            pl.col("lemma").str.len_chars(), *LEXEME
        )
        rows = rows.join(lexemes.select(LEXEME).with_row_index("lexeme"), on=LEXEME)
        rows = rows.join(cells.select("tags").with_row_index("cell"), on="tags").select(
            "cell", "lexeme", "form"
        )
        paradigms = Paradigms(rows, inventory, (len(cells), len(lexemes)))
        if (with_lemma or not len(paradigms.pairs(LEAST_LEXEMES))) and LEMMA not in cells["name"]:
            lemmas = lexemes.select(cell=pl.lit(0, pl.UInt32), lexeme=pl.row_index(), form="lemma")
            rows = pl.concat([lemmas, rows.with_columns(pl.col("cell") + 1)])
            cells = pl.concat([pl.DataFrame({"tags": [LEMMA], "name": [LEMMA]}), cells])
            paradigms = Paradigms(rows, inventory, (len(cells), len(lexemes)))
        found.append(System(pos, cells, lexemes, paradigms))
    return sorted(found, key=lambda system: (-len(system.paradigms.rows), system.pos))


def _in_order(lexicon: Lexicon, cells: pl.DataFrame) -> pl.DataFrame:
    """A paradigm table or a Paralex package has its author's order. A list of UniMorph rows has none."""
    cells = cells.select("tags", "name")
    tags = cells["tags"].to_list()
    listed = lexicon.origin.shape == "long" if lexicon.origin else (cells["tags"] == cells["name"]).all()
    if not listed or not all(map(part_of_speech, tags)):
        return cells

    place = {cell: number for number, cell in enumerate(in_order(tags))}
    return cells.sort(pl.col("tags").replace_strict(place))
