import polars as pl
import pytest
from browser import PHONE, rows_of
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


def test_the_report_leaves_it_out_of_the_finding_and_marks_it_everywhere_else(result, open_report):
    page = open_report(result.report(), PHONE)
    assert IRREGULAR in page.inner_text(".finding")
    assert SPOILT not in page.inner_text(".finding")
    labels = page.locator(".mark-text.role-mark text").all_text_contents()
    assert IRREGULAR in labels
    assert not {SPOILT, "see note 3"} & set(labels)

    figures, forms = map(rows_of, page.locator("[data-title='Probable errors']").all())
    means = [own.mean_irregularity for own in (result.statistics, result.statistics.without_suspects)]
    assert [row[3] for row in figures] == [f"{mean:.2f}".replace("-", "−") for mean in means]
    assert [row[:3] for row in forms] == [[SPOILT, "see note 3", "note"]]

    lexemes = page.locator("[data-title='Every lexeme']")
    lexemes.get_by_label("probable error").select_option("(none)")
    assert lexemes.locator(".count").inner_text() == "1–25 of 79"
    lexemes.get_by_label("probable error").select_option("(any)")
    assert [(row[0], row[2], row[-1]) for row in rows_of(lexemes)] == [(SPOILT, "see note 3", "note")]
    lexemes.get_by_role("button", name=SPOILT).click()
    assert "see note 3" in page.inner_text(".paradigm td:has-text('probable error: note')")
