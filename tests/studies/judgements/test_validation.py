import numpy as np
import polars as pl
import pytest
from scipy import stats

from wuglab.studies.judgements.validation import agreement, training_rows


def test_the_figures_are_scipys():
    chance = np.random.default_rng(0)
    label = chance.random(300) < 0.2
    score = np.round(chance.normal(size=300) + label, 1)  # With ties.
    found = agreement(pl.DataFrame({"irregular": label, "irregularity": score}))
    wins = stats.mannwhitneyu(score[label], score[~label]).statistic
    assert found.auc == pytest.approx(wins / label.sum() / (~label).sum())
    assert found.pearson == pytest.approx(stats.pearsonr(score, label).statistic)
    assert found.spearman == pytest.approx(stats.spearmanr(score, label).statistic)


def test_a_perfect_score_reaches_the_ceiling_and_no_further():
    order = np.arange(4039.0)
    found = agreement(pl.DataFrame({"irregular": order >= 4039 - 168, "irregularity": order}))
    assert found.auc == 1
    assert found.spearman == pytest.approx(found.spearman_ceiling) == pytest.approx(0.346, abs=5e-4)


def test_a_constant_score_has_no_correlation():
    found = agreement(pl.DataFrame({"irregular": [True, False], "irregularity": [1.0, 1.0]}))
    assert (found.auc, found.pearson, found.spearman) == (0.5, None, None)


def test_no_relative_of_a_gold_lemma_is_trained_on():
    def verbs(text):
        rows = pl.DataFrame([pair.split(":") for pair in text.split()], ["lemma", "form"], orient="row")
        return rows.select("lemma", pos=pl.lit("V"), tags=pl.lit("V;PST"), form="form")

    rows = verbs(
        "stand:stood understand:understood go:went take:took overcome:overcame walk:walked hop:hopped"
    )
    gold = verbs("understand:understood go:went mistake:mistook come:came").drop("pos")
    assert set(training_rows(rows, gold)["lemma"]) == {"walk", "hop"}
