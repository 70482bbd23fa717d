"""All the tables for one part of speech."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import numpy as np
import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.models.patterns.systems import LEAST_LEXEMES, System
from wuglab.models.strings.arrays import Ints
from wuglab.progress import progress
from wuglab.studies.predictability.curve import MOST_PAIRS, curve
from wuglab.studies.predictability.estimates import COLUMNS, Mean, draw
from wuglab.studies.predictability.joint import Joint
from wuglab.studies.predictability.pairs import Measured, measure
from wuglab.studies.predictability.principal_parts import principal_parts
from wuglab.studies.predictability.selection import Subject
from wuglab.studies.predictability.zones import zones

_T = TypeVar("_T")
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


@dataclass(frozen=True)
class Findings:
    """`single` is the mean with one predictor, and `mean` that with as many as were asked for."""

    pos: str
    lexemes: int
    tables: dict[str, pl.DataFrame]
    single: Mean
    mean: Mean
    sampled: bool
    """Whether the curve rests on only some of the pairs."""


def analyse(lexicon: Lexicon, subject: Subject, predictors: int, seed: int, each: Mapper) -> Findings:
    system, random = subject.system, np.random.default_rng(seed)
    paradigms = system.paradigms
    draws = draw(paradigms.lexemes, random)
    paradigms.endings  # noqa: B018  Built once, before the threads need it.
    work = partial(measure, subject, draws, _examples(lexicon, system))
    batches = list(paradigms.batches(paradigms.pairs(LEAST_LEXEMES)))
    measured = Measured.of(_with_progress(f"Comparing cells {system.pos}", each, work, batches))

    zone = zones(paradigms, measured.pairs)
    single = _named(measured.pairs, system)
    single = single.with_columns(defective=_defective(lexicon, system, single))
    single = single.select("predictor", "predicted", "n", *COLUMNS, "patterns", "defective")
    patterns = _named(
        measured.patterns.sort("lexemes", descending=True, maintain_order=True), system, once=True
    )
    cells = _cells(system, zone, single)
    tables = {
        "pairs": single,
        "cells": cells,
        "zones": _zones(cells, single),
        "principal_parts": principal_parts(subject, measured, zone),
        "patterns": patterns.drop("source", "target").rename(
            {"predictor": "cell", "predicted": "other_cell"}
        ),
        "uncertainty": _named(measured.uncertainty, system).drop("source", "target"),
        "curve": curve(subject, measured.pairs, random),
    }
    mean = measured.mean
    if predictors > 1:
        joint = Joint(subject, measured, draws, predictors)
        parts = list(
            filter(None, _with_progress("Combining predictors", each, joint.measure, list(joint.sets)))
        )
        rows = pl.concat(table for table, _ in parts).sort("order") if parts else single.clear()
        tables |= {"pairs": rows.select("predictor", "predicted", "n", *COLUMNS), "single": single}
        mean = Mean.of([mean for _, mean in parts] or [Mean(0 * mean.sums, 0)])
    tables = {name: table.with_columns(pos=pl.lit(system.pos)) for name, table in tables.items()}
    lexemes, sampled = int(paradigms.forms.any(axis=0).sum()), sum(map(len, batches)) > MOST_PAIRS
    return Findings(system.pos, lexemes, tables, measured.mean, mean, sampled)


def _with_progress(title: str, each: Mapper, work: Callable[[Any], _T], items: list[Any]) -> list[_T]:
    found = []
    with progress(title, len(items)) as advance:
        for result in each(work, items):
            found.append(result)
            advance(1)
    return found


def _examples(lexicon: Lexicon, system: System) -> Callable[[Ints, Ints], pl.Series]:
    """*voir (vois → voyons)*. Phonemes are written without their spaces."""
    forms = lexicon.spelling.decode(system.paradigms.rows, ["form"])["form"]
    forms = forms.str.replace_all(" ", "") if lexicon.spelling.segments else forms
    labels = system.lexemes["label"].gather(system.paradigms.lexeme)

    def write(one: Ints, other: Ints) -> pl.Series:
        parts = pl.DataFrame(
            {"label": labels.gather(one), "one": forms.gather(one), "other": forms.gather(other)}
        )
        return parts.select(pl.format("{} ({} → {})", "label", "one", "other")).to_series()

    return write


def _named(table: pl.DataFrame, system: System, once: bool = False) -> pl.DataFrame:
    """The rows for all the cells that `source` and `target` stand for, in order. `once`: one way only."""
    names, same_as = system.cells["name"], system.paradigms.same_as
    source, target = np.nonzero(np.triu(np.ones((len(names),) * 2), 1) if once else 1 - np.eye(len(names)))
    pairs = pl.DataFrame({"predictor": names.gather(source), "predicted": names.gather(target)})
    pairs = pairs.with_columns(
        source=source, target=target, like_source=same_as[source], like_target=same_as[target]
    )
    alike = {"left_on": ["like_source", "like_target"], "right_on": ["source", "target"]}
    return pairs.join(table, **alike, maintain_order="left_right", coalesce=True).drop(alike["left_on"])  # type: ignore[arg-type]


def _defective(lexicon: Lexicon, system: System, pairs: pl.DataFrame) -> Ints:
    """How many lexemes have each pair's source, and are said to have no form in its target."""
    gaps = lexicon.defective.join(system.lexemes.select(LEXEME).with_row_index("lexeme"), on=LEXEME)
    gaps = gaps.join(system.cells.with_row_index("cell"), on="tags")
    lacks = np.zeros(system.paradigms.forms.shape, np.float32)
    lacks[gaps["cell"], gaps["lexeme"]] = 1
    return np.asarray(((system.paradigms.forms > 0) @ lacks.T)[pairs["source"], pairs["target"]], np.int64)


def _cells(system: System, zone: Ints, pairs: pl.DataFrame) -> pl.DataFrame:
    names, paradigms = system.cells["name"], system.paradigms
    cells = pl.DataFrame({"cell": names, "lexemes": paradigms.shared.diagonal(), "zone": zone})
    like = pl.lit(names.gather(paradigms.same_as))
    cells = cells.with_columns(same_as=pl.when(like != pl.col("cell")).then(like))
    for role in ("predictor", "predicted"):
        means = (
            pairs.drop_nulls("entropy").group_by(cell=role).agg(_mean("entropy").alias(f"entropy_as_{role}"))
        )
        cells = cells.join(means, on="cell", how="left", maintain_order="left")
    return cells


def _zones(cells: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """Held-out accuracy shows whether a zone is real, or only an accident of a small lexicon."""
    zone = dict(cells.select("cell", "zone").iter_rows())
    one, other = (pl.col(role).replace_strict(zone) for role in ("predictor", "predicted"))
    inside = pairs.filter(one == other).group_by(zone=one).agg(_mean("held_out_accuracy"))
    table = cells.group_by("zone", maintain_order=True).agg(
        size=pl.len(), cells=pl.col("cell").str.join(", ")
    )
    return table.join(inside, on="zone", how="left", maintain_order="left")


def _mean(measure: str) -> pl.Expr:
    """Over pairs, each of which counts by its lexemes."""
    return ((pl.col(measure) * pl.col("n")).sum() / pl.col("n").sum()).round(12)
