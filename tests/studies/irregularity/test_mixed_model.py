import numpy as np
import polars as pl
import pytest

from wuglab.studies.irregularity.mixed_model import fit_mixed_model


def languages(seed, count=12, words=150, slope=0.1, slope_sd=0.08, intercept_sd=1.5, length_slope=0.0):
    random = np.random.RandomState(seed)  # The one generator whose stream NumPy never changes.
    tables = []
    for _ in range(count):
        n = random.randint(words // 5, words * 2)
        frequency = random.normal(5, 2, n)
        length = np.round(10 - 0.6 * frequency + random.normal(0, 1.5, n))
        own_slope = random.normal(slope, slope_sd)
        score = random.normal(-5, intercept_sd) + own_slope * (frequency - 5) + length_slope * length
        score += random.normal(0, 2, n)
        tables.append(pl.DataFrame({"irregularity": score, "log_frequency": frequency, "length": length}))
    return tables


# From lme4 1.1-31, with x = log_frequency and l = length, each centred within its language:
#   full <- lmer(irregularity ~ x (+ l) + (1 + x | language), REML = FALSE), null without the fixed x.
# Slope, its standard error, anova's χ² and p, AIC(null) - AIC(full), the slopes' SD, confint(full, "x").
LME4 = {
    "plain": (
        {"seed": 1, "slope_sd": 0.2},
        [0.17880763, 0.080177328, 3.9450653, 0.047009029, 1.9450653, 0.2581456],
        (0.0028168857, 0.34700596),
    ),
    "with length": (
        {"seed": 2, "slope_sd": 0.2, "length_slope": 0.3},
        [-0.0084033871, 0.044208191, 0.03551464, 0.85052133, -1.9644854, 0.11509869],
        (-0.098773573, 0.085306776),
    ),
    "singular": (
        {"seed": 3, "slope_sd": 0.0},
        [0.095374394, 0.022543851, 11.531725, 0.00068418511, 9.5317247, 0.029841496],
        (0.048619496, 0.14003414),
    ),
    "large": (
        {"seed": 4, "count": 21, "words": 2000},
        [0.10805057, 0.019972113, 18.390841, 1.7992076e-05, 16.390841, 0.088402529],
        None,
    ),
}


@pytest.mark.parametrize("case", LME4)
def test_agrees_with_lme4(case):
    settings, figures, interval = LME4[case]
    fit = fit_mixed_model(languages(**settings), with_length=case == "with length")
    ours = [fit.slope, fit.standard_error, fit.likelihood_ratio, fit.p, fit.delta_aic, fit.slope_sd]
    assert fit.converged
    assert ours == pytest.approx(figures, rel=1e-5)
    assert interval is None or fit.interval == pytest.approx(interval, abs=5e-5)
    assert fit.length_slope == (pytest.approx(0.29828082) if case == "with length" else None)


def test_a_planted_slope_is_recovered():
    fit = fit_mixed_model(languages(5, count=21, words=1000, slope=0.14))
    assert fit.interval[0] < 0.14 < fit.interval[1] < 0.2
    assert fit.p < 0.001


def test_a_planted_null_is_not_significant_though_single_languages_have_strong_slopes():
    fit = fit_mixed_model(languages(6, count=21, words=1000, slope=0, slope_sd=0.3))
    assert fit.converged
    assert fit.p > 0.05
    assert fit.interval[0] < 0 < fit.interval[1]


def test_an_effect_of_word_length_alone_vanishes_once_length_is_a_covariate():
    tables = languages(7, words=500, slope=0, slope_sd=0.02, length_slope=0.3)
    assert fit_mixed_model(tables).p < 0.001
    assert fit_mixed_model(tables, with_length=True).p > 0.05


def test_with_few_languages_the_corrected_p_is_students_on_their_slopes():
    from scipy.stats import ttest_1samp

    tables = languages(8, count=4, words=20_000, slope=0.6, slope_sd=0.5)
    slopes = [np.polyfit(table["log_frequency"], table["irregularity"], 1)[0] for table in tables]
    fit = fit_mixed_model(tables)
    assert fit.p_corrected == pytest.approx(ttest_1samp(slopes, 0).pvalue, rel=0.02)
    assert fit.p < fit.p_corrected


def test_the_unit_of_a_frequency_list_does_not_matter():
    tables = languages(9, count=5)
    per_billion = [tables[0].with_columns(pl.col("log_frequency") + 20), *tables[1:]]
    assert fit_mixed_model(per_billion).p == pytest.approx(fit_mixed_model(tables).p, rel=1e-5)


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ([], "at least 2 languages"),
        (languages(0, count=1), "at least 2 languages"),
        ([t.with_columns(log_frequency=1.0) for t in languages(0)], "at least 2 languages"),
        ([t.with_columns(irregularity=float(i)) for i, t in enumerate(languages(0))], "varies too little"),
        ([t.with_columns(length=6) for t in languages(0)], "varies too little"),
    ],
)
def test_too_little_data_gives_a_reason_and_no_figure(tables, cause):
    fit = fit_mixed_model(tables, with_length=True)
    assert (fit.slope, fit.p, fit.converged) == (None, None, False)
    assert cause in fit.note
