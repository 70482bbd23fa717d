import itertools
from dataclasses import replace

import polars as pl
import pytest
from toy_reports import IRREGULAR, toy_language

from wuglab.scoring.correlation import Correlation
from wuglab.studies.irregularity import charts
from wuglab.studies.irregularity.irregularity_report import finding, irregularity_page


@pytest.fixture(scope="module")
def language():
    return toy_language("Toy")


def with_correlation(data, correlation):
    both = dict.fromkeys(("form", "lexeme"), correlation)
    return replace(data, statistics=replace(data.statistics, correlation=both))


@pytest.mark.parametrize(
    ("r", "p", "words"),
    [
        (0.3, 1e-9, "more irregular than rare ones (r = 0.30, p < 0.001)"),
        (-0.3, 0.01, "less irregular than rare ones (r = −0.30, p = 0.01)"),
        (0.3, 0.2, "no clear link"),
        (None, None, "In the Toy lexicon, the most irregular lexemes are “</script>”, “كتب” and “{{x}}”."),
    ],
)
def test_the_finding_follows_the_figures(language, r, p, words):
    assert words in finding(with_correlation(language, Correlation(50, r, p)))


def test_a_dot_names_its_word_and_opens_its_paradigm(language, open_report):
    page = open_report(irregularity_page(language).html())
    assert page.locator(".table tbody td:first-child").all_text_contents()[:4] == IRREGULAR
    dot = page.locator("[data-name=lexeme-frequency] .mark-symbol path").nth(
        language.items("lexeme")["lemma"].index_of("</script>")
    )
    dot.hover()
    assert page.locator("#vg-tooltip-element .value").first.text_content() == "</script>"
    dot.click()
    page.wait_for_selector("dialog[open]")
    rows = [row.locator("td").all_text_contents() for row in page.locator("dialog tbody tr").all()]
    assert rows == [
        ["V;PRS", "</script>s", "</script>s", "−4.60"],
        ["V;PST", "o</script>", "</script>ed", "20.0"],
    ]


def test_a_noun_and_a_verb_of_one_lemma_open_apart_and_repeats_are_averaged(language, open_report):
    nouns = {"pos": pl.lit("N"), "irregularity": pl.lit(-1.5)}
    cells = pl.concat([language.cells, language.cells.with_columns(**nouns)])
    again = cells.with_columns(pl.col("repeat") + 1, pl.col("irregularity") - 2)
    lexemes = pl.concat([language.lexemes, language.lexemes.with_columns(**nouns)])
    page = open_report(
        irregularity_page(replace(language, cells=pl.concat([cells, again]), lexemes=lexemes)).html()
    )
    page.fill("input", "</script>")
    page.locator(".table tbody tr").nth(1).press("Enter")
    page.wait_for_selector("dialog[open]")
    assert page.locator("dialog h2 bdi").all_text_contents() == ["</script>", "N"]
    assert page.locator("dialog td:last-child").all_text_contents() == ["−2.50", "−2.50"]


@pytest.mark.parametrize("known", [None, 0, 1])
def test_too_few_frequencies_are_said_plainly(open_report, known):
    page = open_report(irregularity_page(toy_language("Toy", known=known)).html())
    text = page.inner_text("main")
    assert ("give --frequency" if known is None else "no correlation to give") in text
    assert not any(word in text for word in ("NaN", "None", "null", "undefined"))


def test_a_crowded_chart_keeps_the_extremes_and_says_so():
    pairs = list(itertools.product(range(1, 101), range(100)))
    items = pl.DataFrame(pairs, schema=["frequency", "irregularity"], orient="row").with_columns(
        form=pl.lit("a")
    )
    chart = charts.frequency_chart(items, "form", Correlation(len(pairs)), [])
    points = max(chart.spec()["datasets"].values(), key=len)
    assert len(points) <= 8000
    assert sum(point["irregularity"] == 99 for point in points) == 100
    assert "Of the 10,000 forms" in chart.caption
