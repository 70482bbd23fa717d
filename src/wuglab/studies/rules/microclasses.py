"""Microclasses: lexemes that have the same alternation between every two cells."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from wuglab.models.patterns.alignment import align
from wuglab.models.patterns.keys import distinct, greatest, mix, run_starts, sets
from wuglab.models.patterns.notation import alternations
from wuglab.models.patterns.paradigms import Paradigms
from wuglab.models.patterns.systems import System
from wuglab.models.strings.arrays import Floats, Ints
from wuglab.studies.rules.grouping import group

NONE = -1
_COUPLES = (
    300_000  # With more pairs of forms than this, each cell is paired with the best attested ones only.
)


@dataclass(frozen=True)
class Microclasses:
    """Numbered from 0, the largest first."""

    of_lexeme: Ints
    """`NONE` for a lexeme with nothing to compare."""
    patterns: Ints
    """(microclass, pair of cells): a row of `names`, or `NONE`. Rivals make one pattern together."""
    times: Floats
    """For how many pairs of cells each one stands. Pairs that divide the lexemes alike are kept once."""
    names: pl.DataFrame
    """The `cells` and the `alternation` of each pattern."""

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.of_lexeme[self.of_lexeme != NONE])


def find_microclasses(system: System) -> Microclasses | None:
    """A lexeme that lacks cells joins the most ordinary microclass that it does not contradict."""
    shape, models = _shapes(system.paradigms)
    weight = np.zeros(len(shape), np.int64)
    weight[models] = np.bincount(shape)
    paradigms = system.paradigms.part(np.arange(len(system.cells)), models)
    if not len(pairs := _pairs(paradigms)):
        return None
    table, names = _patterns(paradigms, pairs, weight, system.cells["name"])
    table = table[models]

    division, kept = _divisions(table)
    times = np.bincount(division, paradigms.pair_weights(pairs) / paradigms.shared[*pairs.T])
    table, weight = table[:, kept], weight[models]

    known = table != NONE
    followers = np.bincount(table[known], np.broadcast_to(weight[:, None], table.shape)[known])
    usual = np.where(known, followers[table], np.inf).min(axis=1)
    order = np.lexsort((-known.sum(axis=1), -usual))
    order = order[known[order].any(axis=1)]
    spelt = [
        [(pair, (pattern,)) for pair, pattern in enumerate(row) if pattern != NONE]
        for row in table[order].tolist()
    ]
    groups = np.array(group(spelt, weight[order].tolist()))
    number = np.argsort(np.argsort(-np.bincount(groups, weight[order]), kind="stable"))[groups]
    patterns, of_model = np.full((number.max() + 1, len(kept)), NONE), np.full(len(models), NONE)
    np.maximum.at(patterns, number, table[order])
    of_model[order] = number
    return Microclasses(of_model[shape], patterns, times.astype(float), names)


def _shapes(paradigms: Paradigms) -> tuple[Ints, Ints]:
    """Lexemes whose forms are equal after the beginning that they all share need be aligned only once."""
    words, lexeme = paradigms.words, paradigms.lexeme
    some = greatest(np.arange(len(lexeme)), lexeme, paradigms.lexemes)[lexeme]
    shared = words.agreement(words.start, words.start[some], np.minimum(words.size, words.size[some]), 1)
    stem = -greatest(-shared, lexeme, paradigms.lexemes)[lexeme]
    key = np.zeros(paradigms.lexemes, np.uint64)
    np.add.at(key, lexeme, mix(paradigms.cell, stem > 0, words.hashes(words.start + stem, words.stop)))
    return distinct(key)


def _divisions(table: Ints) -> tuple[Ints, Ints]:
    """Number the columns of a (lexeme, pair) table by how they divide the lexemes."""
    lexeme, pattern = np.arange(len(table)).repeat(table.shape[1]), table.ravel()
    last_like_it = np.where(
        pattern == NONE, NONE, greatest(lexeme, pattern + 1, pattern.max() + 2)[pattern + 1]
    )
    return distinct(mix(lexeme, last_like_it).reshape(table.shape).sum(axis=0))


def _pairs(paradigms: Paradigms) -> Ints:
    """Pairs in the order of the paradigm, those of its best attested cells first."""
    pairs = np.sort(paradigms.pairs(), axis=1)
    rank = np.argsort(np.argsort(-paradigms.shared.diagonal(), kind="stable"))[pairs].min(axis=1)
    order = np.lexsort((pairs[:, 1], pairs[:, 0], rank))
    pairs, rank = pairs[order], rank[order]
    within = paradigms.shared[*pairs.T].cumsum() <= _COUPLES
    return np.asarray(pairs[within | (rank == rank[:1])])


def _patterns(paradigms: Paradigms, pairs: Ints, weight: Ints, cells: pl.Series) -> tuple[Ints, pl.DataFrame]:
    """(lexeme, pair): a row of the names."""
    couples = paradigms.couples(pairs)
    aligned, pattern = align(paradigms.words, couples.forms, couples.pair, weight[couples.lexeme])
    first = run_starts(couples.pair * paradigms.lexemes + couples.lexeme)
    whole = sets(pattern, first)
    table = np.full((paradigms.lexemes, len(pairs)), NONE, np.int64)
    table[couples.lexeme[first], couples.pair[first]] = whole
    texts = alternations(paradigms.words, aligned, pattern)
    members = whole.repeat(np.diff(first, append=len(pattern)))
    _, once = distinct(members, pattern)
    # A cell that is paired with itself stands for a copy, which gives the pair its second name.
    last_copy = greatest(np.arange(paradigms.cells), paradigms.same_as, paradigms.cells)
    ends = pairs[:, 0], np.where(pairs[:, 0] == pairs[:, 1], last_copy[pairs[:, 1]], pairs[:, 1])
    one, other = (cells.gather(side[couples.pair[once]]) for side in ends)
    names = pl.DataFrame(
        {"whole": members[once], "cells": one + " ~ " + other, "alternation": texts.gather(pattern[once])}
    )
    names = names.group_by("whole", maintain_order=True).agg(pl.col("cells").first(), "alternation")
    return table, names.select("cells", pl.col("alternation").list.join(" / "))
