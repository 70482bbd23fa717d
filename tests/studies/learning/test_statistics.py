import numpy as np
import polars as pl
import pytest
from scipy import stats

from wuglab.studies.learning.findings import comparison
from wuglab.studies.learning.statistics import compare, curves, lasting_lead


def predictions(right, forms=100):
    """From the number of right answers of each (round, arm, seed). All seeds share their test lexemes."""
    rows = [
        (number, arm, seed, rank, f"{number}-{rank}", rank < count)
        for (number, arm, seed), count in right.items()
        for rank in range(forms)
    ]
    return pl.DataFrame(rows, ["round", "arm", "seed", "rank", "lemma", "correct"], orient="row")


def interval(*counts):
    tested = predictions({(1, "single", seed): count for seed, count in enumerate(counts)})
    rounds = tested.group_by("round", "arm", "seed").agg(
        accuracy=pl.mean("correct"), train_forms=1, error_distance=1.0
    )
    return curves(rounds, tested).select("low", "high").row(0)


@pytest.mark.parametrize("right", [0, 3, 80, 100])
def test_one_seed_has_wilsons_interval(right):
    expected = stats.binomtest(right, 100).proportion_ci(method="wilson")
    assert interval(right) == pytest.approx(expected, abs=1e-12)


def test_seeds_that_disagree_widen_the_interval_and_repeating_a_test_does_not_narrow_it():
    assert interval(80, 80, 80) == pytest.approx(interval(80))
    assert interval(100, 100) == pytest.approx(interval(100))
    low, high = interval(65, 80, 95)
    assert high - low > 2 * np.ptp(interval(80))


def test_the_paired_test_is_scipys_on_the_rounds_means():
    right = np.random.default_rng(0).integers(60, 90, (2, 9, 2))
    arms = ["single", "full"]
    table = compare(predictions({(r + 1, arms[a], s): count for (a, r, s), count in np.ndenumerate(right)}))
    single, full = right.mean(2) / 100
    assert table.select("first_round", "last_round").rows() == [(1, 9), (1, 3), (4, 6), (7, 9)]
    for row in table.to_dicts():
        span = slice(row["first_round"] - 1, row["last_round"])
        expected = stats.ttest_rel(full[span], single[span])
        assert row["p"] == pytest.approx(expected.pvalue)
        assert (row["low"], row["high"]) == pytest.approx(expected.confidence_interval())


def test_only_the_rounds_that_both_arms_ran_are_paired():
    right = {(1, "single", 0): 10, (2, "single", 0): 70, (2, "random", 0): 60}
    row = compare(predictions(right)).row(0, named=True)
    assert (row["rounds"], row["difference"], row["p"]) == (1, pytest.approx(-0.1), None)


def test_the_papers_crossover_is_found():
    """§4.2: two rounds at zero, full paradigms for eight, about equal for six, then single forms."""
    lead = [0] * 2 + [-5] * 8 + [1, -1, 2, -2, 1, -1] + [4] * 38
    right = {(n + 1, "single", 0): 50 + gap for n, gap in enumerate(lead)}
    right |= {(n + 1, "full", 0): 50 for n in range(54)}
    assert compare(predictions(right)).select("leader", "leads_from").row(0) == ("single", 17)


def test_equal_arms_seldom_show_a_lasting_lead():
    noise = np.random.default_rng(0).normal(size=(4000, 54)).tolist()
    assert np.mean([lasting_lead(differences) is not None for differences in noise]) < 0.05
    assert lasting_lead([0.0] * 20) is None


@pytest.mark.parametrize(
    ("gaps", "words"),
    [
        ([40] * 10 + [-2] * 44, "never worse with single forms than with full paradigms from round 11 on"),
        ([30, 20] * 20 + [-1], "learns more from full paradigms than from single forms"),
        ([30, 20] * 20 + [-1], "Full paradigms win 40 rounds and lose 1."),
        ([3, -3, 1], "no clear difference"),
        ([0] * 8, "the same in all 8 rounds"),
    ],
)
def test_the_sentence_says_what_the_rounds_show(gaps, words):
    right = {(n + 1, "single", 0): 50 for n in range(len(gaps))}
    right |= {(n + 1, "full", 0): 50 + gap for n, gap in enumerate(gaps)}
    assert words in comparison(compare(predictions(right)).row(0, named=True))
