import re
import xml.etree.ElementTree as ET
from dataclasses import replace

import altair as alt
import polars as pl
import pytest
from browser import PHONE, rows_of, search

from wuglab.report.page import Chart, Details, Facts, Page, Section, Table
from wuglab.results.result import Result

MARKUP = ["<script>alert(1)</script>", "</script>", "<!--<script>", "{{x}}", "<b>&amp;", "__proto__", "null"]
SCRIPTS = ["כָּתַב", "كَتَبَ", "लिखना"]


def page_of(words, cells=2):
    lexemes = pl.DataFrame({"lemma": words, "score": [None, *map(float, range(1, len(words)))]})
    paradigms = pl.DataFrame(
        [(word, f"T{cell}", f"{word}-{cell}", cell - 0.5) for cell in range(cells) for word in words],
        schema=["lemma", "tags", "form", "score"],
        orient="row",
    )
    bars = (
        alt.Chart(lexemes.head(10))
        .mark_bar()
        .encode(x=alt.X("score:Q", stack=None), y="lemma:N", tooltip=["lemma:N"])
    )
    table = Table(lexemes, details=Details(paradigms, on=["lemma"], shade="score"))
    text = ", ".join(words[:10])
    return Page(text, text, [Section(text, text, Facts({text: text}), Chart("bars", bars, text), table)])


def lemmas(page):
    return page.locator(".table tbody td:first-child").all_text_contents()


def opened(page):
    page.wait_for_selector("dialog[open]")
    return rows_of(page.locator("dialog"))


def test_words_stay_text_everywhere(open_report):
    words = MARKUP + SCRIPTS
    page = open_report(page_of(words).html("</footer><b>"))
    for place in ("h1", ".finding", "section h2", "section > p", "dt", "dd", "figcaption > span"):
        assert page.text_content(place) == ", ".join(words)
    assert page.title() == ", ".join(words)
    assert page.locator(".finding bdi").all_text_contents() == SCRIPTS[:2]
    assert lemmas(page) == words

    page.hover('.mark-rect path[aria-label*="<b>"]')
    assert page.text_content("#vg-tooltip-element .value") == "<b>&amp;"
    page.click('.mark-rect path[aria-label*="<b>"]')
    assert opened(page) == [["T0", "<b>&amp;-0", "−0.500"], ["T1", "<b>&amp;-1", "0.500"]]
    assert page.locator("b").count() == 0


def test_a_chart_is_saved_as_svg_and_as_pdf(open_report):
    page = open_report(replace(page_of(MARKUP + SCRIPTS), title="Verbs", subject="../deu").html(), PHONE)
    with page.expect_download() as download:
        page.click("button.svg")
    assert download.value.suggested_filename == "deu-bars.svg"
    svg = ET.parse(download.value.path()).getroot()
    assert {*MARKUP[1:], *SCRIPTS} | {"Verbs"} <= set(svg.itertext())
    assert float(svg.get("width")) > 640  # The phone's width is not the paper's.
    with page.expect_download() as download:
        page.click("button.png")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")

    page.evaluate("() => { window.print = () => (document.body.dataset.printing = true) }")
    page.click("button.pdf")
    page.wait_for_selector("body[data-printing]")
    (box,) = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", page.pdf(prefer_css_page_size=True))
    points = [0.75 * float(svg.get(side)) for side in ("width", "height")]
    assert list(map(float, box)) == pytest.approx(points, abs=4)


