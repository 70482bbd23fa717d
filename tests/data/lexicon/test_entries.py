"""What a lexicon knows beside its forms: places, empty cells, homonyms and other columns."""

import json

import polars as pl
import pytest

import wuglab
from wuglab.data.lexicon.lexicon import Lexicon, read_lexicon
from wuglab.errors import WuglabError

WIDE = """# My words

,lemma,gloss,V;PST,V;PRS,N;PL
,go,move,went,goes,
,can,be able,could,—,
,dream,,dreamed/dreamt,?,
,cat,pet,,,cats
,wug,,,,
"""


@pytest.fixture
def wide(tmp_path):
    (tmp_path / "words.csv").write_text(WIDE, encoding="utf-8")
    return read_lexicon(tmp_path / "words.csv")


def test_a_cell_is_filled_a_hole_or_defective(wide):
    assert wide.defective.select("lemma", "tags", "line", "column").rows() == [("can", "V;PRS", 5, 5)]
    holes = wide.holes.select("lemma", "tags").rows()
    assert holes == [("dream", "V;PRS"), ("wug", "N;PL"), ("wug", "V;PRS"), ("wug", "V;PST")]
    assert sorted(wide.rows["form"]) == ["cats", "could", "dreamed", "dreamt", "goes", "went"]


def test_each_form_stands_where_its_entry_says(wide, tmp_path):
    grid = dict(wide.origin.grid().rows())
    for form, file, line, column in wide.entries.drop_nulls("form")["form", "file", "line", "column"].rows():
        assert form in grid[line][column - 1] and file == str(tmp_path / "words.csv")
    assert (wide.origin.shape, wide.origin.header, grid[1]) == ("wide", 3, ["# My words"])
    assert wide.origin.roles == ("-", "lemma", "-", "cell", "cell", "cell")


def test_other_columns_and_the_order_of_cells_are_kept(wide):
    assert dict(wide.lexemes["lemma", "gloss"].rows())["can"] == "be able"
    assert wide.cells["tags"].to_list() == ["V;PST", "V;PRS", "N;PL"]


def test_a_starred_form_is_no_word_unless_the_lemma_is_reconstructed():
    rows = [("go", "went", "V;PST"), ("go", "*goed", "V;PST"), ("must", "*musted", "V;PST")]
    lexicon = read_lexicon([*rows, ("*ber", "*bar", "V;PST")])
    assert lexicon.rows["form"].to_list() == ["*bar", "went"]
    assert lexicon.defective["lemma"].to_list() == ["must"]


def test_a_table_of_holes_is_a_lexicon_only_on_request():
    rows = [("go", "", "V;PST"), ("be", "", "V;PST")]
    assert len(read_lexicon(rows, need_forms=False).holes) == 2
    with pytest.raises(WuglabError, match="has no forms"):
        read_lexicon(rows)


def test_rows_made_in_memory_are_a_lexicon():
    lexicon = Lexicon("toy", pl.DataFrame({"lemma": ["go"], "pos": "V", "tags": "V;PST", "form": "went"}))
    assert lexicon.lexemes.rows() == [("go", "V", 1, "go", "go")]
    assert (len(lexicon.holes), lexicon.cells.rows()) == (0, [("V", "V;PST", "V;PST")])


def test_homonyms_are_told_apart_in_every_output(tmp_path):
    verbs = {"lie_1": "lay", "lie_2": "lied", "tie": "tied", "die": "died", "vie": "vied"}
    forms = "".join(f"{verb},inf,{verb[:3]},verb\n{verb},pst,{past},verb\n" for verb, past in verbs.items())
    (tmp_path / "forms.csv").write_text("lexeme,cell,orth_form,POS\n" + forms)
    (tmp_path / "a.package.json").write_text(
        json.dumps({"resources": [{"name": "forms", "path": "forms.csv"}]})
    )
    scored = wuglab.irregularity(tmp_path, model="analogy")
    assert scored.most_irregular(5).filter(lemma="lie")["pos", "homonym"].rows() == [("V", 1), ("V", 2)]
    for result in (scored, wuglab.classes(tmp_path)):
        assert result.lexemes.filter(lemma="lie")["homonym"].sort().to_list() == [1, 2]
        assert "V#2" not in result.report()
    explained = wuglab.explain(tmp_path, "lie").forms.filter("attested", tags="V;pst")
    assert explained["homonym", "form"].rows() == [(1, "lay"), (2, "lied")]
    assert read_lexicon(tmp_path).lexemes.filter(lemma="lie")["identifier"].to_list() == ["lie_1", "lie_2"]
    assert wuglab.check(tmp_path).summary["parts_of_speech"] == {"V": 5}
