"""A paradigm as a grammar prints it: a small table for each tense or degree, with numbers side by side."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from wuglab.data.grammar.features import Feature, Features, features_of
from wuglab.data.grammar.names import cell_names, order, words
from wuglab.data.grammar.terms import ROLES
from wuglab.data.tags import part_of_speech


class Place(NamedTuple):
    """Where a cell goes. Each heading comes with its rank among the headings of its kind."""

    block: tuple[int, str]
    row: tuple[int, str]
    column: tuple[int, str]


@dataclass(frozen=True)
class Block:
    """One table. `rows` gives, for each row's heading, the cell under each column, or None."""

    heading: str
    columns: list[str]
    rows: list[tuple[str, list[str | None]]]


def places(cells: Iterable[str]) -> dict[str, Place | None]:
    """The place of each cell, in order. One that belongs in no table, such as an infinitive, has none."""
    own = features_of(cell_names(cells))
    split = {cell: _split(features) for cell, features in own.items()}
    ranks = [
        {part: rank for rank, part in enumerate(sorted({parts[axis] for parts in split.values()}, key=order))}
        for axis in range(3)
    ]
    found = {
        cell: Place(*((rank[part], words(part)) for rank, part in zip(ranks, parts, strict=True)))
        for cell, parts in split.items()
    }
    uses = Counter((part_of_speech(cell), place) for cell, place in found.items())
    return {
        cell: place if any(split[cell][1:]) and uses[part_of_speech(cell), place] == 1 else None
        for cell, place in found.items()
    }


def paradigm_grid(cells: Iterable[str]) -> list[Block]:
    """The tables of one lexeme's cells. Cells that stand alone are listed first, with no column heading.

    >>> paradigm_grid(["N;GEN;PL", "N;NOM;SG", "N;GEN;SG"])[0].rows
    [('nominative', ['N;NOM;SG', None]), ('genitive', ['N;GEN;SG', 'N;GEN;PL'])]
    """
    names = cell_names(cells)
    tables: dict[tuple[int, str], dict[Place, str]] = {}
    for cell, place in places(names).items():
        if place:
            tables.setdefault(place.block, {}).setdefault(place, cell)
    blocks = []
    for heading, table in sorted(tables.items()):
        if len(table) > 1:
            columns = sorted({place.column for place in table})
            rows = [
                (row[1], [table.get(Place(heading, row, column)) for column in columns])
                for row in sorted({place.row for place in table})
            ]
            blocks.append(Block(heading[1], [name for _, name in columns], rows))
            names = {cell: name for cell, name in names.items() if cell not in table.values()}
    return [Block("", [""], [(name, [cell]) for cell, name in names.items()]), *blocks] if names else blocks


def _split(own: Features) -> tuple[frozenset[Feature], ...]:
    """The features that head the block, the row and the column."""
    # Where a verb agrees with several arguments, the table is laid out by the most subject-like.
    agreeing = {feature.role for feature in own if feature.dimension in ("Person", "Number", "Case")}
    role = next((role for role in ["", *ROLES] if role in agreeing), "")
    has = {feature.dimension for feature in own if feature.role == role}
    declined = "Case" in has and "Person" not in has
    across = {"Number", "Gender"} if declined else {"Number"}
    down = {"Person", "Clusivity", "Polite", "Gender", "NounClass", "Case", "Animacy"} - across
    if "Case" not in has:
        down |= {"Definite", "Deixis"}
    row, column = (
        frozenset(feature for feature in own if feature.role == role and feature.dimension in axis)
        for axis in (down, across)
    )
    block = frozenset(own) - row - column
    return block, row, frozenset(feature._replace(role="") for feature in column)