def test_search_sort_and_pages(open_report):
    words = ["zero", "forgo", "go", "Café", *SCRIPTS, *(f"w{number}" for number in range(2000))]
    page = open_report(page_of(words, cells=30).html())
    assert lemmas(page) == words[:25]
    page.click("button.next")
    assert lemmas(page) == words[25:50]

    for query, found in [("GO", ["go"]), ("cafe", ["Café"]), ("כתב", ["כָּתַב"]), ("?", [])]:
        search(page, query)
        assert lemmas(page) == found
    page.fill("input", "")
    page.click("th >> text=score")
    assert lemmas(page)[0] == "w1999"
    page.click("th >> text=score")
    assert lemmas(page)[:2] == ["forgo", "go"]  # The missing score is last either way.

    page.fill("input", "w1999")  # Its paradigm is in the last chunk.
    page.click(".table tbody tr")
    assert [row[:2] for row in opened(page)] == [[f"T{cell}", f"w1999-{cell}"] for cell in range(30)]
    shades = page.locator("dialog tbody tr").evaluate_all(
        "rows => rows.map(row => getComputedStyle(row).background)"
    )
    assert shades[0].startswith("rgba(86, 180, 233")
    assert shades[-1].startswith("rgba(240, 130, 40")


def test_an_empty_table_and_a_missing_figure(open_report):
    empty = pl.DataFrame(schema={"lemma": pl.String, "score": pl.Float64})
    table = Table(empty, details=Details(empty, on=["lemma"], shade="score"))
    gaps = Table(pl.DataFrame({"r": [float("nan"), float("inf"), 12345.6]}))
    page = open_report(Page("t", "f", [Section("", Facts({"r": None}), table, gaps)]).html())
    assert page.text_content(".count") == "No rows"
    assert page.locator("dd, td").all_text_contents() == ["–", "–", "–", "12,346"]


@pytest.mark.parametrize(("suffix", "start"), [("svg", b"<svg"), ("pdf", b"%PDF"), ("png", b"\x89PNG")])
def test_a_chart_is_saved_without_a_browser(tmp_path, suffix, start):
    (chart,) = page_of(["a\x01", *MARKUP, *SCRIPTS]).charts
    chart.save(tmp_path / f"chart.{suffix}")
    assert (tmp_path / f"chart.{suffix}").read_bytes().startswith(start)


def test_a_large_chart_is_not_refused_by_altair():
    dots = alt.Chart(pl.DataFrame({"x": range(6000)})).mark_point().encode(x="x:Q")
    for whole in (dots, dots + dots.mark_tick(), dots | dots.mark_tick(), dots.facet("x:N")):
        chart = Chart("dots", whole, title="Dots")
        assert [len(rows) for rows in chart.spec()["datasets"].values()] == [6000]
        assert [len(rows) for rows in chart.styled().to_dict(validate=False)["datasets"].values()] == [6000]


def test_a_result_shows_itself_in_a_notebook(open_report):
    frame = Result("score", {"cells": pl.DataFrame({"form": MARKUP})}, {"rows": 7}, "sig")._repr_html_()
    page = open_report(f'<link rel="icon" href="data:,"><body data-ready>{frame}')
    assert page.frames[1].locator("td").all_text_contents() == MARKUP
    assert int(page.get_attribute("iframe", "height")) < 720


def test_a_table_rounds_a_figure_as_a_sentence_does(open_report):
    figures = [0.9525, 0.125, 0.375, 1.005, 0.0625, 2.675]
    rows = pl.DataFrame({"share": figures, "r": figures})
    page = open_report(Page("t", "", [Section("", Table(rows, percent=["share"], decimals={"r": 2}))]).html())
    assert rows_of(page.locator(".table")) == [[f"{x:.1%}", f"{x:.2f}"] for x in figures]


def test_the_arrow_of_a_hebrew_rule_points_from_the_lemma_to_the_form(open_report):
    rules = pl.DataFrame({"rule": ["…ה → …ות", "plural: …Cה → …Cות", "…y → …ies"]})
    page = open_report(Page("t", "", [Section("", Table(rules))]).html())
    arrows = page.locator("td .whole").evaluate_all(
        """rules => rules.map(({firstChild: text}) => {
            const left = (at) => {
                const range = new Range();
                range.setStart(text, at);
                range.setEnd(text, at + 1);
                return range.getBoundingClientRect().left;
            };
            return text.data.includes(left(0) < left(text.length - 1) ? "→" : "←");
        })"""
    )
    assert arrows == [True] * 3
