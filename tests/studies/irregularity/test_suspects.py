import polars as pl
import pytest
from toy_paradigms import CELLS, changed, nouns

import wuglab

WHOLE = nouns(80)
SPOILT, _, IRREGULAR = WHOLE["lemma"].unique(maintain_order=True)[:3]
PLURAL = (pl.col("lemma") == IRREGULAR) & pl.col("tags").str.ends_with("PL")
ROWS = WHOLE.with_columns(
    form=pl.when(PLURAL).then(pl.col("form").str.replace(IRREGULAR, "ljud")).otherwise("form")
)
ROWS = changed(ROWS, SPOILT, CELLS[1], "see note 3")
COUNTS = ROWS.select(word="form", frequency=pl.int_range(pl.len()) % 17 + 1)


@pytest.fixture(scope="module")
def result():
    return wuglab.irregularity(ROWS, model="analogy", frequency=COUNTS)


def test_an_error_is_marked_in_every_table(result):
    for table in (result.cells, result.forms, result.lexemes):
        assert table.drop_nulls("suspect").select("lemma", "suspect").rows() == [(SPOILT, "note")]


def test_it_is_named_apart_from_the_most_irregular(result):
    listed = result.most_irregular(80)["lemma"]
    assert listed[0] == IRREGULAR
    assert SPOILT not in listed
    assert f"Not listed for that reason: {SPOILT}." in result.describe()


def test_it_stays_in_the_statistics_and_they_are_given_without_it_too(result):
    forms = result.forms.filter(pl.col("form") != pl.col("lemma"))
    sound = forms.filter(pl.col("form") != "see note 3")
    statistics, without = result.statistics, result.statistics.without_suspects
    assert statistics.mean_irregularity == pytest.approx(forms["irregularity"].mean())
    assert without.mean_irregularity == pytest.approx(sound["irregularity"].mean())
    assert without.correlation["form"].r == pytest.approx(
        sound.select(pl.corr("irregularity", pl.col("frequency").log())).item()
    )
    assert without.correlation["lexeme"].n == statistics.correlation["lexeme"].n - 1


def test_a_study_tests_with_and_without_suspects():
    lexicons = {name: ROWS.join(COUNTS.rename({"word": "form"}), on="form") for name in "abc"}
    result = wuglab.study(lexicons, model="analogy", min_accuracy=0)
    assert result.languages["suspects"].to_list() == [1] * 3
    assert result.mixed_model["form_without_suspects"].n == result.mixed_model["form"].n - 3


def test_the_report_leaves_it_out_of_the_finding_and_marks_it_in_the_table(result):
    page = result.page()
    assert IRREGULAR in page.finding
    assert SPOILT not in page.finding
    table = next(section for section in page.sections if section.heading == "Every lexeme").blocks[-1]
    assert table.frame.select("lemma", "suspect").row(-1) == (SPOILT, "note")
