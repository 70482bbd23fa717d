"""The definitions, against figures worked out on paper from given probabilities."""

import math
import statistics

import polars as pl
import pytest

from wuglab.data.lexicon.lexemes import with_homonym
from wuglab.data.matching.frequency import Frequencies
from wuglab.scoring.scores import analyse

# lemma, pos, tags, form, p, prediction, derived_from
ROWS = [
    ("cut", "V", "V;NFIN", "cut", 0.99, "cut", None),
    ("cut", "V", "V;PST", "cut", 0.01, "cutted", None),
    ("cut", "V", "V;PRS", "cuts", 0.9, "cuts", None),
    ("cut", "N", "N;PL", "cuts", 0.8, "cuts", None),
    ("dream", "V", "V;PST", "dreamed", 0.7, "dreamed", None),
    ("dream", "V", "V;PST", "dreamt", 0.2, "dreamed", None),
    ("dream", "V", "V.PTCP;PST", "dreamt", 0.4, "dreamed", None),
    ("kot", "N", "N;GEN", "кота́", 0.6, "кота́", None),
    ("kot", "N", "N;ACC", "ко́та", 0.6, "ко́та", None),
    ("sheep", "N", "N;PL", "sheep", 0.1, "sheeps", None),
    ("recut", "V", "V;PRS", "recuts", 0.001, "recutz", "cut"),
]
COUNTS = {"cut": 100, "cuts": 20, "dreamed": 5, "кота": 7, "recuts": 1}


def iota(p):
    return math.log((1 - p) / p)


def scored(repeat=1, power=1):
    columns = ["lemma", "pos", "tags", "form", "p", "prediction", "derived_from"]
    return with_homonym(pl.DataFrame(ROWS, schema=columns, orient="row")).with_columns(
        log_prob=pl.col("p").log() * power, prediction_log_prob=-1.0, fold=1, repeat=repeat, family="lemma"
    )


def frequencies(counts):
    return Frequencies.of(
        "list", pl.DataFrame({"form": list(counts), "frequency": list(counts.values())}), None
    )


@pytest.fixture(scope="module")
def result():
    return analyse("toy", scored(), frequencies(COUNTS))


def row(table, **where):
    return table.filter(**where).row(0, named=True)


def test_syncretic_cells_merge_into_a_form_with_their_mean_probability(result):
    dreamt = row(result.forms, form="dreamt")
    assert dreamt["irregularity"] == pytest.approx(iota(0.3))
    assert dreamt["tags"] == "V.PTCP;PST | V;PST"
    assert result.forms.filter(form="cuts")["irregularity"].to_list() == pytest.approx([iota(0.8), iota(0.9)])


def test_a_lexeme_averages_its_forms_other_than_the_lemma(result):
    assert row(result.lexemes, lemma="dream")["irregularity"] == pytest.approx((iota(0.7) + iota(0.3)) / 2)
    cut, sheep = row(result.lexemes, lemma="cut", pos="V"), row(result.lexemes, lemma="sheep")
    assert [cut["irregularity"], cut["max_irregularity"]] == pytest.approx([iota(0.9), iota(0.01)])
    assert (sheep["irregularity"], sheep["max_irregularity"]) == (None, pytest.approx(iota(0.1)))


def test_a_lexeme_counts_each_key_once_and_is_unknown_when_all_its_forms_are(result):
    assert result.lexemes.select("lemma", "pos", "frequency").rows() == [
        ("cut", "N", 20), ("cut", "V", 120), ("dream", "V", 5), ("kot", "N", 7),
        ("recut", "V", 1), ("sheep", "N", None),
    ]  # fmt: skip


def test_aggregates_leave_out_derived_lexemes(result):
    figures = result.statistics
    assert (figures.lexemes, figures.derived, figures.forms, figures.measured_forms) == (6, 1, 8, 7)
    assert (figures.accuracy, figures.cell_accuracy, figures.rival_share) == (6 / 10, 6 / 9, 2 / 10)
    assert figures.mean_irregularity == pytest.approx(
        statistics.mean(map(iota, [0.9, 0.8, 0.7, 0.3, 0.6, 0.6]))
    )
    assert (figures.frequency.found, figures.frequency.unknown, figures.frequency.shared) == (
        6 / 8,
        2 / 8,
        2 / 8,
    )


def test_the_correlation_leaves_out_the_lemmas_own_form_and_what_was_never_counted(result):
    expected = statistics.correlation(
        [math.log(count) for count in (20, 20, 5, 7, 7)], [iota(p) for p in (0.9, 0.8, 0.7, 0.6, 0.6)]
    )
    assert result.statistics.correlation["form"].r == pytest.approx(expected)
    with_zero = analyse("toy", scored(), frequencies(COUNTS | {"dreamt": 0}))
    assert with_zero.statistics.correlation == result.statistics.correlation


def test_repeats_give_the_mean_and_the_standard_deviation_of_irregularity(result):
    both = analyse("toy", pl.concat([scored(2, power=2), scored(1)]), None)
    for table, where in [(both.forms, {"form": "dreamed"}), (both.lexemes, {"lemma": "kot"})]:
        p = 0.7 if "form" in where else 0.6
        scores, found = [iota(p), iota(p**2)], row(table, **where)
        assert found["irregularity"] == pytest.approx(statistics.mean(scores))
        assert found["irregularity_sd"] == pytest.approx(statistics.stdev(scores))
    assert both.cells.height == 2 * len(ROWS)
    assert both.statistics.cell_accuracy == result.statistics.cell_accuracy
    assert result.forms["irregularity_sd"].is_null().all()


def test_a_list_without_any_of_the_forms_gives_missing_figures():
    figures = analyse("toy", scored(), frequencies({"zzz": 3})).statistics
    assert (figures.frequency.unknown, figures.correlation["lexeme"].r) == (1, None)
