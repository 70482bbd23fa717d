import itertools
from dataclasses import replace
from xml.etree import ElementTree

import polars as pl
import pytest
from browser import DESKTOP, PHONE, assert_labels_apart, assert_usable, rows_of, search
from toy_reports import IRREGULAR, toy_language

import wuglab
from wuglab.scoring.correlation import Correlation
from wuglab.studies.irregularity import charts
from wuglab.studies.irregularity.irregularity_report import finding, irregularity_page
from wuglab.studies.irregularity.ranking import Ranking

EVERY_LEXEME = "[data-title='Every lexeme']"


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
        (None, None, "In the Toy lexicon, the most irregular verbs are “</script>”, “كتب” and “{{x}}”."),
    ],
)
def test_the_finding_follows_the_figures(language, r, p, words):
    assert words in finding(with_correlation(language, Correlation(50, r, p)), Ranking().table(language))


def test_the_finding_says_when_it_rests_on_probable_errors(language):
    without = replace(
        language.statistics.without_suspects, correlation={"lexeme": Correlation(45, 0.02, 0.8)}
    )
    data = replace(language, statistics=replace(language.statistics, without_suspects=without))
    assert "without the probable errors, there is no clear link" in finding(data, Ranking().table(data))
    assert "probable errors" not in finding(language, Ranking().table(language))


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
    assert page.locator("dialog .facts dd").all_text_contents() == ["7.70", "20,000"]
    assert rows_of(page.locator(".paradigm")) == [
        ["present", "</script>s−4.60"],
        ["past", "o</script>20.00expected </script>ed"],
    ]


def test_a_noun_and_a_verb_of_one_lemma_open_apart_and_repeats_are_averaged(language, open_report):
    nouns = {"pos": pl.lit("N"), "irregularity": pl.lit(-1.5)}
    cells = pl.concat([language.cells, language.cells.with_columns(**nouns)])
    again = cells.with_columns(pl.col("repeat") + 1, pl.col("irregularity") - 2)
    lexemes = pl.concat([language.lexemes, language.lexemes.with_columns(**nouns)])
    page = open_report(
        irregularity_page(replace(language, cells=pl.concat([cells, again]), lexemes=lexemes)).html()
    )
    search(page, "</script>")
    page.locator(f"{EVERY_LEXEME} tbody tr").nth(1).press("Enter")
    page.wait_for_selector("dialog[open]")
    assert page.locator("dialog h2 bdi").all_text_contents() == ["</script>", "noun"]
    assert page.locator(".paradigm span small").all_text_contents() == ["−2.50", "−2.50"]


@pytest.mark.parametrize("known", [None, 0, 1])
def test_too_few_frequencies_are_said_plainly(open_report, known):
    page = open_report(irregularity_page(toy_language("Toy", known=known)).html())
    text = page.inner_text("main")
    assert ("give --frequency" if known is None else "Too few lexemes have a frequency") in text
    assert not any(word in text for word in ("NaN", "None", "null", "undefined"))


def test_a_crowded_chart_keeps_the_extremes_and_says_so():
    pairs = list(itertools.product(range(1, 101), range(100)))
    items = pl.DataFrame(pairs, schema=["frequency", "irregularity"], orient="row").with_columns(
        form=pl.lit("a"), suspect=pl.lit(None, pl.String)
    )
    chart = charts.frequency_chart(items, "form", Correlation(len(pairs)), [], "Toy", "per billion words")
    points = max(chart.spec()["datasets"].values(), key=len)
    assert len(points) <= 8000
    assert sum(point["irregularity"] == 99 for point in points) == 100
    assert "Of the 10,000 forms" in chart.caption


@pytest.fixture(scope="module")
def example():
    return wuglab.irregularity("example", model="analogy", jobs=1)


@pytest.mark.parametrize(("size", "scheme"), [(DESKTOP, "dark"), (PHONE, "light")])
def test_a_reader_looks_up_a_form_of_the_example(example, open_report, size, scheme):
    page = open_report(example.report(), size, scheme)
    assert page.inner_text("h1") == "Irregularity in English (example)"
    assert page.get_by_text("Irregularity, ι (iota), says").bounding_box()["y"] < size["height"] / 2
    lexemes = page.locator(EVERY_LEXEME)
    assert "frequency per billion words" in lexemes.inner_text()
    search(lexemes, "swimmed")  # The model's guess is no word of the lexicon.
    assert lexemes.locator(".status").inner_text() == "“swimmed” is not in this lexicon."
    search(lexemes, "swum")
    assert [row[0] for row in rows_of(lexemes)] == ["swim"]
    assert_usable(page)
    lexemes.locator("tbody tr").click()
    assert page.inner_text("dialog mark") == "swum"
    assert_usable(page)


def test_the_page_opens_with_the_list_that_was_asked_for(example, open_report):
    ranking = Ranking(top=4, min_frequency=100_000, exclude=frozenset(["be"]))
    page = open_report(irregularity_page(example.data, "eng", ranking).html())
    wanted = example.most_irregular(4, min_frequency=100_000, exclude=["be"])
    top = page.locator("[data-title='The most irregular verbs']")
    assert [(row[0], *row[2:4]) for row in rows_of(top)] == wanted.select(
        "lemma", "form", "prediction"
    ).rows()
    assert f"verbs are “{wanted['lemma'][0]}”" in page.inner_text(".finding")
    assert "frequency under 100,000 and the 1 lemma that you excluded" in page.inner_text("main")
    assert page.locator("input[type=search]").count() == 1  # The one that knows every word.

    page.get_by_label("family").fill("stand")
    assert {row[0] for row in rows_of(page.locator(EVERY_LEXEME))} == {
        "stand",
        "understand",
        "misunderstand",
    }
    top.locator("tbody tr").first.click()
    assert wanted["form"][0] in page.inner_text("dialog .paradigm")
    assert (
        "no lexeme is listed" in irregularity_page(example.data, "eng", Ranking(min_frequency=1e12)).finding
    )


def test_a_saved_figure_can_stand_alone(example, tmp_path):
    example.save(tmp_path, figures="svg")
    texts = set(ElementTree.parse(tmp_path / "figures" / "example-lexeme-frequency.svg").getroot().itertext())
    correlation = example.statistics.correlation["lexeme"]
    assert texts >= {
        "Irregularity and frequency of lexemes in English (example)",
        f"r = {correlation.r:.2f}, p < 0.001, n = {correlation.n:,} lexemes",
        "frequency, per billion words (log scale)",
    }
    assert example.charts["form-frequency"].to_dict()["title"]["text"]


def test_labels_do_not_collide_on_paper_or_on_a_phone(example, open_report, tmp_path):
    wide = example.page().charts[0]
    for chart in (wide, replace(wide, chart=wide.narrow)):
        chart.save(tmp_path / "chart.svg")
        svg = (tmp_path / "chart.svg").read_text("utf-8")
        page = open_report(f'<meta charset="utf-8"><link rel="icon" href="data:,"><body data-ready>{svg}')
        assert len(assert_labels_apart(page.locator(".mark-text.role-mark text"))) > 8
