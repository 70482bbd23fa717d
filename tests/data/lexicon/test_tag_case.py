import polars as pl
import pytest

from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.options import ReadOptions
from wuglab.errors import WuglabError

PASTS = [("go", "went", "V;PST"), ("see", "saw", "V;PST"), ("dream", "dreamed", "V;PST")]


def read(rows, **options):
    return read_lexicon(pl.DataFrame(rows, ["lemma", "form", "tags"], orient="row"), ReadOptions(**options))


def cells(rows, **options):
    return sorted(set(read(rows, **options).rows.select("pos", "tags").rows()))


def test_one_cell_typed_in_two_cases_takes_the_commoner(caplog):
    rows = [("run", "ran", "pst;v"), ("go", "went", "V;Pst"), *PASTS]
    assert cells(rows) == cells(rows[::-1]) == [("V", "V;PST")]
    assert "2 rows with tags in another case" in caplog.text
    assert read(rows).findings["tag_case"].lines == [1, 2]
    assert cells([(lemma, form, "past") for lemma, form, _ in PASTS] + [("a", "b", "PAST")]) == [("", "past")]
    assert len(cells(rows, tag_case="keep")) == 3


def test_case_that_tells_the_cells_of_most_lexemes_apart_is_kept(caplog):
    rows = [(lemma, lemma + end, f"V;{tag}") for lemma in ("ka", "mu") for end, tag in ("nA", "ta")]
    rows += [("so", "so", "V;A"), ("so", "so", "V;a"), ("li", "lin", "V;A")]
    assert cells(rows) == [("V", "V;A"), ("V", "V;a")]
    assert not caplog.text


def test_a_neuter_is_not_the_tag_of_its_noun():
    assert len(cells([("a", "a", "N;n;SG"), ("b", "b", "N;SG")])) == 2


def test_a_rival_under_tags_in_another_case_is_asked_about():
    rows = [*PASTS, ("dream", "dreamt", "v;pst")]
    with pytest.raises(WuglabError, match=r"V;PST \(line 1\) and v;pst \(line 4\).*'dream'.*--tag-case"):
        read(rows)
    assert cells(rows, tag_case="ignore") == [("V", "V;PST")]
    assert cells(rows, tag_case="keep") == [("V", "V;PST"), ("V", "v;pst")]


def test_meaningful_case_in_one_cell_hides_no_slip_in_another():
    rows = [*PASTS, ("run", "ran", "v;pst"), ("go", "goa", "V;A"), ("go", "goo", "V;a")]
    with pytest.raises(WuglabError, match="v;pst"):
        read(rows)
