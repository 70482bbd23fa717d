import csv
import json
import re
import zipfile

import numpy as np
import polars as pl
from hypothesis import example, given
from hypothesis import strategies as st

from wuglab.results import writers

AWKWARD = ["null", "NA", "nan", "true", "1e5", "007", '"q', 'a"b"', "#x", "=1+1", "-ed", "{=A1}", "@a", "+1"]
AWKWARD += ["a\tb", "a\nb", " a ", "http://a.example", "<r>x</r>", "<r><t>&</r>", "_x0041_", "كتب"]
words = st.lists(
    st.sampled_from(AWKWARD) | st.text(st.characters(exclude_categories=["C"]), min_size=1), min_size=1
)


def sheets(path):
    return pl.read_excel(path, sheet_id=0, infer_schema_length=0, drop_empty_rows=False)


@given(words=words, number=st.floats(allow_nan=False, allow_infinity=False))
@example(words=[*AWKWARD, "a\rb"], number=-1e-300)
def test_tsv_is_read_back_by_the_csv_module(tmp_path_factory, words, number):
    path = tmp_path_factory.mktemp("tsv") / "table.tsv"
    writers.write_tsv(pl.DataFrame({"word": words, "number": number}), path)
    with path.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file, delimiter="\t")
    assert header == ["word", "number"]
    assert [(word, float(text)) for word, text in rows] == [(word, number) for word in words]


def test_tsv_quotes_only_what_it_must_and_never_says_nan():
    table = pl.DataFrame({"word": ["=a b", "it's", '"q', None], "r": [0.5, float("nan"), float("inf"), None]})
    assert writers.to_tsv(table) == 'word\tr\n=a b\t0.5\nit\'s\t\n"""q"\t\n\t\n'


def test_tsv_flags_are_logical_in_r():
    assert writers.to_tsv(pl.DataFrame({"flag": [True, False], "n": 1})) == "flag\tn\nTRUE\t1\nFALSE\t1\n"


@given(words=words)
@example(words=AWKWARD)
def test_xlsx_words_are_text_cells(tmp_path_factory, words):
    path = tmp_path_factory.mktemp("xlsx") / "tables.xlsx"
    writers.write_xlsx({"forms": pl.DataFrame({"=word": words, "n": 1})}, path)
    assert sheets(path)["forms"]["=word"].to_list() == words
    with zipfile.ZipFile(path) as book:
        xml = book.read("xl/worksheets/sheet1.xml").decode()
    assert "<f>" not in xml
    assert "<hyperlink" not in xml
    assert len(re.findall(r'<c r="A\d+"[^>]* t="inlineStr"', xml)) == len(words) + 1


def test_xlsx_goes_on_to_another_sheet_and_keeps_numbers(tmp_path, monkeypatch):
    monkeypatch.setattr(writers, "SHEET_ROWS", 2)
    table = pl.DataFrame({"word": list("abcde"), "r": [0.5, float("nan"), 1.5, 2.5, 3.5]})
    writers.write_xlsx({"cells": table}, tmp_path / "t.xlsx")
    book = pl.read_excel(tmp_path / "t.xlsx", sheet_id=0)
    assert list(book) == ["cells", "cells 2", "cells 3"]
    assert pl.concat(book.values()).equals(table.fill_nan(None))


def test_xlsx_takes_empty_tables_flags_and_overlong_text(tmp_path):
    table = pl.DataFrame({"tags": ["x" * 40_000, None], "flag": [True, None], "nothing": None, "n": [1, 2]})
    writers.write_xlsx({"forms": table, "none": table.clear()}, tmp_path / "t.xlsx")
    book = pl.read_excel(tmp_path / "t.xlsx", sheet_id=0, raise_if_empty=False)
    assert book["forms"].rows() == [("x" * 32_767, True, None, 1), (None, None, None, 2)]
    assert (book["none"].columns, book["none"].height) == (table.columns, 0)


def test_json_has_null_for_a_missing_figure():
    text = writers.to_json({"r": np.float32("nan"), "interval": (float("-inf"), np.int64(2)), "word": "é"})
    assert json.loads(text) == {"r": None, "interval": [None, 2], "word": "é"}
    assert "é" in text
