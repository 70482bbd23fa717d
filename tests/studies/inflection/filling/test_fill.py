import json

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from toy_paradigms import CELLS, best_guesses, cell, changed, forms_of, nouns, wide, with_holes

import wuglab

WHOLE = nouns()
GAPPED = with_holes(WHOLE)
MISSING = forms_of(WHOLE.filter(GAPPED["form"].is_null()))
FIRST, SECOND = WHOLE["lemma"].unique(maintain_order=True)[:2]


@pytest.fixture(scope="module")
def result():
    return wuglab.fill(GAPPED)


def test_the_known_cells_tell_the_class_that_the_lemma_hides(result):
    assert best_guesses(result) == MISSING
    assert result.summary["holes"] == len(MISSING)
    assert result.summary["expected_accuracy"] > 0.9


def test_given_forms_stay_as_they_are(result):
    given = result.filled.filter("given")
    assert forms_of(given) == forms_of(GAPPED.drop_nulls())
    assert set(given["status"]) == {"given"}


def test_a_guess_names_its_source_and_its_models(result):
    known = forms_of(GAPPED.drop_nulls())
    for row in result.filled.filter(status="guessed", rank=1).iter_rows(named=True):
        lemma, source = row["lemma"], row["source"]
        assert row["source_form"] == (lemma if source == "lemma" else known[lemma, cell(source)])
        model = row["models"].split(", ")[0].split(" → ")[1]
        assert model in {form for (_, tags), form in known.items() if tags == cell(row["tags"])}


def test_a_class_that_nothing_tells_gets_two_guesses_at_even_odds():
    new = pl.DataFrame([("wugan", "wugan", CELLS[0]), ("wugan", None, CELLS[4])], WHOLE.columns, orient="row")
    guesses = wuglab.fill(pl.concat([nouns(200), new]), holes="empty").filled.filter(~pl.col("given"))
    assert set(guesses["form"][:2]) == {"wuganet", "wuganomu"}
    assert 0.2 < guesses["probability"][1] <= guesses["probability"][0] < 0.8
    assert guesses["probability"].sum() <= 1


def test_one_answer_is_asked_for_where_it_settles_a_whole_plural():
    plural = pl.col("tags").str.ends_with("PL") & (pl.col("lemma") == SECOND)
    elicit = wuglab.fill(GAPPED.with_columns(form=pl.when(~plural).then("form"))).elicit
    assert elicit["lemma"][0] == SECOND
    assert "PL" in elicit["tags"][0]
    assert elicit["gain"][0] > 1.5 * elicit["gain"][1]


def test_row_order_does_not_matter(result):
    shuffled = wuglab.fill(GAPPED.sample(fraction=1, shuffle=True, seed=1))
    assert_frame_equal(shuffled.filled, result.filled)
    assert_frame_equal(shuffled.elicit, result.elicit)


def test_lemmas_may_be_glosses_or_numbers():
    names = {lemma: f"word {number}" for number, lemma in enumerate(WHOLE["lemma"].unique().sort())}
    found = best_guesses(wuglab.fill(wide(GAPPED.with_columns(pl.col("lemma").replace(names)))))
    assert found == {(names[lemma], tags): form for (lemma, tags), form in MISSING.items()}


def test_train_is_the_only_teacher():
    other = nouns(40, seed=5).with_columns(pl.col("form").str.replace("is$", "iz"))
    guesses = best_guesses(wuglab.fill(GAPPED, train=other))
    genitives = [form for (_, tags), form in guesses.items() if tags == cell("N;GEN;SG")]
    assert genitives
    assert all(form.endswith("iz") for form in genitives)


def test_a_training_lexicon_with_other_tags_is_refused():
    with pytest.raises(wuglab.WuglabError, match="no cell in common"):
        wuglab.fill(GAPPED, train=WHOLE.with_columns(pl.col("tags") + ";DEF"))


def test_a_cell_that_no_lexeme_has_follows_a_parallel_pair():
    rows = WHOLE.filter(
        pl.col("lemma").is_in(WHOLE.filter(pl.col("form").str.ends_with("et"))["lemma"].implode())
    )
    found = best_guesses(
        wuglab.fill(rows.with_columns(form=pl.when(pl.col("tags") != CELLS[7]).then("form")))
    )
    assert found == forms_of(rows.filter(tags=CELLS[7]))


def test_phonemes_stay_whole():
    spaced = WHOLE.with_columns(
        pl.col("lemma", "form").str.replace_all("(.)", "$1 ").str.strip_chars().str.replace_all("t", "t͡s")
    )
    gapped = with_holes(spaced)
    assert best_guesses(wuglab.fill(gapped, segments=True)) == forms_of(
        spaced.filter(gapped["form"].is_null())
    )


def test_a_full_lexicon_has_nothing_to_fill(tmp_path):
    result = wuglab.fill(WHOLE, out=tmp_path / "out")
    assert result.headline() == "The lexicon has no holes to fill."
    assert result.elicit.is_empty()


def test_one_lexeme_alone_gets_no_confident_guess():
    rows = changed(WHOLE.filter(lemma=FIRST).head(2), FIRST, CELLS[1], None)
    assert wuglab.fill(rows).filled.filter(status="guessed")["probability"].max() < 0.5


def test_the_command_writes_its_folder(cli, tmp_path):
    wide(GAPPED).write_csv(tmp_path / "nouns.csv")
    run = cli("fill", tmp_path / "nouns.csv", "--out", tmp_path / "out", "--json")
    assert json.loads(run.out)["holes"] == len(MISSING)
    names = {path.name for path in (tmp_path / "out").iterdir()}
    assert names >= {"filled.tsv", "elicit.tsv", "unfilled.tsv", "completed.csv", "report.html"}
