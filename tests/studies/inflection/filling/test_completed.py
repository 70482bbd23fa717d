import csv

import polars as pl
import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font
from toy_paradigms import CELLS, changed, nouns, wide, with_holes

import wuglab

WHOLE = nouns(30)
GAPPED = with_holes(WHOLE)
MARKED = WHOLE.with_columns(form=pl.coalesce(GAPPED["form"], "°" + pl.col("form")))


def spreadsheet(rows):
    table = wide(rows).fill_null("").insert_column(1, pl.lit('a "thing", more or less').alias("gloss"))
    return [table.columns, *map(list, table.rows())]


def across(rows):
    return [list(row) for row in zip(["cell", *CELLS], *wide(rows).fill_null("").rows(), strict=True)]


@pytest.mark.parametrize(
    ("layout", "separator", "encoding"),
    [(spreadsheet, ",", "utf-8"), (spreadsheet, ";", "utf-16"), (across, ",", "utf-8-sig")],
)
def test_a_table_comes_back_in_its_own_layout(tmp_path, layout, separator, encoding):
    source = tmp_path / "nouns.csv"
    with source.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(layout(GAPPED))
    before = source.read_bytes()
    wuglab.fill(source, out=tmp_path / "out")
    with (tmp_path / "out" / "completed.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file, delimiter=separator)) == layout(MARKED)
    assert source.read_bytes() == before


def test_a_list_keeps_its_lines_and_gains_the_missing_ones(tmp_path):
    lines = ["# Nouns", "", *("\t".join(row) for row in GAPPED.drop_nulls().rows())]
    (tmp_path / "nouns.tsv").write_text("\n".join(lines) + "\n", "utf-8")
    wuglab.fill(tmp_path / "nouns.tsv", out=tmp_path / "out")
    written = (tmp_path / "out" / "completed.tsv").read_text("utf-8").splitlines()
    assert written[: len(lines)] == lines
    assert set(written[2:]) == {"\t".join(row) for row in MARKED.rows()}


def test_plain_leaves_out_the_marks():
    assert wuglab.fill(wide(GAPPED), plain=True).table.equals(wide(WHOLE))


def test_a_workbook_keeps_its_styles_and_sheets_and_is_shaded(tmp_path):
    lemma = WHOLE["lemma"][0]
    rows = GAPPED
    for tags in CELLS[4:]:
        rows = changed(rows, lemma, tags, None)
    book = Workbook()
    for row in spreadsheet(rows):
        book.active.append(row)
    book.active["A1"].font = Font(bold=True)
    book.create_sheet("notes")["A1"] = "=1+1"
    book.save(tmp_path / "nouns.xlsx")
    answers = pl.DataFrame({"lemma": [lemma], "tags": CELLS[2], "form": "=x"})
    wuglab.fill(tmp_path / "nouns.xlsx", sheet="Sheet", answers=answers, out=tmp_path / "out")

    book = load_workbook(tmp_path / "out" / "completed.xlsx")
    sheet = book["Sheet"]
    assert sheet["A1"].font.bold
    assert book["notes"]["A1"].value == "=1+1"
    given, sure, confirmed, open_class = (sheet[place] for place in ("C2", "F3", "E2", "G2"))
    assert (given.value, sure.value, confirmed.value) == (lemma, MARKED["form"][11], "✓=x")
    assert given.fill.fill_type is None
    assert len({cell.fill.start_color.rgb for cell in (given, sure, confirmed, open_class)}) == 4
