import random
from itertools import permutations

import numpy as np
import polars as pl
import pytest
from toy_classes import language

import wuglab
from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.studies.irregularity.complexity import pareto_area, trade_offs, unpredictability


def toy(cells, classes, copies):
    """The first cell is the same in all the classes, and every other cell tells them apart."""
    endings = [
        " ".join(["a", *(own + "xyzwv"[cell] for cell in range(cells - 1))]) for own in "eiou"[:classes]
    ]
    return language(*endings * copies, cells="ABCDEF")


def test_the_area_under_the_pareto_curve():
    assert pareto_area(np.array([2, 10, 5, 4]), np.array([3.0, 1, 2, 0.5])) == 2 * 3 + 3 * 2 + 5 * 1


def test_the_permutation_test_agrees_with_counting_every_permutation():
    chance = random.Random(1)
    sizes, values = np.array([2, 5, 9, 20, 40, 90]), [chance.random() for _ in range(6)]
    table = pl.DataFrame({"language": list("abcdef"), "cells": sizes, "entropy": values})
    table = table.with_columns(pos=pl.lit("N"), held_out_error=1 / pl.col("cells"))
    perfect, test = trade_offs(table, seed=0)
    areas = pareto_area(sizes, np.array(list(permutations(values))))
    assert test.p == pytest.approx((areas <= test.area + 1e-6).mean(), abs=0.02)
    assert test.expected_area == pytest.approx(areas.mean(), rel=0.02)
    assert perfect.p < 0.005
    assert trade_offs(table.head(4), seed=0) == []


def test_a_larger_lexicon_does_not_look_less_predictable():
    small, large = (unpredictability(read_lexicon(toy(2, 2, copies)), 0) for copies in (7, 70))
    assert small["cells"].item() == 2
    assert [small["entropy"].item(), large["entropy"].item()] == pytest.approx([0.5, 0.5], abs=0.03)
    assert unpredictability(read_lexicon(toy(2, 2, 6)), 0)["cells"].item() is None  # 96 lexemes


def test_a_study_finds_a_trade_off_that_was_built_in(tmp_path, open_report):
    shapes = {"aa": (2, 4, 4), "bb": (3, 3, 5), "cc": (4, 2, 7), "dd": (5, 2, 7), "ee": (6, 1, 13)}
    for name, shape in shapes.items():
        toy(*shape).write_csv(tmp_path / f"toy_{name}.tsv", separator="\t")
    toy(3, 2, 2).write_csv(tmp_path / "toy_few.tsv", separator="\t")
    result = wuglab.study(sorted(tmp_path.glob("*.tsv")), model="analogy", jobs=1)
    assert result.paradigms["cells"].to_list() == [2, 3, 4, 5, 6, None]
    assert [test.p < 0.05 for test in result.trade_off] == [True, True]
    text = open_report(result.report()).inner_text("body")
    assert "larger paradigms tend to be more predictable" in text
    assert "Left out, for want of 100 such lexemes: toy_few" in text
