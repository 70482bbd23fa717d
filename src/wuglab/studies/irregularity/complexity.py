"""Do larger paradigms have to be more predictable? (Cotterell, Kirov, Hulden & Eisner 2019.)

A language may have a large paradigm, or an unpredictable one, but by their hypothesis not both. So a plot of
one against the other should have an empty upper right corner.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.models.patterns.inventory import Inventory
from wuglab.models.patterns.paradigms import Paradigms
from wuglab.models.patterns.sampling import pair_measures
from wuglab.models.strings.arrays import Floats

LEXEMES = 100  # Every pair of cells in every language is measured on so many.
LEAST_LANGUAGES = 5
ALL = "all"
MEASURES = ("held_out_error", "entropy")
SCHEMA = {"pos": pl.String, "cells": pl.Int64, **dict.fromkeys(MEASURES, pl.Float64)}
_PAIRS = 100
_PERMUTATIONS = 9_999


@dataclass(frozen=True)
class TradeOff:
    """`p` is how often the area under the Pareto curve is as small if the measure is dealt out at random."""

    pos: str
    measure: str
    paradigms: int
    area: float
    expected_area: float
    p: float


def unpredictability(lexicon: Lexicon, seed: int) -> pl.DataFrame:
    """A row of `SCHEMA` for each part of speech, with figures if `LEXEMES` lexemes share two cells."""
    parts = sorted(lexicon.rows.partition_by("pos", as_dict=True).items())
    found = [(pos, *(_measured(lexicon, rows, seed) or [None] * 3)) for (pos,), rows in parts]
    return pl.DataFrame(found, SCHEMA, orient="row")


def _measured(lexicon: Lexicon, rows: pl.DataFrame, seed: int) -> tuple[int, float, float] | None:
    """The size of the paradigm is the number of cells in pairs that enough lexemes have.

    Each of a sample of pairs gets its own random lexemes, so that neither a larger lexicon nor fuller
    paradigms make a language look different.
    """
    random = np.random.default_rng(seed)
    rows = rows.select("form", cell=pl.col("tags").rank("dense") - 1, lexeme=pl.struct(LEXEME).rle_id())
    cell, lexeme = rows["cell"].to_numpy(), rows["lexeme"].to_numpy()
    if lexeme.max() + 1 < LEXEMES:
        return None
    has = np.zeros((cell.max() + 1, lexeme.max() + 1), np.float32)
    has[cell, lexeme] = 1
    if not len(pairs := np.argwhere(np.triu(has @ has.T >= LEXEMES, 1))):
        return None
    cells = len(np.unique(pairs))
    pairs = np.resize(random.permutation(pairs), (_PAIRS, 2))  # A small paradigm's pairs come round again.
    drawn = [
        random.choice(np.flatnonzero(has[one] * has[other]), LEXEMES, replace=False) for one, other in pairs
    ]
    wanted = pl.DataFrame(
        {
            "cell": pairs.repeat(LEXEMES),
            "lexeme": np.repeat(drawn, 2, axis=0).ravel(),
            "place": np.arange(pairs.size).repeat(LEXEMES),
            "number": np.tile(np.arange(LEXEMES), pairs.size),
        }
    ).cast(pl.UInt32)
    sample = wanted.join(rows, on=["cell", "lexeme"]).select("form", cell="place", lexeme="number")
    inventory = Inventory(sample["form"], lexicon.spelling, lexicon.sounds)
    paradigms = Paradigms(sample, inventory, (pairs.size, LEXEMES))
    entropy, _, accuracy = pair_measures(paradigms, np.arange(pairs.size).reshape(-1, 2)).mean(axis=1)
    return cells, round(1 - accuracy, 10), round(entropy, 10)


def trade_offs(paradigms: pl.DataFrame, seed: int) -> list[TradeOff]:
    """The test on all the paradigms together, and within each part of speech that enough languages have."""
    paradigms = paradigms.drop_nulls("cells").sort("pos", "language")
    groups = {ALL: paradigms} if paradigms["language"].n_unique() >= LEAST_LANGUAGES else {}
    if paradigms["pos"].n_unique() > 1:
        by_pos = paradigms.filter(pl.len().over("pos") >= LEAST_LANGUAGES)
        groups |= {str(pos): rows for (pos,), rows in by_pos.partition_by("pos", as_dict=True).items()}
    tests = []
    for pos, rows in groups.items():
        for measure in MEASURES:
            sizes, values = rows["cells"].to_numpy(), rows[measure].to_numpy()
            dealt = np.random.default_rng(seed).permuted(np.tile(values, (_PERMUTATIONS, 1)), axis=1)
            area, chance = float(pareto_area(sizes, values)), pareto_area(sizes, dealt)
            p = (1 + np.count_nonzero(chance <= area * (1 + 1e-9))) / (1 + _PERMUTATIONS)
            tests.append(
                TradeOff(pos, measure, len(rows), round(area, 8), round(float(chance.mean()), 8), float(p))
            )
    return tests


def pareto_area(sizes: np.ndarray, values: Floats) -> Floats:
    """The area under the lowest curve that never rises and has no point above it, for each row."""
    order = np.argsort(-sizes, kind="stable")
    widths = -np.diff(sizes[order], append=0)
    return np.asarray(np.maximum.accumulate(values[..., order], axis=-1) @ widths)
