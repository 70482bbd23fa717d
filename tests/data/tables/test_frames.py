"""Every kind of table that Python has gives the same lexicon."""

from collections import namedtuple

import numpy as np
import pandas as pd
import polars as pl
import pytest

import wuglab
from wuglab.data.lexicon.lexicon import read_cells, read_lexicon
from wuglab.data.matching.frequency import read_frequencies
from wuglab.data.tables.frames import is_frame
from wuglab.errors import WuglabError

NAMES = ["lemma", "form", "tags"]
ROWS = [("be", "is", "V;PRS"), ("be", "was", "V;PST"), ("go", "goes", "V;PRS"), ("go", "went", "V;PST")]
FRAME, PANDAS = pl.DataFrame(ROWS, NAMES, orient="row"), pd.DataFrame(ROWS, columns=NAMES)
Row = namedtuple("Row", "tags form lemma")
TABLES = {
    "tuples": ROWS,
    "lists under a header": [NAMES, *map(list, ROWS)],
    "named tuples": [Row(*reversed(row)) for row in ROWS],
    "dicts": FRAME.to_dicts(),
    "dict of lists": FRAME.to_dict(as_series=False),
    "dict of series": FRAME.to_dict(),
    "lazy frame": FRAME.lazy(),
    "lists of tags": FRAME.with_columns(pl.col("tags").str.split(";")),
    "pandas": PANDAS,
    "pandas with no names": pd.DataFrame(ROWS),
    "pandas with the lemma as its index": PANDAS.pivot(index="lemma", columns="tags", values="form"),
    "NaN for a hole": [*ROWS, ("do", float("nan"), "V;PST"), ("do", None, "V;PRS")],
}


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_same_lexicon(table):
    assert is_frame(table)
    assert read_lexicon(table).rows.select(NAMES).rows() == ROWS


def test_generators_and_arrays():
    for table in (iter(ROWS), np.array(ROWS)):
        assert read_lexicon(table).rows.select(NAMES).rows() == ROWS


def test_cells_and_word_lists_too():
    assert read_cells(["go", "be"]).rows() == [("go", ""), ("be", "")]
    assert read_cells([{"lemma": "go", "tags": "V;PST"}]).rows() == [("go", "V;PST")]
    for counts in (
        [("went", 3), ("was", 9)],
        {"word": ["went", "was"], "count": [3, 9]},
        {"went": 3, "was": 9},
    ):
        assert read_frequencies(counts).lookup(pl.Series(["was"]))["frequency"].to_list() == [9]


def test_several_tables_are_not_one():
    assert not any(map(is_frame, [{"eng": ROWS}, {"eng": FRAME}, {"eng": "a.tsv"}, ["a.tsv"], [ROWS]]))


@pytest.mark.parametrize(
    ("table", "message"),
    [(7, "int is not a table"), ([], "is empty"), ({"lemma": ["go"], "form": []}, "differ in length")],
)
def test_what_is_no_table_is_named(table, message):
    with pytest.raises(WuglabError, match=message):
        wuglab.check(table)
