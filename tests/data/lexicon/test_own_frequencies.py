"""What a column of frequencies counts does not hang on one row."""

import polars as pl
import pytest

import wuglab
from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.options import ReadOptions
from wuglab.errors import WuglabError

CELLS = {"V;PST": "ed", "V.PTCP": "ed", "V;PRS": "s"}


def table(counts, changed=0):
    """Twelve verbs. `counts` scales each cell's frequency; `changed` participles are off by one."""
    rows = [
        (f"v{n}", f"v{n}{end}", tags, count and 10 * (n + 1) * count + (n < changed and tags == "V.PTCP"))
        for n in range(12)
        for (tags, end), count in zip(CELLS.items(), counts, strict=True)
    ]
    return [("lemma", "form", "tags", "frequency"), *rows]


def frequency(rows, **options):
    found = read_lexicon(rows, ReadOptions(**options)).frequencies
    own = found.lookup(pl.Series(["v9ed"]))["frequency"][0]
    return own, None if found.lexemes is None else found.lexemes.filter(lemma="v9")["frequency"][0]


@pytest.mark.parametrize("changed", [0, 1])
@pytest.mark.parametrize(
    ("counts", "expected", "reading"),
    [
        ((2, 2, 1), (200, None), "forms"),
        ((2, 3, 1), (500, None), "cells"),
        ((2, 2, 2), (None, 200), "whole lexemes"),
    ],
)
def test_the_reading_is_stated_and_survives_a_typo(counts, expected, reading, changed):
    assert frequency(table(counts, changed)) == expected
    assert any(
        f"read as those of {reading}" in note.text for note in wuglab.check(table(counts, changed)).notes
    )


def test_a_lexeme_s_frequency_may_stand_on_its_first_row_only():
    assert frequency(table((2, None, None))) == (None, 200)


@pytest.mark.parametrize("counts", [(2, 2, 1), (2, 2, 2)])
def test_doubt_is_settled_by_the_option(counts):
    with pytest.raises(WuglabError, match=r"cannot tell what the frequencies count.*--frequency-of cells"):
        frequency(table(counts, changed=6))
    assert frequency(table(counts, changed=6), frequency_of="forms") == (200, None)
    assert frequency(table(counts, changed=6), frequency_of="cells") == (400, None)
