"""The tables of microclasses, macroclasses and the lattice, for every part of speech."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.data.lexicon.segments import Spelling
from wuglab.models.patterns.systems import System, systems
from wuglab.models.strings.arrays import Ints
from wuglab.studies.rules.lattice import Node, lattice
from wuglab.studies.rules.macroclasses import Macroclasses, find_macroclasses
from wuglab.studies.rules.membership import DEFINING_RULES, EXEMPLARS
from wuglab.studies.rules.microclasses import NONE, Microclasses, find_microclasses

MOST_NODES = 5_000
_DRAWN_NODES = 30
_WORDS = {"exemplars": pl.String, "patterns": pl.String}
_SCHEMAS: dict[str, dict[str, Any]] = {
    "microclasses": {
        "microclass": pl.Int64,
        "pos": pl.String,
        "size": pl.Int64,
        "macroclass": pl.Int64,
        **_WORDS,
    },
    "macroclasses": {
        "macroclass": pl.Int64,
        "pos": pl.String,
        "size": pl.Int64,
        "microclasses": pl.Int64,
        **_WORDS,
    },
    "lattice": {
        "node": pl.Int64,
        "pos": pl.String,
        "size": pl.Int64,
        "parents": pl.String,
        "microclasses": pl.String,
        **_WORDS,
    },
}


@dataclass(frozen=True)
class ClassSystem:
    system: System
    micro: Microclasses
    macro: Macroclasses
    nodes: list[Node]


@dataclass(frozen=True)
class Hierarchy:
    """Classes and nodes are numbered from 1, through all the parts of speech."""

    microclasses: pl.DataFrame
    macroclasses: pl.DataFrame
    lattice: pl.DataFrame
    lexemes: pl.DataFrame
    """The `microclass` and the `macroclass` of each lexeme."""
    drawn: pl.DataFrame
    """Like `lattice`, for so few microclasses that it can be drawn."""
    figures: list[dict[str, Any]]


def class_systems(lexicon: Lexicon) -> list[ClassSystem]:
    return [
        ClassSystem(
            system,
            micro,
            find_macroclasses(micro.patterns, micro.times),
            lattice(micro.patterns, micro.sizes, MOST_NODES),
        )
        for system in systems(lexicon)
        if (micro := find_microclasses(system))
    ]


def hierarchy(found: list[ClassSystem], frequencies: pl.DataFrame, spelling: Spelling) -> Hierarchy:
    """`frequencies` has lexemes with their `frequency`: the best examples are words that a reader knows."""
    tables = {name: pl.DataFrame(schema=schema) for name, schema in _SCHEMAS.items()}
    drawn, figures = tables["lattice"], []
    lexemes = frequencies.select(
        *LEXEME, microclass=pl.lit(0, pl.Int64), macroclass=pl.lit(0, pl.Int64)
    ).clear()
    for part in found:
        known = part.system.lexemes.select(*LEXEME, "label")
        known = known.join(
            frequencies.select(*LEXEME, "frequency"), on=LEXEME, how="left", maintain_order="left"
        )
        writer = _Writer(part, known, len(tables["microclasses"]) + 1, len(tables["macroclasses"]) + 1)
        own = {
            "microclasses": writer.microclasses(),
            "macroclasses": writer.macroclasses(),
            "lattice": writer.nodes(part.nodes, len(tables["lattice"]) + 1),
        }
        tables = {name: pl.concat([tables[name], own[name].select(*_SCHEMAS[name])]) for name in tables}
        few = lattice(part.micro.patterns, part.micro.sizes, _DRAWN_NODES)
        drawn, lexemes = pl.concat([drawn, writer.nodes(few, 1)]), pl.concat([lexemes, writer.lexemes])
        lengths = part.macro.lengths
        figures.append(
            {
                "pos": part.system.pos,
                **{name: len(table) for name, table in own.items()},
                "microclasses_in_lattice": len(part.nodes[0].microclasses),
                "description_length": {
                    name: round(bits, 3)
                    for name, bits in (
                        ("microclasses", lengths[0]),
                        ("macroclasses", min(lengths)),
                        ("one_class", lengths[-1]),
                    )
                },
            }
        )
    return Hierarchy(**tables, lexemes=spelling.decode(lexemes, ["lemma"]), drawn=drawn, figures=figures)


class _Writer:
    def __init__(self, part: ClassSystem, lexemes: pl.DataFrame, first_micro: int, first_macro: int) -> None:
        self._micro, self._pos, self._first = part.micro, part.system.pos, first_micro
        self._sizes = part.micro.sizes
        found = part.macro.of_microclass
        self._macro = np.argsort(np.argsort(-np.bincount(found, self._sizes), kind="stable"))[found]
        self._first_macro = first_macro
        classed = part.micro.of_lexeme != NONE
        own = part.micro.of_lexeme[classed]
        self._members = lexemes.filter(classed).with_columns(
            microclass=own + first_micro, macroclass=self._macro[own] + first_macro
        )
        self.lexemes = self._members.select(*LEXEME, "microclass", "macroclass")
        familiar = self._members.sort("frequency", descending=True, nulls_last=True, maintain_order=True)
        self._exemplars = (
            familiar.group_by("microclass")
            .agg(pl.col("label").head(EXEMPLARS))
            .sort("microclass")["label"]
            .to_list()
        )
        self._names = part.micro.names.select(pl.format("{}: {}", "cells", "alternation")).to_series()

    def microclasses(self) -> pl.DataFrame:
        numbers = np.arange(len(self._sizes))
        table = self._classes(numbers)
        return table.with_columns(
            microclass=numbers + self._first, macroclass=self._macro + self._first_macro
        )

    def macroclasses(self) -> pl.DataFrame:
        counts = np.bincount(self._macro)
        return self._classes(self._macro).with_columns(
            macroclass=np.arange(len(counts)) + self._first_macro, microclasses=counts
        )

    def nodes(self, nodes: list[Node], first: int) -> pl.DataFrame:
        rows = [
            (
                number,
                self._pos,
                int(self._sizes[node.microclasses].sum()),
                ", ".join(str(parent + first) for parent in node.parents),
                ", ".join(str(microclass + self._first) for microclass in node.microclasses),
                self._examples(node.microclasses),
                " | ".join(self._names[pattern] for pattern in node.patterns[:DEFINING_RULES].tolist()),
            )
            for number, node in enumerate(nodes, first)
        ]
        return pl.DataFrame(rows, _SCHEMAS["lattice"], orient="row")

    def _classes(self, of_microclass: Ints) -> pl.DataFrame:
        """Each class with the patterns that most of its lexemes have, and few others."""
        microclass, pair = np.nonzero(self._micro.patterns != NONE)
        pattern = self._micro.patterns[microclass, pair]
        shown = pl.DataFrame(
            {"class": of_microclass[microclass], "pattern": pattern, "size": self._sizes[microclass]}
        )
        shown = shown.group_by("class", "pattern").sum()
        merit = pl.col("size") ** 2 / pl.col("size").sum().over("pattern")
        shown = (
            shown.sort("class", -merit.round(6), "pattern")
            .group_by("class", maintain_order=True)
            .head(10 * DEFINING_RULES)
        )
        shown = shown.with_columns(
            self._micro.names["alternation"].gather(shown["pattern"]),
            name=self._names.gather(shown["pattern"]),
        )
        telling = shown.unique(["class", "alternation"], keep="first", maintain_order=True)
        patterns = telling.group_by("class", maintain_order=True).agg(pl.col("name").head(DEFINING_RULES))[
            "name"
        ]
        members = [np.flatnonzero(of_microclass == number).tolist() for number in range(len(patterns))]
        return pl.DataFrame(
            {
                "pos": self._pos,
                "size": np.bincount(of_microclass, self._sizes).astype(np.int64),
                "exemplars": [self._examples(some) for some in members],
                "patterns": patterns.list.join(" | "),
            }
        )

    def _examples(self, microclasses: list[int]) -> str:
        """One from each of the largest microclasses in turn."""
        lists = [self._exemplars[number] for number in microclasses[:EXEMPLARS]]
        words = [some[turn] for turn in range(EXEMPLARS) for some in lists if turn < len(some)]
        return ", ".join(words[:EXEMPLARS])
