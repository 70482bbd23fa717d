"""Microclasses, macroclasses and the lattice, by hand and by brute force."""

from collections import Counter
from itertools import combinations
from math import log2

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy_classes import language

import wuglab
from wuglab.studies.rules.lattice import lattice
from wuglab.studies.rules.macroclasses import Description

ROWS = st.lists(st.tuples(*[st.integers(0, 2)] * 4), min_size=2, max_size=7, unique=True)


def numbered(rows):
    """(microclass, pair of cells), with the patterns of each pair numbered apart."""
    return np.array(rows) + 3 * np.arange(4)


def groups(result, column):
    """The toy classes, by their numbers, in each class that was found."""
    found = result.lexemes.group_by(column).agg(pl.col("lemma").str.tail(1).unique().sort().str.join(""))
    return sorted(found["lemma"])


def test_two_conjugations_with_three_variants_each():
    first = [f"a e i o u y {last}" for last in ("ab", "ed", "ig")]
    second = [f"k l m n p r {last}" for last in ("ss", "tt", "vv")]
    result = wuglab.classes(language(*first, first[0], *second, cells="ABCDEFG"))
    assert groups(result, "microclass") == ["03", "1", "2", "4", "5", "6"]
    assert groups(result, "macroclass") == ["0123", "456"]
    assert result.macroclasses.select("size", "microclasses").rows() == [(32, 3), (24, 3)]
    bits = result.summary["systems"][0]["description_length"]
    assert bits["macroclasses"] < min(bits["microclasses"], bits["one_class"])


def test_a_heteroclite_inherits_from_two_nodes():
    result = wuglab.classes(language("a e i o", "u y k l", "a e k l"))
    mixed = result.lexemes.filter(lemma="bal2")["microclass"].item()
    parents = result.lattice.filter(microclasses=str(mixed))["parents"].item().split(", ")
    above = result.lattice.filter(pl.col("node").cast(pl.String).is_in(parents))
    assert sorted(above["patterns"]) == ["N;A ~ N;B: …a ⇌ …e", "N;C ~ N;D: …k ⇌ …l"]


def test_a_lexeme_with_a_gap_joins_the_microclass_that_it_fits():
    assert groups(wuglab.classes(language("a e i", "o u y", "a - i")), "microclass") == ["02", "1"]


def test_cells_that_are_always_alike_are_both_named():
    top = wuglab.classes(language("a a i", "o o u")).lattice.row(0, named=True)
    assert top["patterns"] == "N;A ~ N;B: … ⇌ …"


@given(ROWS)
def test_the_lattice_has_every_closed_set_under_its_nearest_supersets(rows):
    patterns = numbered(rows)
    own, everyone = list(map(set, patterns.tolist())), range(len(rows))
    closed = {
        frozenset(one for one in everyone if set.intersection(*(own[at] for at in some)) <= own[one])
        for size in everyone
        for some in combinations(everyone, size + 1)
    }
    nodes = lattice(patterns, np.ones(len(rows), int), 1000)
    extents = [frozenset(node.microclasses) for node in nodes]
    assert set(extents) == closed and len(extents) == len(closed)
    for node, extent in zip(nodes, extents, strict=True):
        above = [other for other in closed if extent < other]
        nearest = {other for other in above if not any(between < other for between in above)}
        assert {extents[parent] for parent in node.parents} == nearest


def length(patterns, member):
    """The description length, term by term."""

    def bits(items):
        return -sum(count * log2(count / len(items)) for count in Counter(items).values())

    total = bits(member)
    for column in patterns.T.tolist():
        listed = set(zip(member, column, strict=True))
        total += bits([kind for kind, _ in listed]) + bits([pattern for _, pattern in listed])
        total += sum(
            bits([p for own, p in zip(member, column, strict=True) if own == kind]) for kind in set(member)
        )
    return total


@given(ROWS)
def test_the_description_length_after_every_merger(rows):
    patterns, member = numbered(rows), list(range(len(rows)))
    description = Description(patterns, np.ones(4))
    for _ in rows[1:]:
        one, other = description.best_merger()
        description.merge(one, other)
        member = [one if kind == other else kind for kind in member]
        assert description.length() == pytest.approx(length(patterns, member))


def test_french_verbs_in_er_are_one_macroclass(data):
    result = wuglab.classes(data / "paralex" / "flexique-500x8" / "flexique.package.json", segments=True)
    first = result.lexemes.filter(macroclass=1)["lemma"]
    assert first.str.ends_with("e").all() and len(first) == result.lexemes["lemma"].str.ends_with("e").sum()
